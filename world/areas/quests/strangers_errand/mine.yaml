# The gate, the shaft and the Clinker.
triggers:
  meet_flint:
    event: {enter: lamp_room}
    once: true
    do:
      - set: met_flint
      - move: {item: miners_lamp, to: player}
      - tell: >-
          Flint looks you up and down, lights a lamp and hooks it on your finger. "Rule one. Now ask me about the shaft,
          the Clinker and the Grandam, in that order."
  reach_slag_hall:
    event: {enter: slag_hall}
    once: true
    do:
      - set: reached_slag_hall
      - tell: >-
          What you took for a heap of slag in the doorway opens two red cracks and looks at you. "NOT," it says,
          "TODAY." It stifles a yawn.
  break_clinker:
    event: {defeat: clinker}
    do:
      - set: clinker_passed
      - tell: >-
          The pieces lie ticking on the floor. Already they are creeping together, but it will take them a week. The way
          north is clear.

interactions:
  pry_mine_gate:
    in: mine_head
    means: pry the gate open with the iron bar
    commands: [pry gate, pry gate with bar]
    when: [{holding: iron_bar}, {door: {id: mine_gate, state: locked}}]
    do:
      - door: {id: mine_gate, state: open}
      - tell: The padlock holds magnificently. The hinges come away like biscuit.
  free_winch:
    in: shaft_head
    means: free the rusted winch with the iron bar
    commands: [free winch, free winch with bar, turn winch]
    when: [{holding: iron_bar}]
    otherwise: Fingers will not shift it. It needs an iron bar, such as Dob's; ask him about it if yours is lost.
    do:
      - set: shaft_rigged
      - tell: >-
          The pawl comes free with a clang that goes down the shaft and comes back. The cage will take you down now, and
          up again.
  rope_the_shaft:
    in: shaft_head
    means: climb down the shaft on the rope
    commands: [tie rope to beam, tie rope, use rope]
    when: [{holding: rope}]
    otherwise: You have no rope. Pask sells them, on Wick Street.
    do:
      - set: shaft_rigged
      - tell: >-
          You double the rope over the beam and let yourself down. At the bottom you find the lever that frees the cage,
          and pull your rope after you.
      - goto: shaft_foot
  climb_the_shaft:
    in: shaft_head
    means: climb down the broken ladder
    commands: [climb ladder, climb down ladder]
    when: [{not: {flag: shaft_rigged}}]
    do:
      - set: shaft_rigged
      - goto: shaft_foot
      - tell: There is a lever at the bottom that frees the cage, so you need never do that again.
      - check:
          stat: agility
          difficulty: 13
          skill: climbing
          success:
            - tell: You are not even grazed.
          failure:
            - tell: You did the last ten feet without the ladder, and are beginning to feel it.
            - damage: 1d6
  fill_bucket:
    in: sump
    means: fill the bucket with icy water
    commands: [fill bucket]
    when: [{any: [{holding: bucket}, {present: bucket}]}]
    do:
      - move: {item: bucket, to: nowhere}
      - move: {item: full_bucket, to: player}
      - tell: You haul up a bucket of water so cold that it clinks.
  quench_clinker:
    in: slag_hall
    means: throw the bucket of water over the Clinker
    commands: [throw water on clinker, throw water, pour water on clinker]
    when: [{holding: full_bucket}, {not: {flag: clinker_passed}}]
    otherwise: That takes a full bucket, from the sump west of the shaft, and something to throw it at.
    do:
      - move: {item: full_bucket, to: nowhere}
      - move: {item: bucket, to: player}
      - send: {npc: clinker, to: nowhere}
      - set: clinker_passed
      - tell: >-
          There is a bang, and a great deal of steam. When it clears the Clinker is one more pillar, with an expression
          of relief. The way north is clear.
      - xp: 60
  sing_to_clinker:
    in: slag_hall
    means: sing the miners' lullaby to the Clinker
    commands: [sing lullaby, sing]
    when: [{flag: knows_lullaby}, {not: {flag: clinker_passed}}]
    otherwise: It takes the miners' own lullaby, and a listener who is awake. Flint knows the words.
    do:
      - send: {npc: clinker, to: nowhere}
      - set: clinker_passed
      - tell: >-
          "Bank it low and bank it deep..." By the third line the red cracks have narrowed. By the fourth the Clinker
          has slid down the wall and is only a warm heap, snoring sparks. The way north is clear.
      - xp: 80

obstacles:
  down_the_shaft:
    in: shaft_head
    means: find a safe way down the shaft
    difficulty: 12
    skill: climbing
    helps: anything long, anything that would loosen or grease the rusted winch
    when: [{not: {flag: shaft_rigged}}]
    success:
      - set: shaft_rigged
      - tell: It works. You can go down the shaft, and get back up.
    failure:
      - tell: Something gives way, and you are left hanging by the elbows, thinking about rope.
      - damage: 1d3
  past_the_clinker:
    in: slag_hall
    means: get past the Clinker to the doorway
    difficulty: 14
    helps: anything cold or wet, anything soothing or dull, good manners, taking off your boots
    when: [{not: {flag: clinker_passed}}]
    success:
      - send: {npc: clinker, to: nowhere}
      - set: clinker_passed
      - tell: The Clinker thinks it over, and settles into a heap beside the door. The way north is clear.
      - xp: 60
    failure:
      - tell: >-
          "NOT TODAY." A hand like a hot shovel moves you back. It yawns again.
      - damage: 1d4
