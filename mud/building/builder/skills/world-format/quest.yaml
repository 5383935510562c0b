# It joins a room `lane`, whose exits need `east: orchard`.
rooms:
  orchard:
    name: The Orchard
    description: >-
      Old trees stand knee-deep in grass, one of them hollow. The press house is north, and the lane is west.
    outdoors: true
    exits:
      west: lane
      north: {to: orchard_press, door: orchard_door}
    details:
      tree, trees, hollow: Something glints in the hollow one. You could reach into it.
  orchard_press:
    name: The Press House
    description: The air is thick with last year's cider. The door is south.
    exits:
      south: {to: orchard, door: orchard_door}

doors:
  orchard_door: {name: press house door, state: locked, key: orchard_key, personal: true}

items:
  orchard_key: {name: rusty key, personal: true}
  orchard_knife: {name: grafting knife, description: Its blade curves like a beak., in: orchard_press, personal: true}

npcs:
  orchard_keeper:
    name: Hob
    pronoun: he
    description: A stooped man with bark under his nails.
    in: orchard
    persona: Slow to speak, and fonder of trees than of people.
    greeting: '"I can''t graft without my knife."'
    topics:
      knife, graft:
        text: '"It is in the press house, and a jackdaw has had the key. They like a hollow."'
        do:
          - quest: {id: orchard_errand, is: active}
  orchard_rat: {name: cider rat, in: orchard_press, hp: 5, damage: 1d2, respawn: 10m}

quests:
  orchard_errand:
    name: The Grafting Knife
    description: Bring Hob his knife from the press house.
    xp: 30
    hints:
      - {text: The key fits the press house., when: [{flag: orchard_key_found}]}
      - Reach into the hollow tree.

interactions:
  orchard_reach:
    in: orchard
    means: reach into the hollow tree
    commands: [reach into hollow, reach into tree, search hollow]
    when: [{not: {flag: orchard_key_found}}]
    otherwise: There is only moss.
    do:
      - set: orchard_key_found
      - move: {item: orchard_key, to: player}
      - tell: Your fingers close on a rusty key.

triggers:
  orchard_reward:
    event: {give: {item: orchard_knife, to: orchard_keeper}}
    do:
      - tell: Hob tries the edge on his thumb, and nods.
      - quest: {id: orchard_errand, is: done}
      - coins: 8
