# The thermal camera. The verb answers for anything at all, and a trigger takes its place where there is something to see.
verbs:
  scan:
    commands: ["scan {thing}", "scan {thing} with camera", "point camera at {thing}", "use camera on {thing}"]
    means: scan something with the thermal camera
    when: [{holding: camera}]
    otherwise: You would need the thermal camera for that.
    do:
      - if:
          when: [{any: [{in: mess}, {in: office}, {in: cabin}, {in: generator_room}, {in: greenhouse}, {in: old_station}]}]
          then: [{tell: "You scan {thing}. The picture is a comfortable orange, with no surprises in it."}]
          else: [{tell: "You scan {thing}. Nothing is warmer or colder than it has a right to be."}]

interactions:
  use_camera:
    means: ask how the camera works
    commands: [scan, use camera, scan room]
    when: [{holding: camera}]
    do: [{tell: "The camera wants one thing at a time, as in SCAN THE SNOW."}]

triggers:
  scan_boots:
    event: {verb: {id: scan, thing: boots}}
    instead: true
    do:
      - set: cold_boots
      - fact: {op: add, id: boots, text: "The boots with a cork left heel have just been somewhere colder than outdoors."}
      - tell: >-
          Two pairs are as cold as the porch. But the snow packed into the third, the pair with the cork heel, shows
          black: minus 47. That is colder than it has been outdoors all week. Within the hour, those boots have been
          somewhere else.
  scan_pipe:
    event: {verb: {id: scan, thing: pipe}}
    instead: true
    do:
      - set: warm_pipe
      - fact: {op: add, id: pipe, text: Warm air is rising from an old pipe in the instrument field.}
      - tell: >-
          The whole field is a flat dark blue, and the pipe stands in it like a candle. Plus 19. Somewhere under the
          snow, something is burning.
  scan_rope_end:
    event: {verb: {id: scan, thing: rope_end}}
    instead: true
    do:
      - tell: Minus 34, like everything else. This is one for your own eyes.
  scan_thermometer:
    event: {verb: {id: scan, thing: thermometer}}
    instead: true
    do:
      - tell: Minus 34. The two instruments agree, and seem pleased about it.
  scan_keypad:
    event: {verb: {id: scan, thing: keypad}}
    instead: true
    do:
      - tell: >-
          Where the rubber is worn, the heat shows through. Four keys glow brighter than the rest: 1, 4, 8 and 9.
  scan_hatch:
    event: {verb: {id: scan, thing: hatch}}
    instead: true
    do:
      - tell: Minus 54, except for a faint bright thread all round the rim. There is warmer air somewhere below.
  scan_doors:
    event: {verb: {id: scan, thing: doors}}
    instead: true
    do:
      - set: found_door
      - tell: Black, black, black, black, and one drawn round in gold, as if with a pen. It is to the east.
  scan_tank:
    event: {verb: {id: scan, thing: tank}}
    instead: true
    do:
      - set: tank_empty
      - fact: {op: add, id: tank, text: "The reserve tank is nearly empty, though its gauge says FULL."}
      - tell: >-
          Fuel holds its heat differently from air, and the level shows as plainly as tea in a glass. It ought to be
          above your head. It is at your ankle. Whatever the gauge says, Varga has about three weeks.
  scan_gauge:
    event: {verb: {id: scan, thing: gauge}}
    instead: true
    do:
      - tell: A small cold circle. The tank itself might be more forthcoming.
  scan_dresser:
    event: {verb: {id: scan, thing: dresser}}
    instead: true
    do:
      - set: warm_loft
      - tell: >-
          The plates are at room temperature. The ceiling above them is at plus 26, which is generous for a disused
          loft.
  scan_soup:
    event: {verb: {id: scan, thing: soup}}
    instead: true
    do:
      - tell: Plus 71, and the brightest thing for a thousand kilometres.
  scan_noor:
    event: {verb: {id: scan, thing: noor}}
    instead: true
    do:
      - tell: >-
          A bright face with a dark nose. "Get my good side," she says.
  scan_rooke:
    event: {verb: {id: scan, thing: rooke}}
    instead: true
    do:
      - tell: His ears and fingertips are still dark with cold, for a man at a desk.
  scan_mabel:
    event: {verb: {id: scan, thing: mabel}}
    instead: true
    do:
      - tell: >-
          She glows like a bun. "Put that away, I haven't done my hair."
  scan_teo:
    event: {verb: {id: scan, thing: teo}}
    instead: true
    do:
      - tell: >-
          His right big toe is a small sun inside its sock. The skin around his eyes is hot too. He has been crying.
  scan_varga:
    event: {verb: {id: scan, thing: varga}}
    instead: true
    do:
      - tell: Plus 36.8. It is a very good temperature for a dead woman.
