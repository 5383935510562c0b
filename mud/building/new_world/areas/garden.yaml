# Add as many files as you like under areas/. Each may refer to the ids in any other.

rooms:
  garden:
    name: The Garden
    description: Nettles stand guard round a shed, to the north.
    outdoors: true
    exits:
      north: {to: shed, door: shed_door}
    details:
      nettles, weeds: They are in excellent health.
  shed:
    name: The Shed
    description: It smells of twine and last year's onions.
    exits:
      south: {to: garden, door: shed_door}

# Each player has their own copy of what is `personal`, so everyone gets to solve the puzzle.
doors:
  shed_door: {name: shed door, state: locked, key: shed_key, personal: true}

items:
  flowerpot:
    name: flowerpot
    aliases: [pot]
    description: It stands upside down, and not quite flat. You could lift it.
    in: garden
    fixed: true
  shed_key: {name: small key, personal: true} # With no `in`, it is nowhere until an effect brings it in.
  trowel: {name: trowel, description: Its handle is worn to one hand., in: shed, personal: true}

npcs:
  gardener:
    name: gardener
    pronoun: she
    description: She is patting her pockets for the third time.
    in: garden
    persona: Forgetful and unbothered. She talks to the plants as much as to people.
    greeting: '"You haven''t seen a key, have you?"'
    topics:
      key, shed, trowel:
        text: '"My trowel is in the shed. I put the key somewhere safe. Under something."'
        do:
          - quest: {id: fetch_trowel, is: active}

quests:
  fetch_trowel: {name: The Trowel, description: Bring the gardener her trowel from the shed., xp: 25}

# The parser knows the `commands`. The narrator goes by `means`, so any other wording works too.
interactions:
  lift_pot:
    in: garden
    means: look under the flowerpot
    commands: [lift flowerpot, look under flowerpot]
    when: [{not: {flag: found_key}}]
    otherwise: Only woodlice.
    do:
      - set: found_key
      - move: {item: shed_key, to: player}
      - tell: There is a small key under it, which you take.

triggers:
  return_trowel:
    event: {give: {item: trowel, to: gardener}}
    do:
      - tell: '"There you are," she says, to the trowel.'
      - quest: {id: fetch_trowel, is: done}
      - coins: 5
