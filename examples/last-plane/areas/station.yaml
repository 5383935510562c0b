rooms:
  porch:
    name: The Cold Porch
    description: >-
      An unheated steel room where the weather is taken off. There is a bench, and a row of hooks under a notice. The
      mess is north, and the yard south.
    exits:
      north: mess
      south: yard
    details:
      bench, steel: Worn bright by twenty-five years of people doing up their laces.
      hooks, hook, row: Varga's is empty. So is the shelf above it, where she kept her slippers.
      shelf, slippers: Who takes her slippers out into a blizzard?
      notice: NO BOOTS PAST THIS POINT. THIS MEANS YOU, DOCTOR.
      weather, yard: It is waiting for you outside.
      mess: You can smell the soup from here.
  mess:
    name: The Mess
    description: >-
      Warmth, at last. One long table, a stove with a pot on it, and a photograph that nobody can bring themselves
      to pack. The office is north, the generator room west, Varga's cabin east, and the porch south.
    also:
      - text: Behind the dresser a ladder goes up.
        when: [{flag: mabel_confessed}]
    exits:
      north: office
      east: cabin
      west: generator_room
      south: porch
      up:
        to: greenhouse
        when: [{flag: mabel_confessed}]
        otherwise: '"Nothing up there but the loft," says Mabel, "and that''s been shut for years."'
    details:
      table, chairs: Built for sixteen. Three places are laid at one end.
      stove, pot, pan: Electric, and spotless. The pot holds the last lunch.
      photograph, photo, picture: >-
        The first wintering party. A young Varga is laughing at a bearded man with a pencil behind his ear. Beside them,
        on crutches, in plaster to the left hip, is someone labelled "H.R., after the crevasse".
      warmth, heat: You could stand here all day. Coming in here, or anywhere heated, puts you right.
      office, generator room, cabin, porch: Each is a few steps away.
      ladder, loft: If there is a way up to the loft, it must be behind the dresser.
      cups, newspaper: She is wrapping each one as if it might be wanted again.
      chocolate, bars, bar: The station's only money. In the cold, you can also eat it.
  office:
    name: The Leader's Office
    description: >-
      Everything is in crates but the desk and the radio. A window looks out on the instrument field, and the blind has
      been pulled down over it. The mess is south.
    exits:
      south: mess
    details:
      crates, crate: Twenty-five years of paper, labelled in a ruler-straight hand.
      desk: Bare, except for a report of the accident. It is beautifully typed.
      drawer, drawers: Shut, and Rooke's knee is against it.
      report: '"Search called off 03:40." Forty minutes. It is dated the 20th, and the 20th has been corrected to the 21st.'
      radio: It has already told the Institute, and the Institute has already regretted it.
      window, blind, instrument field: You lift a corner. There is a mast out there, and a lot of snow.
      leg, legs, socks, trousers, feet: His right foot is flat on the floor. Only the toes of his left one reach it.
      mess: The sound of a ladle.
  cabin:
    name: Varga's Cabin
    description: >-
      A bunk, a washbasin and a shelf, in a space the size of a railway compartment. Her suitcase stands ready by the
      door. The mess is west.
    exits:
      west: mess
    details:
      bunk, bed: Made up tight. Under the cover there is no sleeping bag and no pillow.
      washbasin, basin, sink: No toothbrush.
      shelf, books, picture, novels: Dust, with a clean oblong where a picture stood, and a long gap where the thick novels were.
      space, compartment, size, door: She lived here for longer than most people live anywhere.
      mess: Just through the door.
  generator_room:
    name: The Generator Room
    description: >-
      The generator thuds on its mountings, and the air tastes of diesel. A map is pinned over the workbench, and a
      tractor takes up most of the floor. The mess is east.
    exits:
      east: mess
    details:
      generator, mountings, engine: It runs from its own day tank, and every litre is chalked up on the side.
      air, diesel, floor: You could fry an egg in it, and it would taste of diesel.
      map: The old overland route. Sixty kilometres out, a pencil ring is labelled DEPOT NINE.
      workbench, bench, tools: Each tool hangs on its own outline. Whatever needs tying here is tied with copper wire.
      tractor: Older than its mechanic, and in perfect order. It is to be left where it stands.
      mess: Quieter than this.
  greenhouse:
    name: The Loft
    description: >-
      Green, after so much white, is almost too loud to look at. Tomato plants climb to the roof under a row of lamps, and a heater
      purrs among the pots. A deckchair faces them. The ladder goes down.
    exits:
      down: mess
    details:
      tomato, tomatoes, plants, plant, pots, twine: Thirty of them, tied up with green twine. Each has a name on a lolly stick.
      roof, lamps, row: The roof is a single skin of steel. Keeping summer under it must cost a river of fuel.
      heater: A copper line feeds it from a long way below.
      deckchair, chair: For whoever was having the worst winter. She told them that it ran on waste heat, and swore each to silence.
      ladder: Its rungs are worn.

items:
  boots:
    name: line of boots
    aliases: [boot, pairs, pair, left heel, treads, laces, cork, green twine, toecap, dent, snow]
    in: porch
    fixed: true
    presence: Three pairs of boots stand under the bench.
    description: >-
      Station issue, all much of a size, and none with a name. One pair is laced with green twine. One has a fresh, deep
      dent in the right toecap. One has an inch of cork built into the left heel. All three have snow in their treads.
  parka:
    name: down parka
    aliases: [coat, jacket]
    in: porch
    personal: true
    wearable: true
    description: The visitors' parka, as thick as a mattress. Worn over your flying jacket, it would keep out half the cold.
  soup:
    name: soup
    aliases: [lunch, bowl, tomato, tomatoes, basil]
    in: mess
    fixed: true
    edible: true
    drinkable: true
    presence: There is soup for anyone who wants it.
    description: Tomato, with torn basil. There are seeds in it, and bits of skin. It is the best thing you have smelled in months.
  dresser:
    name: dresser
    aliases: [cupboard, plates, ceiling, wall]
    in: mess
    fixed: true
    presence: A tall dresser fills one corner, right up to the ceiling.
    description: Plates for sixteen. It is on castors, and they have worn a curve in the floor.
  cocoa:
    name: flask of cocoa
    drinkable: true
    value: 1
    description: Drink it when the cold gets in.
  closure:
    name: closure order
    aliases: [letter, closure]
    in: office
    fixed: true
    presence: The closure order is taped to the wall.
    text: >-
      "Corrigan Station will close on 21 February. That day's weather observation will be the last. The reserve of 9,000
      litres is not worth recovering. This order stands unless the station leader, on his own responsibility, directs
      otherwise."
  suitcase:
    name: suitcase
    aliases: [case, luggage]
    in: cabin
    fixed: true
    description: Labelled for Budapest, and suspiciously light. You look inside. She has packed one summer dress and a lot of air.
  notebook:
    name: notebook
    aliases: [diary, journal]
    in: cabin
    personal: true
    text: >-
      Mostly clouds. Then, on the last page, "Pavel read day 1, and I will not be the one to read the last. They think that a
      record is a heap of days, and you may stop when you have enough. It is a thread." Under that, "New number for the
      hatch. Easy to remember. The first day that they say there will not be."
  pill_box:
    name: pill box
    aliases: [pills, medicine, carton]
    in: cabin
    fixed: true
    description: A pharmacy carton for 300 tablets, one a day, issued last week. It is empty.
    also:
      - text: They are for the heart, and nobody takes them for comfort. She has carried off ten months of staying alive.
        when: [{origin: medic}]
  crank:
    name: steel crank
    aliases: [handle]
    personal: true
    description: A square-ended handle, stamped HATCH.
  tally:
    name: seed catalogue
    aliases: [tally, figures, catalog]
    in: greenhouse
    personal: true
    text: >-
      In the margins, week by week for four years, Mabel has written down every litre. The last line says "Taken, 8,600.
      Left, 400. God forgive me. Marmande did well."

interactions:
  go_outdoors:
    in: porch
    means: go out to the yard
    commands: [go out, go outdoors]
    do: [{goto: yard}]
  open_blind:
    in: office
    means: raise the blind
    commands: [open blind, raise blind, pull blind]
    do: [{tell: 'You get a glimpse of a mast. "I would rather not look at it," says Rooke, and you let the blind fall.'}]
  open_drawer:
    in: office
    means: open the drawer of the desk
    commands: [open drawer, open desk, search drawer]
    do:
      - if:
          when: [{flag: rooke_confessed}]
          then: [{tell: "Paper clips, and a smear of grease where the crank lay."}]
          else: [{tell: 'Something heavy slides about in it. "That is private," says Rooke, and shuts it with his knee.'}]
  use_radio:
    in: office
    means: call someone on the radio
    commands: [use radio, turn on radio]
    do: [{tell: '"The Institute has gone to lunch," says Rooke. "You will have to manage with us."'}]
  open_suitcase:
    in: cabin
    means: open the suitcase
    commands: [open suitcase, search suitcase]
    do: [{tell: One summer dress and a lot of air. It was packed to be seen standing by a door.}]
  open_notebook:
    means: leaf through the notebook
    commands: [open notebook]
    when: [{any: [{holding: notebook}, {present: notebook}]}]
    do: [{tell: "The writing is tiny, but you could READ it."}]
  move_dresser:
    in: mess
    means: move the dresser
    commands: [move dresser, pull dresser, look behind dresser]
    do:
      - if:
          when: [{flag: mabel_confessed}]
          then: [{tell: It is already out of the way. The ladder goes up.}]
          else: [{tell: '"Leave my plates alone," says Mabel, who is suddenly standing in front of it.'}]
  pick_tomato:
    in: greenhouse
    means: pick and eat a tomato
    commands: [pick tomato, eat tomato, take tomato]
    do: [{tell: "It is warm. You work out that it cost about five litres of diesel, and cannot honestly say that it was too much."}]

triggers:
  read_notebook:
    event: {read: notebook}
    do: [{set: read_notebook}]
  examined_notebook:
    event: {examine: notebook}
    do: [{set: read_notebook}]
  tasted_soup:
    event: {consume: soup}
    do: [{tell: It tastes of August. No tin ever held this.}]
