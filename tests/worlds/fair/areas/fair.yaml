rooms:
  green:
    name: The Green
    description: Trodden grass.
    exits: {north: tent, east: {to: vault, door: gate}, down: pit}
  tent:
    name: The Tent
    description: Striped canvas.
    exits: {south: green}
  vault:
    name: The Vault
    description: Bare stone.
    exits: {west: {to: green, door: gate}}
  pit:
    name: The Pit
    description: Its sides are too steep to climb.
    exits:
      north: {to: tent, when: [{state: ladder_down}], otherwise: There is no ladder.}

doors:
  gate: {name: gate, state: locked, key: key}

items:
  key: {name: tin key, in: green}
  pebble: {name: pebble, in: green}
  bag: {name: bag, in: green, container: {state: open}}
  box: {name: box, in: green, container: {state: open}}
  bun: {name: bun, in: green, edible: true, respawn: 1m}
  gem: {name: gem, in: vault, value: 8}
  fang: {name: fang, in: rat}
  sword: {name: sword, value: 10, damage: 1d6}
  ribbon: {name: ribbon, value: 2}

npcs:
  pedlar:
    name: pedlar
    in: green
    shop: {sells: [sword, ribbon]}
  rat: {name: rat, in: tent, hp: 6, damage: 1d2, respawn: 2m}
  goose: {name: goose, in: green, wanders: {every: 10s, rooms: [green, tent]}}

quests:
  rescue: {name: The Rescue, description: Lower the ladder.}

interactions:
  lower_ladder:
    in: tent
    commands: [lower ladder]
    when: [{not: {state: ladder_down}}]
    do:
      - set_state: ladder_down
      - quest: {id: rescue, is: active}
      - fact: {op: add, id: ladder, text: The player lowered the ladder.}
      - tell: The ladder drops into the pit.
