rooms:
  dock:
    name: Docking Ring
    description: Frost furs a handrail. A cable droops over a rack of ration bars.
    exits:
      north: {to: bridge, door: hatch}
      east: {to: lab, door: shutter}
  bridge:
    name: Command Deck
    description: Dead screens face the stars.
    exits:
      south: {to: dock, door: hatch}
  lab:
    name: Hydroponics
    description: Trays of brown seedlings.
    exits:
      west: {to: dock, door: shutter}
doors:
  hatch: {name: pressure hatch, state: locked, key: keycard}
  shutter: {name: steel shutter, state: open}
items:
  keycard: {name: blue keycard, in: dock}
  spanner: {name: torque spanner, in: dock, damage: 1d4}
  visor: {name: welding visor, in: dock, wearable: true}
  jacket: {name: thermal jacket, in: lab, wearable: true}
  scanner: {name: hand scanner, in: lab}
  locker: {name: crew locker, in: dock, fixed: true, container: {state: closed}}
npcs:
  ilse: {name: Ilse, aliases: [engineer], in: dock, topics: {reactor: '"It is cold."'}}
