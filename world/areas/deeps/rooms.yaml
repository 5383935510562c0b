rooms:
  adit:
    name: The Adit
    description: >-
      Daylight follows a pair of rails a little way into the hill, and gives up. Props hold the roof. A doorway glows to
      the east, and the tunnel goes on north into the dark.
    exits:
      south: {to: mine_head, door: mine_gate}
      east: lamp_room
      north: shaft_head
    details:
      daylight, rails, pair, way, hill: >-
        Rusty, except for a thin bright line where someone still walks along one for fun.
      props, roof: Whole oaks, slowly being made shorter.
      doorway: Lamplight, and a smell of toast.
      tunnel, dark: You will need a light. They would have one in the lamp room.

  lamp_room:
    name: The Lamp Room
    description: >-
      Sixty lamps hang on numbered hooks, all trimmed and filled. A tally board hangs by the door, and a kettle sings on
      a crack in the floor.
    safe: true
    exits: {west: adit}
    details:
      lamps, hooks: Six years without a shift, and not a speck on them. Ask Flint about a lamp.
      board, tally, tallies, door: >-
        A brass tally for each miner, moved to the left on going down and to the right on coming up. One is still on the
        left.
      kettle, crack, floor: There is no fire under it. There does not need to be.

  shaft_head:
    name: The Shaft Head
    description: >-
      The rails stop at the edge of a square black shaft. A cage hangs over it from a massive beam, and the stumps of a
      ladder go down one side.
    dark: true
    exits:
      south: adit
      down:
        to: shaft_foot
        when: [{flag: shaft_rigged}]
        otherwise: >-
          It is thirty feet to the bottom. You could free the winch, tie a rope to the beam, or climb down the ladder.
    details:
      rails, edge, shaft: You drop a pebble. It is not so very far, but it is far enough.
      cage: Sound enough, and counterweighted. It would go up and down all day if the winch were free.
      beam: You could tie a rope to it and hang a house on the rope.
      stumps, ladder, side: About one rung in three is left. You could climb down the ladder, if you are nimble.

  shaft_foot:
    name: The Shaft Foot
    description: >-
      It is as warm as a kitchen down here. An ore tub lies on its side. Water drips somewhere to the west, and a
      gallery runs north.
    dark: true
    exits: {up: shaft_head, west: sump, north: long_gallery}
    details:
      tub, ore, side: >-
        Chalked on the bottom: LAST ONE, and a drawing of the foreman.
      water, drips: The sump, where all the mine's water ends up.
      gallery, kitchen: There is a redness at the far end, like the inside of an eyelid.

  sump:
    name: The Sump
    description: >-
      A black pool fills the end of the level, fed by snowmelt from the roof. A dead pump stands in it up to the knees.
    dark: true
    exits: {east: shaft_foot}
    details:
      pool, water, snowmelt, roof, level, end: >-
        So cold that it hurts your teeth to look at. You could fill a bucket here.
      pump, knees, plate: Its name, on a brass plate, is PERSEVERANCE.

  long_gallery:
    name: The Long Gallery
    description: >-
      Pick marks cover the walls, until halfway along they stop and the rock is smooth as a throat. A chalk message
      points east into a low opening. A red glow lies to the north.
    dark: true
    exits: {south: shaft_foot, east: coal_stope, north: slag_hall}
    details:
      marks, pick, walls, rock, throat: This is where the miners broke into a passage that was already there.
      message, chalk, opening: GOOD COAL, BAD CRICKET.
      glow: It brightens and dims, about as often as a sleeper breathes.

  coal_stope:
    name: The Coal Stope
    description: You stoop under a seam of coal that shines like a wet boot. Shed skins crackle on the floor.
    dark: true
    exits: {west: long_gallery}
    details:
      seam, boot: Cannel coal, the kind that burns like a candle. To a fire it would be cake.
      skins, skin, floor: Each is the shape of a cricket, and each is larger than the last.

  slag_hall:
    name: The Slag Hall
    description: >-
      Pillars of melted stone hold up a roof that you cannot see. To the north is a round doorway full of red light. A
      miner's boots stand neatly beside it.
    exits:
      south: long_gallery
      north:
        to: old_fire
        when: [{flag: clinker_passed}]
        otherwise: >-
          The Clinker fills the doorway, and the heat of it pushes you back. It might be quenched with water, or sung to
          sleep, or fought.
    details:
      pillars, stone, roof: They ran like candles once, and may again.
      doorway, light: Its edges are worn smooth, by something going in and out for a very long time.
      boots, miner: The laces are tucked in. Whoever it was did not want to track dirt inside.

  old_fire:
    name: The Old Fire
    description: >-
      The cave is round and red and perfectly quiet. Nothing flames here; the heat simply is, as it was before there was
      a hill on top of it. A sooty passage slopes away west.
    safe: true
    exits: {south: slag_hall, west: great_flue}
    details:
      cave, heat, hill, walls: Places in you that have been cold since childhood are letting go, one after another.
      passage, flue: It is lined with brick. Somebody built a short way home.

  great_flue:
    name: The Great Flue
    description: >-
      A mile of warm brick runs dead straight under the fell. Names are written in the soot. At this end, rungs go up to
      a brass hatch; the Old Fire is back to the east.
    exits: {east: old_fire, up: hearth_hall}
    details:
      brick, mile, fell, end: Laid by people who expected it to be needed more than once.
      names, name, soot: >-
        Nineteen, in nineteen hands, the oldest hardly letters at all. The last is TANSY. There is plenty of room below.
      rungs, hatch, bolt: The bolt is on this side, and has been kept oiled.
      fire: A red dot, a long way back.

items:
  miners_lamp:
    name: miner's lamp
    aliases: [light, lantern]
    personal: true
    light: true
    description: Number 61. It shines for as long as you carry it.
  winch:
    name: winch
    aliases: [pawl, brake, windlass]
    in: shaft_head
    fixed: true
    description: It works the cage. The pawl has rusted into the ratchet, and you would need an iron bar to free it.
  bucket:
    name: empty bucket
    aliases: [pail]
    in: sump
    personal: true
    description: Leather, and still sound. You could fill it at the sump.
  full_bucket:
    name: bucket of water
    aliases: [pail]
    personal: true
    description: There is ice in it. You could throw it over something hot.
  cannel_coal:
    name: lump of coal
    plural: lumps of coal
    aliases: [cannel]
    in: coal_stope
    personal: true
    description: Light, clean and glossy. It looks almost good enough to eat.
  pickaxe:
    name: pickaxe
    aliases: [axe]
    in: shaft_foot
    personal: true
    description: Made for arguing with rock.
    damage: 1d6+1
    value: 12
  embers:
    name: bed of embers
    aliases: [ember, fire, coals]
    in: old_fire
    fixed: true
    description: Each is the size of a plum and has been alight since before there were plums.

npcs:
  cricket:
    name: cave cricket
    aliases: [insect]
    in: coal_stope
    pronoun: it
    description: White, eyeless and about the size of a goat.
    hp: 8
    damage: 1d3
    hostile: true
    xp: 30
    respawn: 4m

  flint:
    name: Flint
    aliases: [miner, lampwoman, woman]
    in: lamp_room
    pronoun: she
    description: A square woman with blue scars on her knuckles, polishing a lamp that is already clean.
    persona: >-
      Kept the lamps when the mine worked, and has not been told to stop. Gives everything as a numbered safety rule, in
      no order ("Rule nine"). Gruff, thorough, and counts people in and out.
    greeting: >-
      "Rule one: nobody goes down without a LAMP. Rule two: nobody goes down without asking about the SHAFT, the CLINKER
      and the GRANDAM."
    topics:
      lamp, light, lantern:
        text: >-
          "Rule twelve: a lamp that's put down comes back to the lamp room. Rule thirteen: don't put it down." She sees
          that you have yours.
        do: [{move: {item: miners_lamp, to: player}}]
      shaft, winch, cage, ladder: >-
        "Rule four: FREE THE WINCH with a bar, or TIE A ROPE to the beam. Rule five: only a fool would CLIMB DOWN THE
        LADDER. Rule six: it's been done."
      clinker, doorman, lullaby, song:
        text: >-
          "Her doorman. Rule twenty: THROW WATER on him, there's a bucket at the sump. Rule twenty-one is kinder: SING
          THE LULLABY." She sings it for you, flat and gently. "Bank it low and bank it deep..."
        do: [{set: knows_lullaby}]
      grandam, old fire, salamander, ember: >-
        "Rule thirty: she'll ask why you've come, and you tell her the truth. If you don't know it, bring her something
        to eat. There's good coal east of the gallery."
      tally, board, boots, secret:
        text: >-
          "Tam Ashby. Little Nib's father. His lungs were finished and he knew it, and he wanted to be warm. I gave him
          a lamp and let him by." She squares the tally on its nail. "Rule sixty: the lamp room stays open till
          everyone's up."
        when: [{any: [{flag: reached_slag_hall}, {attitude: {npc: flint, at_least: friendly}}]}]
        otherwise: >-
          "Rule forty: not till you've been down and seen for yourself."

  clinker:
    name: the Clinker
    aliases: [doorman, golem, monster, slag]
    in: slag_hall
    pronoun: it
    personal: true
    description: >-
      Eight feet of slag in roughly the shape of a doorman, red-hot at the joints. It sways a little. It has been on
      duty for a very long time, and looks as if a lullaby or a bucket of water would finish it.
    persona: >-
      A heap of living slag that keeps the door of the Old Fire. Says only "NOT TODAY" and "NO BOOTS", like a cooling
      stove. Desperately sleepy.
    greeting: >-
      "NOT," it says, and some time later, "TODAY."
    hp: 22
    armor: 1
    damage: 1d6
    xp: 80

  grandam:
    name: the Grandam
    aliases: [salamander, lizard, keeper, grandma, dragon]
    in: old_fire
    pronoun: she
    description: >-
      A salamander as long as a barge, lying in the embers with her chin on her hands. She is the colour of the inside
      of a fire, and has laugh lines.
    persona: >-
      The salamander who keeps the Old Fire, older than the hill. Slow, amused and grandmotherly; calls people "spark"
      and thinks of centuries as afternoons. Cannot abide a lie, and is always a little peckish.
    greeting: >-
      "Well, spark? TELL me the TRUTH, or GIVE me something good to eat. Or ask about an EMBER, or the HEARTH. I have
      all the time there is."
    topics:
      ember, embers, fire: >-
        "One ember for one true word. Why does a fire that has never gone out need lighting? If you don't know, the
        answer is in the Warden's ashes, and the flue to the west will take you there. Or I could be bribed. Coal is
        nice."
      hearth, town, warden: >-
        "Such a nice idea. I did tell them it would need looking after, and they said that they would take turns."
      tam, miner, boots: >-
        "He came in his socks and asked if he might sit down. He told me about his little girl for three days. He is
        here, spark. It is all here, whatever has been warm."
      wardens, others, nineteen, secret:
        text: >-
          "Nineteen times before this, spark. Every Warden there has ever been has sat down once. And every one sends a
          stranger, so that nobody at home need know, and every one believes that they are the first. You might tell her
          that."
        when: [{flag: ember_granted}]
        otherwise: >-
          "You first."
        do: [{set: knows_nineteen}]
