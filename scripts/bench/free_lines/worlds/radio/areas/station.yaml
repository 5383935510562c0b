rooms:
  car_park:
    name: The Car Park
    description: >-
      Rain bounces off a dented van, and a drain gurgles by the kerb. The radio station is north, and an all-night shop
      glows to the east.
    outdoors: true
    safe: true
    exits: {north: reception, east: shop}
    details:
      van: CANAL FM is painted on the side, over the name of a plumber.
      drain, kerb, grate: A bicycle light is blinking down there, out of reach of fingers. A magnet might fetch it up.
  shop:
    name: The All-Night Shop
    description: Two narrow aisles end at a till and a humming fridge. The car park is west.
    safe: true
    exits: {west: car_park}
    details:
      aisles, till, fridge: Everything has a handwritten price. Type "list" to see them.
  reception:
    name: Reception
    description: >-
      A visitors' book lies open on the front desk, under a dying fern. The kitchen is west, a corridor leads north, and
      the car park is south.
    safe: true
    exits: {south: car_park, west: kitchen, north: corridor}
    details:
      book, desk: Everyone who signs the book gets a lanyard.
      fern, plant: Brown at the tips. A jug of water would save it.
  kitchen:
    name: The Staff Kitchen
    description: A sink, a kettle and a great many notes about washing up. Reception is east.
    safe: true
    exits: {east: reception}
    details:
      sink, tap: You could fill a jug here.
      kettle: You could make tea.
      notes: Each is more polite than the last, and more frightening.
  corridor:
    name: The Corridor
    description: >-
      Old gig posters line the walls. The studio door, to the north, has a card reader beside it. A steel door is east,
      the record library is west, stairs go up to the roof, and reception is south.
    safe: true
    exits:
      south: reception
      west: library
      up: roof
      east: {to: plant_room, door: steel_door}
      north:
        to: studio
        when: [{flag: swiped}]
        otherwise: The studio door stays shut until you swipe a keycard.
    also:
      - text: The steel door is locked.
        when: [{door: {id: steel_door, state: locked}}]
      - text: The card reader shows a green light.
        when: [{flag: swiped}]
    details:
      posters, walls: None of these bands is still speaking.
      reader: It is waiting for a keycard.
  library:
    name: The Record Library
    description: Shelves of vinyl reach the ceiling, round a sagging sofa. The corridor is east.
    safe: true
    exits: {east: corridor}
    details:
      shelves, vinyl: Filed by mood.
      sofa, cushions: Things vanish into it. You could lift the cushions.
  plant_room:
    name: The Plant Room
    description: The transmitter stands in a nest of cables, with a fuse box on its side. The corridor is west.
    safe: true
    exits:
      west: {to: corridor, door: steel_door}
    also:
      - text: The transmitter is humming.
        when: [{flag: powered}]
    details:
      transmitter, cables: Older than anybody who works here.
      fuse box, fusebox: It takes one cartridge fuse.
  studio:
    name: The Studio
    description: Foam tiles swallow every sound. A mixing desk faces a microphone. The corridor is south.
    safe: true
    exits: {south: corridor}
    details:
      desk, fader, faders: The main fader puts the station on air, if the transmitter has power.
      microphone, mic, tiles: It smells of thirty years of coffee.
  roof:
    name: The Roof
    description: The aerial stands over a flat roof full of puddles. Stairs lead down.
    outdoors: true
    safe: true
    exits: {down: corridor}
    also:
      - text: A cable has split and is flapping against the mast. It wants taping.
        when: [{not: {flag: taped}}]
    details:
      aerial, mast, cable: It reaches the ring road on a good night.
      puddles: Each has a streetlight in it.

doors:
  steel_door: {name: steel door, state: locked, key: brass_key, personal: true}

items:
  keycard:
    name: temporary keycard
    aliases: [card, pass]
    personal: true
    description: It has somebody else's photograph on it, and opens the studio.
  brass_key: {name: brass key, personal: true, description: Its tag says PLANT ROOM.}
  fuse: {name: cartridge fuse, description: Thirty amps., value: 4}
  tape: {name: roll of gaffer tape, plural: rolls of gaffer tape, description: It holds most of the station up., value: 3}
  sandwich: {name: egg sandwich, description: Reduced twice., edible: true, heals: 1d4, value: 3}
  crisps: {name: bag of crisps, plural: bags of crisps, description: Salt and vinegar., edible: true, value: 1}
  cola: {name: can of cola, plural: cans of cola, description: Very cold., drinkable: true, value: 2}
  poncho: {name: plastic poncho, description: A bin bag with ambitions., wearable: true, slot: body, value: 5}
  umbrella: {name: golf umbrella, in: car_park, personal: true, description: It advertises a bank., value: 6}
  magnet: {name: magnet on a string, aliases: [magnet], in: library, personal: true, description: Out of a dead loudspeaker.}
  bike_light: {name: bicycle light, personal: true, description: Still blinking., light: true, value: 4}
  lanyard: {name: visitor lanyard, personal: true, description: It says VISTOR., wearable: true, slot: neck}
  jug: {name: empty jug, in: kitchen, personal: true, description: It holds two pints.}
  full_jug: {name: jug of water, plural: jugs of water, personal: true, description: Full to the brim.}
  tea: {name: mug of tea, plural: mugs of tea, personal: true, description: Strong and brown., drinkable: true}
  banana: {name: banana, in: kitchen, personal: true, description: Nobody has written a name on it., edible: true}
  biscuit_tin:
    name: biscuit tin
    in: kitchen
    personal: true
    fixed: true
    description: Glued to the worktop, after what happened to the last one.
    container: {state: closed}
  flapjack: {name: flapjack, in: biscuit_tin, personal: true, description: Home-made and very dense., edible: true}
  lost_property:
    name: lost property box
    in: reception
    personal: true
    fixed: true
    description: A cardboard box. Anything in it is free to a good home.
    container: {state: open}
  scarf: {name: striped scarf, in: lost_property, personal: true, description: Red and white., wearable: true, slot: shoulders, value: 4}
  headphones:
    name: pair of headphones
    plural: pairs of headphones
    in: library
    personal: true
    description: One ear works.
    wearable: true
    slot: head
    value: 8
  record: {name: jazz record, aliases: [album, lp], in: library, personal: true, description: Live in Oslo., value: 10}

npcs:
  farid:
    name: Farid
    aliases: [shopkeeper, cashier, man]
    in: shop
    pronoun: he
    description: A young man with a pharmacy textbook propped against the till.
    persona: Works nights to pay for his degree. Cheerful and quick, and lists the side effects of whatever he sells.
    greeting: '"Evening! LIST is on the wall. I know about FUSES, and I miss the RADIO."'
    shop:
      sells: [fuse, tape, sandwich, crisps, cola, poncho]
    topics:
      fuse, fuses: '"Four coins. Your lot get through one a month."'
      radio, station: '"It is all that keeps me awake. Get it back on, will you?"'
      exams, textbook: '"Thursday. Ask me anything about the liver."'
  maureen:
    name: Maureen
    aliases: [receptionist, woman]
    in: reception
    pronoun: she
    description: The receptionist wears two cardigans and has her glasses on a chain.
    persona: Has run the front desk since the station opened. Calls everyone "pet", and believes in forms.
    greeting: '"Sign the BOOK, pet. Then it is the FAULT you want, or COLIN, or my poor FERN."'
    topics:
      book, signing: '"Everybody signs. You get a lanyard."'
      fault, silence, job: '"Something went bang in the plant room. Colin has the key."'
      colin, key: '"In the record library, sulking. He will do anything for a tea."'
      fern, plant: '"There is a jug in the kitchen, if you have a minute."'
  colin:
    name: Colin
    aliases: [engineer, man]
    in: library
    pronoun: he
    description: The engineer is lying on the floor, for the sake of his back.
    persona: The station's engineer. Gloomy and precise, and predicted all of this in a memo.
    greeting: '"Is that TEA? No. Then I suppose it is about the TRANSMITTER or the AERIAL."'
    topics:
      tea, key: '"Bring me a mug of tea and the plant room key is yours."'
      transmitter, fault, fuse: '"Blown fuse. The shop has them. Fit a new one, then push up the fader in the studio."'
      aerial, roof, cable: '"The cable is split. Gaffer tape. I did write a memo."'
  priya:
    name: Priya
    aliases: [presenter, dj, woman]
    in: studio
    pronoun: she
    description: The presenter is spinning slowly in her chair.
    persona: Presents the late show. Warm and fast-talking, cannot bear a silence, and fears that nobody listens.
    greeting: '"A human being! Ask me about the SHOW, or MUSIC, or anything at all."'
    topics:
      show, air, job: '"Once there is power, push up the big fader and we are back."'
      music, record, jazz: '"There is a jazz record in the library that I would love to open with."'

quests:
  dead_air:
    name: Back on the Air
    description: Canal FM has gone silent.
    xp: 50
    journal:
      - text: The transmitter has power again.
        when: [{flag: powered}]
    hints:
      - text: Swipe your keycard in the corridor, go north, and push the fader.
        when: [{flag: powered}]
      - text: Make tea and give it to Colin for his key. Buy a fuse, and fit it in the plant room.

triggers:
  arrive:
    event: {enter: car_park}
    once: true
    do:
      - quest: {id: dead_air, is: active}
      - move: {item: keycard, to: player}
  meet_maureen:
    event: {enter: reception}
    when: [{not: {flag: signed}}]
    do:
      - tell: '"Sign the visitors'' book for me, would you, pet?" says Maureen.'
  meet_colin:
    event: {enter: library}
    when: [{holding: tea}, {not: {flag: tea_given}}]
    do:
      - tell: '"If that tea is going spare," says Colin from the floor, "hand it over."'
  tea_for_colin:
    event: {give: {item: tea, to: colin}}
    do:
      - move: {item: tea, to: nowhere}
      - move: {item: brass_key, to: player}
      - set: tea_given
      - tell: Colin drinks it lying down, and holds up a brass key. You take it.
  banana_for_maureen:
    event: {give: {item: banana, to: maureen}}
    do:
      - coins: 1
      - tell: '"I will have it at my break, pet," says Maureen, and insists on paying.'
  record_for_priya:
    event: {give: {item: record, to: priya}}
    do:
      - tell: '"Oslo! You angel," says Priya.'
      - attitude: {npc: priya, by: 1}

interactions:
  fish_drain:
    in: car_park
    means: fish the bicycle light out with the magnet
    commands: [fish in drain]
    when: [{holding: magnet}, {not: {flag: fished}}]
    do:
      - set: fished
      - move: {item: bike_light, to: player}
      - tell: The magnet clicks on to something, and up comes a bicycle light.
  sign_book:
    in: reception
    means: sign the visitors' book
    commands: [sign book]
    when: [{not: {flag: signed}}]
    do:
      - set: signed
      - move: {item: lanyard, to: player}
      - tell: You sign. Maureen checks the spelling and hands you a lanyard.
  water_fern:
    in: reception
    means: water the fern with the jug
    commands: [water fern]
    when: [{holding: full_jug}]
    do:
      - move: {item: full_jug, to: nowhere}
      - move: {item: jug, to: player}
      - tell: The fern takes the whole two pints. Maureen beams.
  fill_jug:
    in: kitchen
    means: fill the jug at the sink
    commands: [fill jug]
    when: [{any: [{holding: jug}, {present: jug}]}]
    do:
      - move: {item: jug, to: nowhere}
      - move: {item: full_jug, to: player}
      - tell: The tap coughs, and fills the jug.
  make_tea:
    in: kitchen
    means: make a mug of tea with the kettle
    commands: [make tea]
    when: [{not: {holding: tea}}]
    do:
      - move: {item: tea, to: player}
      - tell: The kettle rattles to the boil, and you make a mug of tea.
  swipe_card:
    in: corridor
    means: swipe the keycard at the studio door
    commands: [swipe card]
    when: [{holding: keycard}, {not: {flag: swiped}}]
    do:
      - set: swiped
      - tell: The reader thinks about it and turns green. You can go north.
  lift_cushions:
    in: library
    means: look under the sofa cushions
    commands: [lift cushions]
    when: [{not: {flag: cushions_lifted}}]
    do:
      - set: cushions_lifted
      - coins: 2
      - tell: Among the crumbs are two coins, which you keep.
  fit_fuse:
    in: plant_room
    means: fit the new fuse in the transmitter
    commands: [fit fuse]
    when: [{holding: fuse}, {not: {flag: powered}}]
    do:
      - move: {item: fuse, to: nowhere}
      - set: powered
      - tell: The fuse snaps home, and the transmitter begins to hum.
  tape_cable:
    in: roof
    means: mend the split cable with gaffer tape
    commands: [mend cable]
    when: [{holding: tape}, {not: {flag: taped}}]
    do:
      - move: {item: tape, to: nowhere}
      - set: taped
      - tell: It takes the whole roll, but the cable lies still.
  push_fader:
    in: studio
    means: push up the fader to go on air
    commands: [push fader]
    when: [{flag: powered}, {quest: {id: dead_air, is: active}}]
    do:
      - tell: The red light comes on. "And we are back," says Priya, as if nothing had happened.
      - quest: {id: dead_air, is: done}
