rooms:
  vault:
    name: The Core Vault
    description: >-
      A cave sawn out of the snow, ten metres down and far colder than the day outside. Empty racks line the walls under
      one bulb. The ramp goes up.
    exits:
      up: yard
      down:
        to: gallery
        when: [{flag: hatch_open}]
        otherwise: The hatch is shut.
    details:
      cave, snow, walls, wall, day: Down here it is always the average of the whole year, which is minus 54.
      racks, rack, cores: The ice cores were flown out in January. They got the earlier plane.
      bulb, light: It hangs perfectly still.
      ramp: Daylight, at the top.
      floor: Packed snow, scuffed around the hatch.
  gallery:
    name: The Buried Gallery
    description: >-
      The main corridor of the first station, squeezed by the snow until you must stoop. Frost hangs from the beams in
      blades, and glitters in the light from the shaft. A ladder goes up.
    also:
      - text: One door, to the east, has a warm edge.
        when: [{flag: found_door}]
    exits:
      up: vault
      east:
        to: old_station
        when: [{flag: found_door}]
        otherwise: You try one door, and another. Both are frozen solid, and there are dozens. You need a way to tell them apart.
    details:
      corridor, station, snow, beams: It was built on the surface. The beams have cracked one by one, like knuckles.
      frost, blades: The breath of people who left twenty years ago.
      light, shaft, ladder: Twenty rungs, and each one burns through your gloves.
      edge: You cannot see it without the camera, but you know where it is.
  old_station:
    name: The Old Radio Room
    description: >-
      A stove mutters under its flue. There is a cot, a wall of tins, a stack of thick novels, and a picture of a bearded
      man. It is, absurdly, cosy. The gallery is west, and a crawlway leads north to the fuel.
    exits:
      west: gallery
      north: reserve
    details:
      stove, flue: It drinks twenty litres a day. The flue goes up to the instrument field, with rungs beside it.
      rungs: Her way to work. They end at a trap that only she has the knack of.
      cot, bed, slippers: A sleeping bag, a pillow, and a pair of slippers side by side.
      wall, tins, food: Two hundred and seventy dinners, in order.
      stack, novels, books: Russians, mostly. She has been saving them.
      picture, man, pavel, photograph: Pavel, with a pencil behind his ear. She is using the same pencil, or its descendant.
      gallery, crawlway, fuel: Cold comes from both directions.
  reserve:
    name: The Reserve
    description: >-
      A pit roofed with planks, and hardly room in it to stand. A pipe runs south through the crawlway to the stove.
    exits:
      south: old_station
    details:
      pit, planks, roof, floor: The snow underfoot is perfectly white. Nothing has ever leaked here.
      pipe, stove, crawlway, line, copper line: >-
        The pipe is Varga's. But behind it a second, thinner line has been let into the tank, and goes straight up toward
        the station. It is an amateur's work, and the joint is sealed with neatly crimped foil.

items:
  hatch:
    name: hatch
    aliases: [trapdoor, socket]
    in: vault
    fixed: true
    presence: A steel hatch is set in the floor, with a keypad beside it.
    description: OLD STATION, NO ENTRY. The keypad draws its bolt, and a crank winds it up.
    also:
      - text: The crank is missing from its socket.
        when: [{not: {flag: hatch_open}}]
      - text: It stands open now.
        when: [{flag: hatch_open}]
  keypad:
    name: keypad
    aliases: [keys, pad, lock, buttons]
    in: vault
    fixed: true
    presence: The keypad's lamp is lit.
    description: Ten rubber keys, heated from behind so that they will not freeze. It wants four digits, as in TYPE 1234.
  doors:
    name: row of doors
    aliases: [door]
    in: gallery
    fixed: true
    presence: Dozens of doors run away into the dark, all furred alike with frost.
    description: To the eye they are all the same, and you have not the warmth to try each one.
  tank:
    name: reserve tank
    in: reserve
    fixed: true
    presence: The reserve tank fills the pit, as big as a bus.
    description: 9,000 LITRES, says the stencil. It is double-walled, so knocking tells you nothing.
  gauge:
    name: fuel gauge
    aliases: [needle, glass, twine]
    in: reserve
    fixed: true
    presence: A gauge is screwed to its end.
    description: The needle stands at FULL.
    also:
      - text: It stands very still indeed. You have never met a float gauge that did not tremble when you leaned on the tank.
        when: [{origin: engineer}, {not: {flag: tank_empty}}]
      - text: You unscrew the glass. Behind the dial, the needle has been tied to its stop with a bow of green twine.
        when: [{flag: tank_empty}]

verbs:
  type:
    commands:
      - "type {text}"
      - "type {text} on keypad"
      - "type {text} into keypad"
      - "type in {text}"
      - "type code {text}"
      - "enter {text}"
      - "enter {text} on keypad"
      - "enter {text} into keypad"
      - "enter code {text}"
      - "key in {text}"
      - "press {text}"
      - "{text}"
    means: type a number on the keypad
    when: [{in: vault}]
    do:
      - if:
          when: [{text: "9418"}]
          then:
            - set: unbolted
            - tell: Tomorrow. The lamp turns green, and under your feet a bolt slides back. Now the hatch can be wound open.
          else:
            - counter: {id: warmth, by: -3}
            - if:
                when: [{any: [{text: "9416"}, {text: "9417"}]}]
                then: [{tell: The lamp blinks red. But nobody has said that there will not be that day.}]
                else: [{tell: "The lamp blinks red, and the cold bites your finger."}]

interactions:
  open_hatch:
    in: vault
    means: wind the hatch open
    commands: [open hatch, use crank, put crank in hatch]
    do: &wind
      - if:
          when: [{flag: hatch_open}]
          then: [{tell: It is open. The way is down.}]
          else:
            - if:
                when: [{flag: unbolted}, {holding: crank}]
                then:
                  - set: hatch_open
                  - move: {item: crank, to: nowhere}
                  - tell: >-
                      The crank goes round without a squeak, for someone has greased it. The hatch rises on a ladder
                      going down. Very faintly, you smell toast.
                else:
                  - if:
                      when: [{flag: unbolted}]
                      then: [{tell: "The bolt is drawn, but the hatch weighs as much as you do. Somebody has taken the crank."}]
                      else: [{tell: "It is bolted. The keypad wants four digits, as in TYPE 1234."}]
  turn_crank:
    in: vault
    means: turn the crank
    commands: [turn crank, use crank on hatch, unlock hatch]
    secret: true
    do: *wind
  enter_hatch:
    in: vault
    means: climb down through the hatch
    commands: [enter hatch]
    when: [{flag: hatch_open}]
    otherwise: The hatch is shut.
    do: [{goto: gallery}]
  use_keypad:
    in: vault
    means: find out how the keypad works
    commands: [use keypad]
    do: [{tell: "It wants four digits, as in TYPE 1234."}]
  try_doors:
    in: gallery
    means: try the doors
    commands: [open door, open doors, knock on door]
    do:
      - if:
          when: [{flag: found_door}]
          then: [{goto: old_station}]
          else:
            - tell: Frozen solid, and so is the next. A door with someone behind it would be warmer than the rest.
            - counter: {id: warmth, by: -5}
  open_gauge:
    in: reserve
    means: tap the gauge or take off its glass
    commands: [tap gauge, open gauge, untie twine]
    do:
      - if:
          when: [{flag: tank_empty}]
          then:
            - set: saw_twine
            - fact: &twine {op: add, id: twine, text: The reserve's gauge was tied at FULL with green twine.}
            - tell: Behind the dial, the needle is tied to its stop with a bow of green twine. You leave it as evidence.
          else: [{tell: The needle does not so much as quiver. You wish that you could see into the tank.}]

triggers:
  met_varga:
    event: {enter: old_station}
    once: true
    do:
      - set: found_varga
      - tell: >-
          The late Dr Varga looks up from buttering a piece of toast. "Shut the door," she says. "I am not coming. I have
          food, I have nine thousand litres of fuel, and I have a reading to take tomorrow. You will please go and sign
          that I am dead. Look at the tank if you are the worrying kind."
      - fact: {op: update, id: varga, text: "Varga is alive. She faked her death so as to stay the winter and keep the weather record going."}
      - quest: {id: missing, is: done}
      - quest: {id: winter, is: active}
  saw_twine:
    event: {examine: gauge}
    when: [{flag: tank_empty}]
    do: [{set: saw_twine}, {fact: *twine}]
