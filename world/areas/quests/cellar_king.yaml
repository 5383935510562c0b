quests:
  cellar_king:
    name: The King in the Cellar
    description: Bettany of the Banked Fire wants a very large rat out of her cellar.
    xp: 50
    journal:
      - text: The Rat King holds court in the vault east of the cellar.
      - text: His reign is over.
        when: [{flag: king_gone}]
    hints:
      - text: Go back up to Bettany in the inn.
        when: [{flag: king_gone}]
      - text: >-
          Go down from the inn, then east. Wield a weapon and attack the king, or buy cheese at the bakehouse and throw
          the cheese down the drain.

npcs:
  cellar_rat:
    name: cellar rat
    aliases: [courtier]
    in: inn_cellar
    count: 2
    pronoun: it
    description: A minor courtier. It would do to practise on.
    hp: 3
    damage: 1
    xp: 10
    respawn: 2m
  rat_king:
    name: the Rat King
    in: old_vault
    personal: true
    pronoun: he
    description: >-
      As big as a terrier, with a napkin ring jammed over one ear. His nose never stops working; he is a slave to
      cheese.
    persona: An enormous, spoilt rat. Cannot speak, but conveys a great deal by the way that he sits.
    greeting: He extends one paw, apparently to be kissed.
    hp: 9
    damage: 1d3
    xp: 25
    coins: 3

items:
  napkin_ring:
    name: silver napkin ring
    aliases: [crown]
    personal: true
    description: Lately a crown. It makes a fair bracelet, and lends a certain air.
    wearable: true
    slot: wrist
    bonus: {charm: 1}
    value: 12

triggers:
  meet_bettany:
    event: {enter: inn}
    when: [{quest: {id: cellar_king, is: new}}]
    do:
      - quest: {id: cellar_king, is: active}
      - tell: >-
          "You! Article!" The landlady points a ladle at you. "There's a rat in my cellar that thinks he's royalty. Ten
          coins to whoever gets him out. Ask me about the rat, if you want it spelled out."
  kill_rat_king:
    event: {defeat: rat_king}
    do:
      - set: king_gone
      - set: king_killed
      - move: {item: napkin_ring, to: player}
      - tell: The crown rolls across the floor to your feet, and you pick it up. Bettany will want to know.
  report_to_bettany:
    event: {enter: inn}
    when: [{flag: king_gone}, {quest: {id: cellar_king, is: active}}]
    do:
      - if:
          when: [{flag: king_killed}]
          then:
            - tell: >-
                Bettany sees the napkin ring. "Good," she says. "Good riddance." She counts out ten coins, and then
                polishes one tankard for a long time.
          else:
            - tell: >-
                "Gone? On his own feet? He'll like the river." Bettany counts out ten coins, and slams a pie down on top
                of them. "That's stale, so don't thank me." It is still hot.
            - create: {item: mutton_pie, to: player}
            - attitude: {npc: bettany, by: 1}
      - coins: 10
      - quest: {id: cellar_king, is: done}
      - fact: {op: add, id: rat_king, text: The player rid the inn's cellar of the Rat King.}

interactions:
  lure_rat_king:
    in: old_vault
    means: throw the cheese down the Rat King's drain
    commands: [throw cheese down drain, throw cheese, give cheese to king]
    when: [{holding: cheese}, {not: {flag: king_gone}}]
    otherwise: That takes a wedge of cheese, from the bakehouse, and a king to want it.
    do:
      - move: {item: cheese, to: nowhere}
      - send: {npc: rat_king, to: nowhere}
      - move: {item: napkin_ring, to: player}
      - set: king_gone
      - tell: >-
          The cheese bounds away down the drain. The King struggles with his dignity for almost a second. The flap
          knocks off his crown as he goes, and you pick it up. Bettany will want to know.
      - xp: 25

obstacles:
  depose_rat_king:
    in: old_vault
    means: make the Rat King leave the cellar
    difficulty: 11
    helps: food, loud noise, a cat's voice, ceremony and flattery, wrecking his throne
    when: [{not: {flag: king_gone}}]
    success:
      - send: {npc: rat_king, to: nowhere}
      - move: {item: napkin_ring, to: player}
      - set: king_gone
      - tell: The King abdicates by way of the drain, leaving you his crown. Bettany will want to know.
      - xp: 25
    failure:
      - tell: The King bites you, in the manner of one conferring an honour, and goes back to sniffing for cheese.
      - damage: 1d2
