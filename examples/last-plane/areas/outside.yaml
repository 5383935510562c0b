rooms:
  skiway:
    name: The Skiway
    description: >-
      The plane stands on its skis with both engines turning, because if they stop they will not start again. The sun
      rolls along the horizon. A line of flags leads north over the snow to the station.
    exits:
      north:
        to: yard
        when: [{flag: equipped}]
        otherwise: '"Take the camera," Noor calls. "It sees more than you do. No offence."'
    details:
      plane, aircraft, twin otter, skis, seats: A red Twin Otter. Four seats have been cleared among the cargo.
      engines, engine, propellers: Noor has fuel to idle for as long as you need. She will mention it afterwards.
      sun, horizon, sky: Tonight it will set for the first time since October. No plane can land here again until November.
      flags, line, flag: Black rags on bamboo, one every ten paces.
      snow, plateau: Three kilometres deep, and flat in every direction for a week.
      station: An orange box on legs, already looking like something left behind.
  yard:
    name: The Yard
    description: >-
      The station stands over you on its legs, with steps going north to the porch. A rope runs east from post to post,
      and a ramp leads down under the snow. The skiway is south.
    exits:
      north: porch
      east: field
      south: skiway
      down: vault
    details:
      station, legs, building: >-
        It is jacked up a little every summer. Its predecessor was not, and is somewhere under your feet.
      steps, porch, stairs: Steel grating, with the name CORRIGAN over the top.
      rope, post, posts, line: The hand line to the instrument field. In a blizzard you clip on, and you do not unclip.
      ramp: A sign says CORE VAULT. Last night's drift has been shovelled off it, which is tidy of someone who is leaving.
      snow, drift: It squeaks.
      skiway, plane: You can hear the engines from here.
  field:
    name: The Instrument Field
    description: >-
      A mast, a white louvred box, and nothing else to the edge of the world. The last post of the hand line leans in
      the wind. The yard is back to the west.
    exits:
      west: yard
    details:
      mast, wind, cups: Three cups go round at the top, measuring the wind for nobody.
      box, screen, louvres: It shades the thermometers, and has a shelf where the weather log is kept. It is latched neatly.
      post, hand line: Bamboo. It has stood through worse than last night.
      edge, world, snow, horizon, tracks, footprints: The blizzard has swept it clean. There are no tracks but yours.
      yard, station: Two hundred paces, and it looks much farther.

items:
  camera:
    name: thermal camera
    aliases: [imager, scanner]
    in: skiway
    personal: true
    description: >-
      Meant for finding ice in a wing. It shows warm things bright and cold things dark, with the temperature in the
      corner. You can SCAN anything with it, or anyone.
  manifest:
    name: manifest
    aliases: [clipboard, form, pen]
    in: skiway
    fixed: true
    presence: The manifest hangs on a clipboard inside the plane's door.
    text: >-
      PASSENGERS. H. Rooke, leader. M. Okafor, cook. T. Lind, mechanic. I. Varga, observer. Number embarked, blank.
      Signed, blank. When you are sure, SIGN THE MANIFEST.
  thermometer:
    name: thermometer
    aliases: [dial]
    in: yard
    fixed: true
    presence: A big dial thermometer is bolted beside the steps.
    description: Minus 34. Its marker shows that it has been no lower than minus 38 all week.
  rope_end:
    name: rope end
    aliases: [tether, cut, clip]
    in: field
    fixed: true
    presence: The end of a rope tether swings from the line.
    description: >-
      Varga's tether, still clipped on. It was not frayed through but cut, square and clean, and the end has been melted
      so that it will not unravel. Nobody lights a match in a fifty-knot wind. This was done indoors, beforehand.
    also:
      - text: And the lay of the rope is still soft. It has never had a load on it.
        when: [{origin: engineer}]
  weather_log:
    name: weather log
    aliases: [logbook, book, chain]
    in: field
    fixed: true
    presence: The weather log hangs from the box on a chain.
    text: >-
      One line a day, and never a day missed. The last three are in the same small pencil. "18 February, day 9414, minus
      36, clear. 19 February, day 9415, minus 38, halo. 20 February, day 9416, minus 33, blizzard coming. Good."
  pipe:
    name: old pipe
    aliases: [stovepipe, chimney, vent, flue]
    in: field
    fixed: true
    presence: A stub of old pipe pokes out of the snow.
    description: Rusty, knee high, and part of something buried long ago. It is the only thing out here with no frost on it.
  pencil_stub: {name: pencil stub, description: Ink freezes. Pencils get shorter.}
  jigsaw_piece: {name: jigsaw piece, description: Sky. Somebody looked for this all winter.}

interactions:
  listen_at_pipe:
    in: field
    means: listen at the old pipe or sniff it
    commands: [listen to pipe, smell pipe, look in pipe]
    do: [{tell: "It goes down a long way. There is a whiff of soot, and it does not smell like old soot."}]
  shout_down_pipe:
    in: field
    means: call down the old pipe
    commands: [shout down pipe, shout into pipe, call down pipe, knock on pipe]
    do: [{tell: "The noise goes down a long way. What comes back is a very careful silence."}]
  go_indoors:
    in: yard
    means: go up the steps into the station
    commands: [go in, go indoors, enter station]
    do: [{goto: porch}]

triggers:
  took_camera:
    event: {take: camera}
    once: true
    do:
      - set: equipped
      - quest: {id: missing, is: active}
      - tell: It wakes with a chirp. Try it on something, as in SCAN NOOR.
  saw_rope:
    event: {examine: rope_end}
    do:
      - set: rope_cut
      - fact: {op: add, id: rope, text: "Varga's tether was cut and sealed indoors, before the blizzard."}
  read_log:
    event: {read: weather_log}
    do: [{set: read_log}]
  examined_log:
    event: {examine: weather_log}
    do: [{set: read_log}]
