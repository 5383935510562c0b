rooms:
  lobby:
    name: The Lobby
    description: A fan turns over a marble desk, a brass bell and a bowl of oranges.
    exits:
      north: {to: office, door: office_door}
      south: {to: alley, door: gate}
  office:
    name: The Back Office
    description: Blinds stripe a desk with neon.
    exits:
      south: {to: lobby, door: office_door}
  alley:
    name: The Alley
    description: Rain drums on the bins.
    exits:
      north: {to: lobby, door: gate}
doors:
  office_door: {name: office door, state: locked, key: passkey}
  gate: {name: service gate, state: open}
items:
  passkey: {name: passkey, in: lobby}
  fedora: {name: grey fedora, aliases: [hat], in: lobby, wearable: true}
  scarf: {name: silk scarf, in: alley, wearable: true}
  umbrella: {name: black umbrella, in: lobby}
  camera: {name: press camera, in: alley}
  revolver: {name: revolver, in: safe, damage: 1d8}
  ledger: {name: guest ledger, in: office}
  safe: {name: wall safe, in: office, fixed: true, container: {state: locked}}
  trunk: {name: steamer trunk, in: lobby, fixed: true, container: {state: closed}}
npcs:
  lomax: {name: Lomax, aliases: [clerk], in: lobby, topics: {singer: '"She checked out."'}}
