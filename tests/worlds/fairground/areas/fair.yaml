rooms:
  green:
    name: The Green
    description: Bunting sags over the grass. A ladder goes up. A gate leads north, and a stall stands to the east.
    outdoors: true
    exits: {north: pit, east: stall, up: tower, west: tent, south: {to: shed, door: shed_door}}
    details:
      bunting, flags: It has seen better summers.
      ladder: It is tied to the tower.
  tower: {name: The Tower, exits: {down: green}}
  tent: {name: The Tent, safe: true, exits: {east: green, north: lair}}
  stall: {name: The Stall, exits: {west: green}}
  pit: {name: The Pit, exits: {south: green}}
  lair: {name: The Lair, exits: {south: tent}}
  shed: {name: The Shed, exits: {north: {to: green, door: shed_door}}}

doors:
  shed_door: {name: shed door, state: locked, key: brass_key, reset: 5m}

items:
  apple: {name: red apple, in: green, count: 3, edible: true, heals: 5}
  brass_key: {name: brass key, in: green, reset: 10m}
  iron_key: {name: iron key, in: green}
  napkin: {name: napkin, in: green}
  bag: {name: canvas bag, in: green, container: {state: open}}
  box: {name: tin box, in: green, container: {state: closed}}
  ticket: {name: ticket, in: tower, personal: true}
  short_sword: {name: short sword, in: tower, damage: 1d4, value: 10}
  long_sword: {name: long sword, in: tower, damage: 2d6, value: 30}
  helmet: {name: helmet, in: tower, wearable: true, slot: head, armor: 2}
  hat: {name: straw hat, in: tower, wearable: true, slot: head, bonus: {charm: 1}}
  bell: {name: hand bell, in: tower}
  pie: {name: pork pie, value: 10, edible: true}
  tooth: {name: boar tooth, in: boar}

npcs:
  pedlar:
    name: Wren
    pronoun: she
    in: stall
    shop: {sells: [pie]}
    topics:
      weather: '"Rain by six."'
      boar:
        text: '"It fears the bell."'
        when: [{attitude: {npc: pedlar, at_least: friendly}}]
        otherwise: '"I hardly know you."'
  boar: {name: boar, in: pit, hp: 8, damage: 1, xp: 120, coins: 3, respawn: 5m}
  bear: {name: bear, in: lair, hp: 500, damage: 30, hostile: true, stats: {might: 30}}
  goose: {name: goose, in: pit, wanders: {every: 30s, rooms: [pit, green]}}
  crier: {name: crier, in: tent, schedule: {8: tent, 12: tower}}

quests:
  ring: {name: Ring In the Fair, description: Ring the bell., xp: 10, hints: [It is up the tower.]}

interactions:
  ring_bell:
    commands: [ring bell]
    when: [{holding: bell}]
    otherwise: You have no bell.
    do: [{quest: {id: ring, is: done}}, {start_timer: {name: echo, after: 10s}}, {tell: It clangs.}]
  buy_fortune:
    in: stall
    commands: [consult fortune]
    do: [{tell: The cards turn.}, {set: fated}, {coins: -100}]

triggers:
  climb: {event: {enter: tower}, once: true, do: [{quest: {id: ring, is: active}}]}
  echo: {event: {timer: echo}, do: [{tell: The echo comes back.}]}
  password: {event: {say: open sesame}, when: [{in: green}], do: [{door: {id: shed_door, state: open}}]}
  drip: {event: {every: {interval: 20s, in: shed}}, do: [{tell: The roof drips.}]}
