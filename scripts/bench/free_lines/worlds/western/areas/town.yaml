rooms:
  depot:
    name: The Depot
    description: A plank platform bakes beside the rails. A mail sack hangs high on a post. Main Street is north.
    outdoors: true
    safe: true
    exits: {north: street}
    also:
      - text: The sack has been cut open.
        when: [{flag: mail_cut}]
    details:
      sack, mail, post: Tied on with a knot that nobody will ever undo. A knife would open it.
      rails, platform: They run straight until the heat dissolves them.
  street:
    name: Main Street
    description: >-
      Dust blows between the mercantile, to the east, and the saloon, to the west. The jail is north, the livery stable
      northeast, and the depot south. A trail leads northwest to the wind pump.
    outdoors: true
    safe: true
    exits: {south: depot, east: mercantile, west: saloon, north: jail, northeast: stable, northwest: pump}
    details:
      dust, trail: It used to be somebody's farm.
  mercantile:
    name: The Mercantile
    description: Barrels and bolts of calico crowd a long counter. The street is west.
    safe: true
    exits: {west: street}
    details:
      barrels, calico, counter: Type "list" for the prices.
  saloon:
    name: The Dry Spell Saloon
    description: An upright piano faces six empty tables. A painting of a lake hangs crooked over the bar. The street is east.
    safe: true
    exits: {east: street}
    details:
      piano: Most of the keys still answer. You could play it.
      painting, lake: It hangs as if something were wedged behind it. You could straighten it.
      tables, bar: Wiped dry, which took no effort.
  jail:
    name: The Jail
    description: One desk, one stove and a wall of wanted posters. A barred door is north, and the street is south.
    safe: true
    exits:
      south: street
      north: {to: cell, door: barred_door}
    also:
      - text: The barred door is locked.
        when: [{door: {id: barred_door, state: locked}}]
    details:
      desk, stove, posters: All the faces look like the same man in different hats.
  cell:
    name: The Cell
    description: A bunk is chained to the wall. One floorboard sits higher than the rest. The way out is south.
    safe: true
    exits:
      south: {to: jail, door: barred_door}
    details:
      bunk: Harder than the floor.
      floorboard, board, floor: You could raise it.
  stable:
    name: The Livery Stable
    description: >-
      A dusty mare stands in the only stall, near an anvil and a cold forge. The street is southwest.
    safe: true
    exits: {southwest: street}
    also:
      - text: The mare's coat shines.
        when: [{flag: groomed}]
    details:
      mare, horse, stall: She would be a bay, if somebody brushed her.
      anvil, forge: A bent thing could be hammered straight here.
  pump:
    name: The Wind Pump
    description: The wind pump stands over an iron tank. Main Street is southeast.
    outdoors: true
    safe: true
    exits: {southeast: street}
    also:
      - text: Its gears are red with rust.
        when: [{not: {flag: oiled}}]
      - text: There is a gap where its drive rod should be.
        when: [{not: {flag: rod_fitted}}]
    details:
      pump, gears, brake, tank: It needs a straight rod and some oil. Then the brake can be let off.

doors:
  barred_door: {name: barred door, aliases: [cell door], state: locked, key: cell_key, personal: true}

items:
  badge: {name: tin badge, aliases: [star], personal: true, description: DEPUTY., wearable: true, slot: chest}
  carpetbag:
    name: carpetbag
    aliases: [bag]
    in: depot
    personal: true
    description: Yours, and thrown off the train after you.
    container: {state: closed}
  bandanna: {name: red bandanna, in: carpetbag, personal: true, description: Good against dust., wearable: true, slot: neck, value: 2}
  knife: {name: pocket knife, plural: pocket knives, in: depot, personal: true, description: Left stuck in a plank., damage: 1d3, value: 4}
  letter: {name: sealed letter, personal: true, description: It is addressed to Marshal Quill.}
  oil: {name: can of oil, plural: cans of oil, aliases: [oilcan], description: For machinery., value: 4}
  hat: {name: straw hat, description: Wide enough for two., wearable: true, slot: head, value: 5}
  jerky: {name: strip of jerky, plural: strips of jerky, description: Beef or boot., edible: true, heals: 1d4, value: 1}
  peaches: {name: tin of peaches, plural: tins of peaches, description: In syrup., edible: true, heals: 1d6, value: 3}
  shovel: {name: shovel, description: Hardly used., damage: 1d4, value: 7}
  sarsaparilla: {name: bottle of sarsaparilla, plural: bottles of sarsaparilla, description: Warm., drinkable: true, value: 2}
  whiskey: {name: shot of whiskey, plural: shots of whiskey, description: Cheaper than water., drinkable: true, value: 1}
  watch: {name: silver watch, plural: silver watches, personal: true, description: Stopped at noon., value: 12}
  cards: {name: deck of cards, plural: decks of cards, in: saloon, personal: true, description: Five aces., value: 2}
  cell_key: {name: iron key, personal: true, description: It fits the barred door in the jail.}
  strongbox:
    name: strongbox
    aliases: [box]
    in: jail
    personal: true
    fixed: true
    description: For evidence. The lock broke years ago.
    container: {state: closed}
  spurs: {name: pair of spurs, plural: pairs of spurs, in: strongbox, personal: true, description: Unclaimed., wearable: true, slot: feet, value: 6}
  bent_rod: {name: bent rod, personal: true, description: The wind pump's drive rod. It wants hammering on an anvil.}
  rod: {name: straight rod, personal: true, description: Ready to go back in the wind pump.}
  hammer: {name: hammer, in: stable, personal: true, description: A farrier's., damage: 1d4}
  brush: {name: curry brush, in: stable, personal: true, description: Stiff and full of hair.}
  apple: {name: withered apple, in: stable, personal: true, description: Last year's., edible: true}

npcs:
  lindqvist:
    name: Mrs Lindqvist
    aliases: [storekeeper, woman]
    in: mercantile
    pronoun: she
    description: A square, fair woman with a pencil through her hair.
    persona: Keeps the mercantile. Exact and unsmiling, gives no credit, and quietly feeds half the town.
    greeting: '"LIST is there. I can tell you about OIL or the DROUGHT."'
    shop:
      sells: [oil, hat, jerky, peaches, shovel]
    topics:
      oil, gears: '"Four coins. Those gears have had none since spring."'
      drought, water: '"Ninety days. I have stopped selling soap."'
  amos:
    name: Amos
    aliases: [bartender, barkeep, man]
    in: saloon
    pronoun: he
    description: A long, mournful man polishing a dry glass.
    persona: Tends the bar. Was once a preacher, and still answers in parables that go nowhere.
    greeting: '"Welcome, pilgrim. I have a LIST, a PIANO and some GOSSIP."'
    shop:
      sells: [sarsaparilla, whiskey]
      buys: false
    topics:
      piano, music: '"Two coins to whoever gives us a tune."'
      gossip, rod: '"The man who wrecked the pump spent one night in the cell. He went in stiff-legged and came out limber."'
  quill:
    name: Marshal Quill
    aliases: [sheriff, woman]
    in: jail
    pronoun: she
    description: A grey, weathered woman with her boots on the desk.
    persona: The town marshal. Speaks five words at a time, and trusts paper over people.
    greeting: '"Ask about the PUMP. Or the KEY."'
    topics:
      pump, job: '"Rod''s gone. Find it. Fit it."'
      key, cell, letter: '"Your papers are in the mail. Bring them. Then the key."'
  teo:
    name: Teo
    aliases: [boy, stablehand]
    in: stable
    pronoun: he
    description: A boy of twelve with one arm in a sling.
    persona: Minds the stable. Eager and talkative, and wants to be a deputy himself.
    greeting: '"Are you the deputy? Ask me about the MARE! Or the ANVIL! Or my ARM!"'
    topics:
      mare, horse: '"That is Paloma. Three coins if you brush her, because I can''t."'
      anvil, hammer: '"Use it whenever you like. The smith went to California."'
      arm, sling: '"I fell off the wind pump. Nearly from the top!"'

quests:
  water:
    name: Water for the Wells
    description: The town's wind pump has stopped.
    xp: 50
    journal:
      - text: The rod is back in place.
        when: [{flag: rod_fitted}]
      - text: The gears are oiled.
        when: [{flag: oiled}]
    hints:
      - text: Oil the gears, and release the brake.
        when: [{flag: rod_fitted}]
      - text: Cut the mail sack and give the letter to the marshal. Raise the board in the cell, and hammer the rod straight.

triggers:
  arrive:
    event: {enter: depot}
    once: true
    do:
      - quest: {id: water, is: active}
      - move: {item: badge, to: player}
  meet_amos:
    event: {enter: saloon}
    when: [{not: {flag: played}}]
    do:
      - tell: '"Give us a tune on that piano, pilgrim," says Amos, "and there is two coins in it."'
  meet_teo:
    event: {enter: stable}
    when: [{not: {flag: groomed}}]
    do:
      - tell: '"Would you brush the mare for me?" says Teo. "I can''t, with my arm."'
  meet_quill:
    event: {enter: jail}
    when: [{holding: letter}]
    do:
      - tell: '"That letter''s mine," says the marshal, and holds out a hand.'
  apple_for_teo:
    event: {give: {item: apple, to: teo}}
    do:
      - coins: 1
      - tell: '"Thanks, Deputy!" says Teo, and gives you his lucky coin.'
  deliver_letter:
    event: {give: {item: letter, to: quill}}
    do:
      - move: {item: letter, to: nowhere}
      - move: {item: cell_key, to: player}
      - tell: She reads it through twice. "Seems you're you." She hands you an iron key.

interactions:
  cut_sack:
    in: depot
    means: cut the mail sack open with the knife
    commands: [cut sack]
    when: [{any: [{holding: knife}, {present: knife}]}, {not: {flag: mail_cut}}]
    do:
      - set: mail_cut
      - move: {item: knife, to: player}
      - move: {item: letter, to: player}
      - tell: The canvas parts, and one letter drops into your hand. It is for the marshal.
  play_piano:
    in: saloon
    means: play a tune on the piano
    commands: [play piano]
    when: [{not: {flag: played}}]
    do:
      - set: played
      - coins: 2
      - tell: You get to the end of a waltz. Amos wipes his eyes and pays up.
  straighten_painting:
    in: saloon
    means: straighten the crooked painting
    commands: [straighten painting]
    when: [{not: {flag: straightened}}]
    do:
      - set: straightened
      - move: {item: watch, to: player}
      - tell: A silver watch slides out from behind the frame. "Finder's," says Amos, so you keep it.
  raise_board:
    in: cell
    means: raise the loose floorboard
    commands: [raise board]
    when: [{not: {flag: rod_found}}]
    do:
      - set: rod_found
      - move: {item: bent_rod, to: player}
      - tell: Under the board lies the pump's drive rod, badly bent. You take it.
  brush_mare:
    in: stable
    means: groom the mare with the curry brush
    commands: [groom mare]
    when: [{any: [{holding: brush}, {present: brush}]}, {not: {flag: groomed}}]
    do:
      - set: groomed
      - move: {item: brush, to: player}
      - coins: 3
      - tell: Under the dust she is a bay. Teo counts out three coins.
  hammer_rod:
    in: stable
    means: hammer the bent rod straight on the anvil
    commands: [straighten rod]
    when: [{holding: bent_rod}, {any: [{holding: hammer}, {present: hammer}]}]
    do:
      - move: {item: hammer, to: player}
      - move: {item: bent_rod, to: nowhere}
      - move: {item: rod, to: player}
      - tell: Twenty blows, and the rod is as straight as it will ever be.
  fit_rod:
    in: pump
    means: fit the straight rod into the wind pump
    commands: [fit rod]
    when: [{holding: rod}]
    do:
      - move: {item: rod, to: nowhere}
      - set: rod_fitted
      - tell: The rod drops into its socket.
  oil_gears:
    in: pump
    means: oil the rusty gears with the can
    commands: [oil gears]
    when: [{holding: oil}, {not: {flag: oiled}}]
    do:
      - move: {item: oil, to: nowhere}
      - set: oiled
      - tell: The gears drink the whole can.
  release_brake:
    in: pump
    means: release the brake to start the pump
    commands: [release brake]
    when: [{flag: rod_fitted}, {flag: oiled}, {quest: {id: water, is: active}}]
    do:
      - tell: The vanes turn. The pipe coughs twice, and water rings in the tank.
      - quest: {id: water, is: done}
