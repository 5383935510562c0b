quests:
  smoke_and_water:
    name: Smoke and Water
    description: Corm the charcoal burner has written a poem to Sedge, who lives on an island in the mere.
    xp: 70
    journal:
      - text: Heron Holm lies off the jetty, west of the town beyond the weir.
      - text: Sedge has read the poem, and has tied a knot by way of an answer.
        when: [{flag: poem_delivered}]
    hints:
      - text: Give the knot to Corm, east of the Birch Wood. If it is lost, ask Sedge about the knot.
        when: [{flag: poem_delivered}]
      - text: Give the poem to Sedge, in the hut on Heron Holm. If it is lost, ask Corm about the poem.
        when: [{flag: mere_crossed}]
      - text: >-
          At the jetty, row the punt with the oar from the reed beds. Or ask Nib about the island, and follow the
          withies. Or swim.

items:
  poem:
    name: birch-bark poem
    aliases: [letter, verse, bark]
    personal: true
    description: A curl of bark, written on in charcoal. It is not sealed, and you could read it.
    text: |-
      O Sedge, I am a man of smoke, and you are one of water.
      (A woman, I mean.) I have not said the things I oughter.
      I watch my mound five nights on end, and never let it flame.
      I have been doing that six years. With you. It is the same.
  eelskin_knot:
    name: eelskin knot
    aliases: [answer, reply]
    personal: true
    description: Two loops, each through the other. The harder you pull, the better it holds. It is for Corm.
  heart_charcoal:
    name: stick of charcoal
    plural: sticks of charcoal
    personal: true
    description: Heart of oak, so well burnt that it rings. Any fire would think it a treat.

triggers:
  meet_corm:
    event: {enter: charcoal_camp}
    when: [{quest: {id: smoke_and_water, is: new}}]
    do:
      - quest: {id: smoke_and_water, is: active}
      - move: {item: poem, to: player}
      - tell: >-
          The charcoal burner pushes a poem into your hand before he can think better of it. "For Sedge, on Heron Holm,
          out in the mere. I'd take it there myself, but I am... here."
  deliver_poem:
    event: {give: {item: poem, to: sedge}}
    do:
      - move: {item: poem, to: nowhere}
      - move: {item: eelskin_knot, to: player}
      - set: poem_delivered
      - tell: >-
          Sedge reads it twice. "Oughter," she says. She puts it in the biscuit tin, takes a strip of eelskin, and ties
          a knot in it that takes some time. "Give him that."
      - attitude: {npc: sedge, by: 1}
  deliver_knot:
    event: {give: {item: eelskin_knot, to: corm}}
    do:
      - tell: >-
          Corm pulls at the knot, and it holds. He pulls harder. Slowly a great many teeth appear in the soot. "It's a
          yes," he says, "it's a..." and for once cannot think of anything that rhymes. He gives you twelve coins and
          the best stick of charcoal that he ever burnt.
      - coins: 12
      - move: {item: heart_charcoal, to: player}
      - attitude: {npc: corm, by: 2}
      - quest: {id: smoke_and_water, is: done}
      - fact: {op: add, id: courtship, text: "The player carried Corm's poem to Sedge, and she said yes."}

interactions:
  row_punt:
    in: jetty
    means: row the punt to the island with the oar
    commands: [row punt, row]
    when: [{holding: oar}]
    otherwise: The punt has no oar. Somebody dropped it in the reeds, south of the towpath.
    do:
      - set: mere_crossed
      - tell: >-
          You row across in a series of arcs. Looking down, you see a causeway just under the water, which will do for
          next time.
      - goto: heron_holm
  follow_withies:
    in: jetty
    means: wade to the island along the withies
    commands: [follow withies, wade]
    when: [{flag: knows_causeway}]
    otherwise: >-
      On the left of them, or the right? With rags, or without? Ask Nib, who plays around the market, about the island.
    do:
      - set: mere_crossed
      - tell: Rags on your left. There is stone under your feet the whole way, and the water never tops your boots.
      - goto: heron_holm
  swim_mere:
    in: jetty
    means: swim across the mere to the island
    commands: [swim, swim across]
    do:
      - check:
          stat: might
          difficulty: 14
          skill: swimming
          success:
            - set: mere_crossed
            - teach: swimming
            - tell: Halfway over you bark your knee on a causeway, and walk the rest.
            - goto: heron_holm
          failure:
            - tell: After twenty yards your arms belong to someone else. You get back to the jetty, just.
            - damage: 1d4

obstacles:
  across_the_mere:
    in: jetty
    means: get across the mere to the island
    difficulty: 12
    helps: anything to paddle or pole the punt with, a sail, sounding the shallows with a stick, hailing Sedge
    when: [{not: {flag: mere_crossed}}]
    success:
      - set: mere_crossed
      - tell: You reach the island, and see on the way where a causeway runs under the water.
      - goto: heron_holm
    failure:
      - tell: The mere brings you gently back to the jetty, a good deal wetter. An oar would help.
      - damage: 1
