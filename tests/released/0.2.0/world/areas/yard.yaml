rooms:
  yard: {name: The Yard, description: Cobbles., exits: {north: {to: shed, door: gate}}}
  shed: {name: The Shed, description: Cobwebs., exits: {south: {to: yard, door: gate}}}
doors:
  gate: {name: gate, state: locked, key: key}
items:
  key: {name: key, in: yard}
  pebble: {name: pebble, in: yard}
  bun: {name: bun, in: shed, edible: true, respawn: 24h}
  ribbon: {name: ribbon, value: 2}
npcs:
  pedlar: {name: pedlar, in: yard, shop: {sells: [ribbon]}}
quests:
  sweeping: {name: Spring Cleaning, description: Sweep the shed.}
interactions:
  sweep:
    in: shed
    commands: [sweep floor]
    do:
      - quest: {id: sweeping, is: active}
      - fact: {op: add, id: swept, text: The player swept the shed.}
      - tell: Dust flies.
