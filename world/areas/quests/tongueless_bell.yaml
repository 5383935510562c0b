# The sluice is better with two: together they drain the pool for everyone, and uncover the niche.
quests:
  tongueless_bell:
    name: The Tongueless Bell
    description: Someone has stolen the clapper of the town bell, and Sexton Thrupp wants it back.
    xp: 70
    journal:
      - text: The thief left flour on the belfry ladder.
      - text: Garrity the miller threw it in the pool under the weir, so that his baby could sleep.
        when: [{flag: miller_confessed}]
      - text: You have got the clapper out of the pool.
        when: [{flag: clapper_found}]
    hints:
      - text: Give the clapper to the sexton, up from the Ash Garden.
        when: [{flag: clapper_found}]
      - text: >-
          At the weir, turn the wheel with a friend, or lever the wheel with the iron bar, then go down. Or take the eel
          hook from the mill loft and fish in the pool.
        when: [{flag: miller_confessed}]
      - text: Ask the miller about the bell. The mill is west of the market, then north.

doors:
  # No exit names this door. It is the pool's state, which everyone shares and which puts itself back.
  sluice:
    name: sluice gate
    state: closed
    reset: 3m

items:
  great_agnes:
    name: Great Agnes
    aliases: [bell]
    in: belfry
    fixed: true
    description: Two tons of bronze. Round the lip runs I WAKE THE QUICK, and the rest is pigeon.
    also:
      - text: Inside, where the clapper should hang, is an empty hook.
        when: [{not: {quest: {id: tongueless_bell, is: done}}}]
  sluice_wheel:
    name: sluice wheel
    aliases: [handles, handle, spokes]
    in: weir
    fixed: true
    description: >-
      An iron wheel with a handle on each side, meant for two people to turn. One person might lever it a little way
      with a bar.
  clapper:
    name: bronze clapper
    aliases: [tongue]
    in: weir_bed
    personal: true
    description: As long as your arm, and worn bright on both cheeks. The sexton wants it.
  weirkeepers_gloves:
    name: pair of gauntlets
    plural: pairs of gauntlets
    aliases: [gloves]
    personal: true
    description: >-
      The old weir-keeper's, of oiled hide and brass. They make your hands feel like somebody else's, somebody stronger.
    wearable: true
    slot: hands
    armor: 1
    bonus: {might: 2}
    value: 24

triggers:
  meet_sexton:
    event: {enter: belfry}
    when: [{quest: {id: tongueless_bell, is: new}}]
    do:
      - quest: {id: tongueless_bell, is: active}
      - tell: >-
          "THEY'VE HAD HER TONGUE OUT!" roars the little old woman, pointing up into the bell. "FIFTEEN COINS FOR THE
          CLAPPER! AND THERE WAS FLOUR ON MY LADDER!"
  find_clapper:
    event: {take: clapper}
    do: [{set: clapper_found}]
  sluice_slips:
    event: {timer: sluice_slips}
    do:
      - unset: sluice_held
      - if:
          when: [{in: weir_bed}, {not: {door: {id: sluice, state: open}}}]
          then:
            - tell: >-
                The sluice drops with a boom. The river comes back all at once, and puts you out on the plank walk like
                a cat.
            - goto: weir
  return_clapper:
    event: {give: {item: clapper, to: sexton}}
    do:
      - move: {item: clapper, to: nowhere}
      - tell: >-
          She hangs it one-handed, spits on her palms and pulls. The pigeons leave in a body. When you can hear again
          she is counting fifteen coins into your hand.
      - if:
          when: [{flag: miller_confessed}]
          then:
            - tell: >-
                You explain about the baby. "GRAVY?" she says. But she takes off her shawl, and starts cutting it into a
                muffler for the small hours.
            - attitude: {npc: garrity, by: 2}
            - xp: 20
      - coins: 15
      - attitude: {npc: sexton, by: 1}
      - quest: {id: tongueless_bell, is: done}
      - fact: {op: add, id: bell, text: The player brought back the clapper of the town bell.}
      - announce:
          in: market
          text: >-
            Great Agnes speaks from the belfry, and the turnips tremble on the stalls. {player} has found her tongue.

interactions:
  turn_wheel_together:
    in: weir
    means: turn the sluice wheel with another player
    commands: [turn wheel, open sluice]
    when: [{players: 2}]
    otherwise: >-
      It has two handles, and will not turn for one person. Bring a friend, or lever the wheel with an iron bar.
    do:
      - door: {id: sluice, state: open}
      - tell: >-
          With one of you on each handle the wheel goes round like a song. The pool drains to its very stones, and will
          stay so for a few minutes. You can both go down.
      - tell_room: >-
          {player} takes one handle of the wheel and nods you to the other. The pool drains to its stones. You can go
          down.
  lever_wheel:
    in: weir
    means: lever the sluice wheel with the iron bar
    commands: [lever wheel, lever wheel with bar, turn wheel with bar]
    when: [{holding: iron_bar}]
    otherwise: You need an iron bar. Ask Dob about his, if you have lost it.
    do:
      - set: sluice_held
      - start_timer: {name: sluice_slips, after: 60s}
      - tell: >-
          You put the bar through the spokes and hang on it. The sluice lifts a few inches and the pool sinks to your
          waist. The wheel is already creeping back: you have about a minute to go down.
  fish_for_clapper:
    in: weir
    means: fish the clapper out with the eel hook
    commands: [fish for clapper, fish in pool, fish]
    when: [{holding: eel_hook}, {not: {flag: clapper_found}}]
    otherwise: There is one thing worth fishing for here, and it takes a long hook. There is one in the mill loft.
    do:
      - move: {item: clapper, to: player}
      - set: clapper_found
      - tell: You land a boot, some bagpipes, and at last, hand over hand, a bronze clapper.
  dive_for_clapper:
    in: weir
    means: dive into the pool for the clapper
    commands: [dive, dive in]
    when: [{not: {flag: clapper_found}}]
    do:
      - check:
          stat: might
          difficulty: 15
          skill: swimming
          success:
            - move: {item: clapper, to: player}
            - set: clapper_found
            - tell: The cold shuts on you like a door. You come up blue, with the clapper in your arms.
          failure:
            - tell: The weir turns you over a few times, like a customer with a cabbage, and puts you back.
            - damage: 1d4
  search_niche:
    in: weir_bed
    means: search the niche in the drained pool
    commands: [search niche]
    when: [{door: {id: sluice, state: open}}, {not: {flag: niche_searched}}]
    otherwise: >-
      The niche has one prize for each comer, and only when two people have turned the wheel and drained the pool right
      down.
    do:
      - set: niche_searched
      - move: {item: weirkeepers_gloves, to: player}
      - tell: The old weir-keepers kept their spares here, sealed in wax. You take a pair of gauntlets.
      - xp: 30

obstacles:
  raise_the_clapper:
    in: weir
    means: get the clapper up from the pool
    difficulty: 13
    helps: a rope, a noose or anything long; damming or turning the water; another pair of hands
    when: [{not: {flag: clapper_found}}]
    success:
      - move: {item: clapper, to: player}
      - set: clapper_found
      - tell: The clapper comes up streaming, and you have it.
    failure:
      - tell: It shifts, glints and settles again, and you are wet to the neck. The sluice wheel catches your eye.
      - damage: 1
