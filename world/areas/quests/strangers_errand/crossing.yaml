# Over the beck, by the bridge or the ford.
interactions:
  pay_toll:
    in: toll_bridge
    means: pay Rudge the toll of five coins
    commands: [pay toll, pay, give 5 coins to rudge]
    when: [{not: {flag: bridge_passed}}, {coins: 5}]
    otherwise: The toll is five coins, and is paid only once. Those who cannot pay might look at his men.
    do:
      - coins: -5
      - set: bridge_passed
      - tell: Rudge counts it twice, astonished, and raises the pole. "Let this one by, lads!" The way north is open.
      - attitude: {npc: rudge, by: 1}
  look_at_men:
    in: toll_bridge
    means: look closely at the men on the rocks
    commands: [look at men, look at his men]
    do:
      - set: saw_scarecrows
      - tell: >-
          They are wonderfully disciplined. One has a robin on him. The nearest has a turnip for a face, and now that
          you look, so have the rest: they are scarecrows. You could call his bluff.
  call_bluff:
    in: toll_bridge
    means: tell Rudge that his men are scarecrows
    commands: [call bluff, call his bluff]
    when: [{flag: saw_scarecrows}, {not: {flag: bridge_passed}}]
    do:
      - set: bridge_passed
      - tell: >-
          You mention, quietly, that Black Jake is sprouting. Rudge goes red to the tips of his moustache and raises the
          pole. "You won't say anything in town?" The way north is open.
      - xp: 20
  rope_the_ford:
    in: ford
    means: swing across the beck on the rope
    commands: [throw rope over branch, swing across, use rope]
    when: [{holding: rope}]
    otherwise: You have no rope. Pask sells them, on Wick Street.
    do:
      - set: ford_crossed
      - tell: >-
          The rope goes over at the third throw. You swing across with your feet up, and from this side you can see
          which boulders are safe.
      - goto: high_pasture
  jump_the_ford:
    in: ford
    means: jump across the beck on the boulders
    commands: [jump across, jump across boulders, jump]
    do:
      - check:
          stat: agility
          difficulty: 11
          skill: climbing
          success:
            - set: ford_crossed
            - tell: You go over too fast to fall off any one of them.
            - goto: high_pasture
          failure:
            - tell: The third boulder has other ideas. The beck returns you to the bank that you started from.
            - damage: 1d3

obstacles:
  past_the_toll:
    in: toll_bridge
    means: get past Rudge without paying
    difficulty: 11
    helps: flattery, company, food, an offer to join his gang, a bold bluff
    when: [{not: {flag: bridge_passed}}]
    success:
      - set: bridge_passed
      - tell: Rudge finds that he has raised the pole. "Hold your fire, lads!" The way north is open.
    failure:
      - tell: >-
          "Ha!" says Rudge, and is so pleased to have foiled somebody that he lets slip, "And don't look at my men!"
