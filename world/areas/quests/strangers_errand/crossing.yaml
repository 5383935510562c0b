# Over the beck, by the bridge or the ford.
interactions:
  pay_toll:
    in: toll_bridge
    means: pay Rudge the toll of five coins
    commands:
      [pay, pay toll, pay rudge, pay rudge toll, pay toll to rudge, pay 5 coins, pay five coins, give 5 coins to rudge,
       give rudge 5 coins, give coins to rudge, give rudge five coins, give five coins to rudge, give rudge coins,
       give money to rudge]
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
    commands: [look at men, examine men, look at his men, watch men, look closely at men, study men]
    do:
      - set: saw_scarecrows
      - tell: >-
          They are wonderfully disciplined. One has a robin on him. The nearest has a turnip for a face, and now that
          you look, so have the rest: they are scarecrows. You could call his bluff.
  call_bluff:
    in: toll_bridge
    means: tell Rudge that you can see his men are scarecrows
    commands:
      [call bluff, call his bluff, call rudge's bluff, expose rudge, accuse rudge, tell rudge about scarecrows,
       say scarecrows, say they are scarecrows, bluff, bluff rudge, expose scarecrows, laugh at rudge]
    when: [{flag: saw_scarecrows}, {not: {flag: bridge_passed}}]
    do:
      - set: bridge_passed
      - tell: >-
          You mention, quietly, that Black Jake is sprouting. Rudge goes red to the tips of his moustache and raises the
          pole. "You won't say anything in town?" The way north is open.
      - xp: 20
  rope_the_ford:
    in: ford
    means: throw a rope over the rowan branch and swing across the beck
    commands:
      [throw rope, throw rope over branch, throw rope at branch, tie rope, tie rope to branch, tie rope to rowan,
       use rope, use rope on branch, swing across, swing on rope, swing across on rope, toss rope over branch,
       lasso branch, cross with rope]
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
    means: jump across the beck on the icy boulders
    commands:
      [jump, jump across, jump boulders, jump across boulders, jump on boulders, cross, cross beck, cross ford,
       cross boulders, wade, wade across, ford beck, hop across, hop across boulders, leap across, step on boulders,
       cross river, cross stream]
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
    means: get past Captain Rudge and over the bridge without paying
    difficulty: 11
    helps: flattery, company, food, an offer to join his gang, a bold bluff
    when: [{not: {flag: bridge_passed}}]
    success:
      - set: bridge_passed
      - tell: Rudge finds that he has raised the pole. "Hold your fire, lads!" The way north is open.
    failure:
      - tell: >-
          "Ha!" says Rudge, and is so pleased to have foiled somebody that he lets slip, "And don't look at my men!"
