rooms:
  mill_lane:
    name: Mill Lane
    description: >-
      The flues end here, and the snow begins along a line as straight as a ruler. The mill stands to the north. White
      footprints, frozen into the mud, lead west to the weir.
    outdoors: true
    exits: {east: market, north: mill, west: weir}
    details:
      line, flues, snow, ruler, stones: >-
        A row of old marker stones shows where the line used to be, twenty yards further out.
      mill, sacks, knocker, sock: Its windows are hung with sacks, and the door knocker is wrapped in a sock.
      footprints, prints, mud, flour: Flour. They go to the weir deep and come back shallow.
      weir: You can hear it from here, like a long hush.

  mill:
    name: The Mill
    description: >-
      The millstones turn on a bed of felt, and every cog has been greased to a whisper. A cradle hangs from the hoist.
      A ladder goes up.
    safe: true
    exits: {south: mill_lane, up: mill_loft}
    details:
      millstones, stones, bed, felt, cog, cogs, whisper: >-
        It must be the only mill in the world where you can hear a mouse change its mind.
      cradle, baby, hoist: A very small person is asleep in it, with the frown of one who could stop at any time.
      ladder: Every rung has a sock on.

  mill_loft:
    name: The Mill Loft
    description: >-
      Sacks are stacked to the roof, and dust turns slowly in the light. Someone has hollowed out a nest among them.
    exits: {down: mill}
    details:
      sacks, sack, roof: Oats, barley and one marked MISC.
      dust, light: It would be beautiful if it were not going up your nose.
      nest, wool: It is the size of a miller, and has two wads of wool in it, the size of his ears.

  weir:
    name: The Weir
    description: >-
      The river slides over a stone sill into a deep pool, where something bronze glints. A plank walk crosses to the
      sluice, and slimy rungs go down. The towpath runs west.
    outdoors: true
    exits:
      east: mill_lane
      west: towpath
      down:
        to: weir_bed
        when: [{any: [{flag: sluice_held}, {door: {id: sluice, state: open}}]}]
        otherwise: The pool is eight feet deep and full of river. Turning the sluice wheel would drain it.
    also:
      - text: The sluice is wound right up, and the pool has drained right out.
        when: [{door: {id: sluice, state: open}}]
      - text: The sluice is part way up, and the pool is low enough to wade.
        when: [{flag: sluice_held}]
    details:
      river, sill, pool, water: >-
        Brown, quick and bitterly cold. You could dive in. With a long hook you could fish in it. Or you could turn the
        wheel and let it out.
      glint, bronze, something, clapper: Long as an arm, with a ball on the end, eight feet down.
      walk, plank, sluice: An oak gate in a slot. Raised, it would let the pool out by the side channel.
      rungs: They go down to the bed of the pool.
      towpath: It follows the river to the mere.

  weir_bed:
    name: The Bed of the Pool
    description: >-
      Green walls drip all round you, and the mud has hold of your ankles. A century of things that the town wished to
      be rid of lies about. There is a niche at the very bottom. The rungs go up.
    outdoors: true
    exits: {up: weir}
    details:
      walls, mud, ankles: It smells like the inside of a frog.
      rubbish, things, century, town, bottles, bagpipes: Bottles, a set of bagpipes, another set of bagpipes.
      niche, bottom: >-
        It is clear of the water only when two people have wound the sluice right up. Then you could search the niche.
      rungs: Slimy, but all present.

  towpath:
    name: The Towpath
    description: >-
      Pollard willows hold up their fists along the bank. The river widens westward into the mere. To the south a
      trampled gap leads into the reeds, beside a warning board.
    outdoors: true
    exits: {east: weir, west: jetty, south: reed_beds}
    details:
      willows, willow, fists, bank: Cut every year for eel traps, and they have not got over it.
      river, mere: Flat and grey as a slate, with one island on it.
      gap, reeds: Somebody went in there carrying something long, and came out faster without it.
      board, warning, sign: LEECH. Someone has begun to add an S, and then, on reflection, has written BIG instead.

  reed_beds:
    name: The Reed Beds
    description: >-
      Reeds close over your head, hissing. The ground is only a rumour, and black water wells up in every footprint.
    outdoors: true
    exits: {north: towpath}
    details:
      reeds, reed, head: Ten feet tall, and all leaning in to see.
      ground, water, footprint, rumour: It quakes for yards around whenever you shift your weight.

  jetty:
    name: The Jetty
    description: >-
      A few grey planks run out into the mere. Far to the west is an island with a thread of smoke. Withies stick up
      from the shallows, some tied with rags.
    outdoors: true
    exits:
      east: towpath
      west:
        to: heron_holm
        when: [{flag: mere_crossed}]
        otherwise: >-
          That is a quarter mile of cold water. You could row the punt, if you had an oar, or follow the withies, if
          someone had told you how, or swim.
    details:
      planks, jetty, plank: Every other one is sound.
      mere, water, shallows: Ice is thinking about it, round the edges.
      island, holm, smoke, thread: Heron Holm, where the eel woman lives so as not to be called on.
      withies, withy, rags: >-
        They wander out towards the island like a drunkard's fence. They mark something, and any child in town could
        tell you what.

  heron_holm:
    name: Heron Holm
    description: >-
      An acre of alders, with a heron standing in the middle like an umbrella left behind. A tarred hut is to the north.
      A ruined chapel wades in the water to the west, and the way back is east.
    outdoors: true
    exits: {east: jetty, north: eel_hut, west: drowned_chapel}
    details:
      alders, acre, trees: >-
        One has been climbed so often that the bark is worn smooth. From the top you would see the smoke of the charcoal
        camp.
      heron, umbrella, middle: It looks at you, and you are not a fish, and that is the end of its interest.
      hut: Half a boat, stood on end.
      chapel, water: The mere rose, and the congregation did not.
      way: Now that you have crossed once, you can simply go east and west.

  eel_hut:
    name: The Eel Hut
    description: >-
      Wicker traps fill most of the hut, and smoked eels hang from the roof like a fringe. On the only shelf is a
      biscuit tin, much cleaner than anything else.
    safe: true
    exits: {south: heron_holm}
    details:
      traps, trap, wicker, hut: Easy to get into and hard to get out of. She makes them without looking.
      eels, eel, roof, fringe: Gold-brown, and all with the same expression.
      tin, shelf, biscuit: Sedge moves slightly, and is between you and it.

  drowned_chapel:
    name: The Drowned Chapel
    description: Water lies level with the pews, and small fish attend. Ripples of light move over a wall painting.
    generated: true
    exits: {east: heron_holm}
    details:
      water, pews, fish, ripples, light: They keep to the back, like any congregation.
      painting, wall, mural, travellers: >-
        A line of travellers comes down a mountain, one behind another, each carrying a little pot of fire. You count
        nineteen. It seems a lot, for a fire that was only lit once.

items:
  eel_hook:
    name: eel hook
    aliases: [pole, gaff, boathook]
    in: mill_loft
    personal: true
    description: >-
      Ten feet of ash with a crook on the end, for clearing the mill race. It would reach the bottom of most things.
    damage: 1d4
  oar:
    name: oar
    aliases: [paddle]
    in: reed_beds
    personal: true
    description: It belongs to the punt at the jetty. It has been used to hit something soft.
    damage: 1d4
  punt:
    name: punt
    aliases: [boat]
    in: jetty
    fixed: true
    description: Flat, tarred and nearly dry inside. With an oar you could row it.
  pilgrim_badge:
    name: pilgrim's badge
    aliases: [pewter]
    in: drowned_chapel
    personal: true
    description: A pewter flame on a pin. People are readier to listen to someone who wears one.
    wearable: true
    slot: breast
    bonus: {charm: 2}
    value: 10
  smoked_eel:
    name: smoked eel
    aliases: [meat]
    description: A yard of dinner.
    edible: true
    heals: 2d4+2
    value: 4

npcs:
  leech:
    name: big leech
    plural: big leeches
    in: reed_beds
    pronoun: it
    description: The size of a bolster, and delighted to see you.
    hp: 4
    damage: 1d2
    hostile: true
    xp: 15
    respawn: 3m

  garrity:
    name: Garrity
    aliases: [miller, man]
    in: mill
    pronoun: he
    description: >-
      The miller is white with flour and grey underneath it. He sways from side to side, though he is not holding the
      baby.
    persona: >-
      The miller, a widower with a new baby. Whispers, loses the ends of his sentences and falls briefly asleep. Gentle,
      and a hopeless liar.
    greeting: >-
      "Shh. She's just gone off. If it's about the BABY, or the WEIR, or the... the other thing. The BELL. Which I don't
      know about."
    topics:
      baby, cradle, daughter: >-
        "Posy. Four months. She sleeps beautifully, so long as nothing goes... every hour, on the hour... you know.
        Bong."
      weir, sluice, wheel, pool: >-
        "Wheel drains the pool. Takes two, really. One can do it, if they LEVER THE WHEEL with a bar, but it won't hold
        long. Or there's an eel hook in my loft, you could just... fish."
      bell, clapper, flour, footprints, secret:
        text: >-
          His face crumples. "Eleven nights I'd been awake. I only meant to ask her to stop. It's in the pool under the
          weir. Tell the sexton... if she could only leave out the small hours..."
        when: [{any: [{not: {quest: {id: tongueless_bell, is: new}}}, {attitude: {npc: garrity, at_least: friendly}}]}]
        otherwise: >-
          "Has it stopped? I hadn't... Has the sexton said something? Up in the belfry?"
        do:
          - set: miller_confessed
          - fact:
              op: add
              id: miller
              text: Garrity the miller threw the bell's clapper into the weir pool so that his baby could sleep.

  sedge:
    name: Sedge
    aliases: [eelwife, woman]
    in: eel_hut
    pronoun: she
    description: >-
      A lean brown woman in thigh boots, weaving a trap. She has not looked up, and has seen everything about you.
    persona: >-
      Catches eels and lives alone on the island. Never uses three words where one will do; most answers are a single
      word. Not unfriendly, only finished.
    greeting: >-
      "EELS," she says. "Or CORM. Or go."
    shop:
      sells: [smoked_eel]
      buys: false
    topics:
      eels, eel, traps: >-
        "Four coins."
      corm, burner, poem, poems: >-
        "Rhymes," she says. The trap gets a little tighter than it needs to be.
      mere, island, chapel: >-
        "Wet. Picture in the chapel. Count them."
      knot, answer, reply:
        text: >-
          "Careless." She finds it for you.
        when: [{flag: poem_delivered}, {quest: {id: smoke_and_water, is: active}}]
        otherwise: >-
          "No."
        do: [{move: {item: eelskin_knot, to: player}}]
      tin, biscuit, secret:
        text: >-
          She opens it. It is full of birch bark, gone soft with handling: forty poems, each of which he threw in the
          river rather than send. "River comes here," she says. "Idiot."
        when: [{flag: poem_delivered}]
        otherwise: >-
          "Biscuits."
