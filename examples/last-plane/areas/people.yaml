# The narrator always sees a persona, so no persona knows the answer. Secrets are in topics, behind `when`.
# Where two topics share a word, the first that is open answers, so the later stage of the story comes first.
npcs:
  noor:
    name: Noor
    aliases: [pilot, haddad]
    pronoun: she
    in: skiway
    presence: Noor, the pilot, is walking round the plane and kicking its skis.
    description: Eleven seasons on the ice, and she has never left anyone behind. It is making her short-tempered.
    persona: >-
      Noor Haddad, the pilot. Laconic, loyal, and allergic to paperwork. She landed twenty minutes ago, cannot leave the
      engines, and knows only what came over the radio. She likes to hear the player think aloud, and asks what the proof is.
    greeting: >-
      "Twenty-five years she walks that rope, and she falls off it on the last night? I don't like it, and I can't leave
      the engines. Take the CAMERA, talk to all three of them, and look at where it happened. Then we'll do the MANIFEST."
    topics:
      camera, thermal, scan: '"Point it at anything. SCAN this, SCAN that. People can keep their faces straight, but not their temperatures."'
      manifest, sign, leaving, plane: '"Whatever number you sign for, I fly. Then nobody comes back until November. So be right."'
      varga, ines, doctor:
        when: [{flag: convinced}]
        text: '"I saw her cross the yard. Best ghost I ever met. Now give me a number."'
      varga, doctor, ines:
        when: [{flag: found_varga}]
        text: '"Alive. Toast." Noor shuts her eyes. "I can''t kidnap her. Is it safe, what she''s doing? Check. Then check again."'
      varga, ines, accident: '"I brought her mail for eleven years. She never once asked me what was going on in the world."'
      crew, rooke, mabel, teo, suspects: >-
        "Rooke's in the office, Mabel's in the mess, Teo's with his generator. If you catch one of them out, ACCUSE them.
        But have a reason. It's a long flight to sit next to someone."
      cold, warmth, parka: '"There''s a parka in the porch. Wear it. And go indoors between errands, or you''ll be freight."'

  rooke:
    name: Rooke
    aliases: [halvard, leader]
    pronoun: he
    in: office
    presence: Rooke, the station leader, sits very straight behind the desk.
    description: >-
      Sixty, grey and pressed, with a tie on. He does not get up. Under the desk he is in his socks, and one trouser leg,
      the left, has been taken up a little more than the other.
    also:
      - text: An old break of the thigh, you would say, set a long way from a hospital. That leg is a good inch short.
        when: [{origin: medic}]
    persona: >-
      Halvard Rooke, the station leader, four months from his pension. Formal, dry and never rude. He speaks in complete
      sentences, dislikes saying anything that is not literally true, and would like the manifest signed promptly.
    greeting: '"You will have questions. I should be obliged if they were short."'
    topics:
      winter, order, closure, permission, depot, stay, staying:
        when: [{flag: teo_offered}, {flag: convinced}]
        text: >-
          "Two people, a tractor and honest figures. That is not a suicide, it is a station." He takes down the closure
          order and writes across it. "On my own responsibility. There goes the cottage. You may sign for two, if you
          think it right. I have shown that I am no judge."
        do:
          - set: winter_ordered
          - fact: {op: add, id: order, text: "Rooke has allowed Varga and Teo to winter, if the player signs for two passengers."}
      fuel, tank, reserve, gauge, mabel, tomatoes:
        when: [{flag: convinced}]
        text: '"Tomatoes," says Rooke. "I shall put it down as a life sciences programme."'
      fuel, tank, reserve, gauge, twine:
        when: [{flag: tank_empty}]
        text: >-
          He goes the colour of the wall. "I read that gauge myself. I would have flown away and left her with it." Then,
          "She will say it is a trick to get her out. Find who took it, and how much. She believes figures."
      varga, doctor, ines, accident, search, report:
        when: [{flag: rooke_confessed}]
        text: >-
          "She and Pavel pulled me out of a crevasse. In twenty-five years she never mentioned it, and last week she
          mentioned it. I called off the search because I would not lose a real person looking for an imaginary one."
      hatch, code, number, keypad, vault, old station, crank, pipe:
        when: [{flag: rooke_confessed}]
        text: '"The hatch is in the vault, down from the yard. As to the code, I gave my word. But she has only ever cared about one kind of number, and she writes everything down."'
      varga, ines, doctor, accident: '"Dr Varga left this building at three. She has not returned to it. I do not expect her to."'
      search, report, blizzard: '"I stopped the search after forty minutes. I was satisfied that it would find nothing."'
      morning, alibi, outside, today, night: '"I have had a great deal to do at this desk."'
      rope, tether:
        when: [{flag: rope_cut}]
        text: '"Cut? That is a serious thing to say. If you mean to accuse someone, you will need more than a rope."'
      boots, heel, cork, leg, crevasse: '"My footwear and my legs are my own affair. If you wish to accuse me of something, the word is available."'
      closure, order, station, winter: '"A satellite will do the work, slightly worse. I wrote eleven letters. Nobody stays without a second person and a year''s fuel."'
      hatch, vault, old station, crank, code, keypad, pipe: '"The old station is unsafe, and I have forbidden the staff to enter it."'
      fuel, reserve, tank: '"Nine thousand litres, under the snow. It has never been needed."'
      crew, mabel, teo: '"Mrs Okafor has kept us sane, I do not know how. Mr Lind is taking this harder than I had foreseen."'

  mabel:
    name: Mabel
    aliases: [cook, okafor]
    pronoun: she
    in: mess
    presence: Mabel, the cook, is wrapping cups in newspaper.
    description: Broad, quick and red-eyed, in an apron and carpet slippers. There is something dark under her fingernails, like earth.
    persona: >-
      Mabel Okafor, cook for nine winters. Warm, bossy and talkative, she calls everyone "my love" and treats all trouble
      with food. She was very fond of Ines Varga. She sells cocoa for chocolate bars, the only money that the station respects.
    greeting: '"Sit down, my love, you''re blue. Soup''s free. If you want to BUY COCOA to take out, it''s one chocolate bar."'
    shop: {sells: [cocoa], buys: false}
    topics:
      soup, loft, greenhouse, fuel, tank, twine, catalogue, tomato, basil, dresser, ceiling, reserve, gauge, fingernails:
        when: [{flag: mabel_confessed}]
        text: '"It''s all in the seed catalogue, up the ladder. Take it to her. Tell her I''m sorry, and then tell her I''ll kill her."'
      varga, ines, doctor, alive:
        when: [{flag: mabel_confessed}]
        text: '"Alive, and no thanks to me. She''s going to eat something, if I have to sit on her."'
      varga, doctor, ines, alive:
        when: [{flag: found_varga}]
        text: '"Alive!" She sits down on a box of cups. "The wicked old woman. But what''s she going to do for heat?" And then, oddly, she stops talking.'
      fuel, tank, reserve, gauge, twine:
        when: [{flag: tank_empty}]
        text: '"Fuel''s Teo''s department," she says, and wraps a cup that is already wrapped.'
      varga, ines, doctor, accident: >-
        "She had seconds last night. She never has seconds. And she kissed me on the top of the head, and I thought, that's
        nice, she's coming round to going home."
      morning, alibi, outside, today, night: '"I put the slops out first thing, and that''s all. I heard the porch door go again an hour ago, but I had my back to it."'
      stores, food, tins: '"I''m nearly three hundred tins short, and only me and the leader have keys. I suppose I can''t count."'
      soup, tomatoes, tomato, basil: '"Tinned, my love. We''ve had no fresh since November. It''s all in the seasoning."'
      rooke, leader, crevasse, photograph, leg: '"Forty minutes he gave her. And she got him out of that crevasse, the first year, with his leg in three bits."'
      teo, mechanic: '"Poor lamb. He rigged that rope. And he dropped a battery on his foot yesterday, so it''s not his week."'
      boots, laces, heel, cork: '"I don''t look at boots, so long as they stay in the porch. We all mend them with whatever we''ve got by us."'
      nails, fingernails, hands, earth, dirt, soil: She puts her hands in her apron. "Gravy browning, my love."
      loft, dresser, ceiling: '"Shut for years. Have some more soup."'
      rope, tether:
        when: [{flag: rope_cut}]
        text: '"Cut! Well, don''t look at my knives, they were packed on Sunday."'

  teo:
    name: Teo
    aliases: [mechanic, lind]
    pronoun: he
    in: generator_room
    presence: Teo, the mechanic, is cleaning a spanner that is already clean.
    description: Twenty-six, enormous, and unslept. When he moves he limps badly, keeping his weight off his right foot.
    also:
      - text: That limp is a day old at most. A broken toe, and nothing that a cobbler would be asked to help with.
        when: [{origin: medic}]
    persona: >-
      Teo Lind, the mechanic, in his second year. Shy, literal and truthful, he speaks in short bursts and is easier with
      engines than people. He rigged the hand line himself. He loves this place, and has nothing much to go home to.
    greeting: '"If it''s about the ROPE, it was me. I mean I rigged it. I checked it on Tuesday."'
    topics:
      depot, winter, stay, staying, fuel, tank, reserve, map, tractor:
        when: [{flag: convinced}]
        text: >-
          "There's forty drums at Depot Nine. Three trips with the tractor, before the dark. She can't do it alone, but I
          could stay." He has clearly been holding this in. "I'd like to. I asked her, and she said I was an idiot and
          what size socks. But Rooke would have to order the WINTER."
        do:
          - set: teo_offered
          - fact: {op: add, id: depot, text: "Teo has offered to winter with Varga, on fuel from Depot Nine, if Rooke orders it."}
      fuel, tank, reserve, gauge, twine:
        when: [{flag: tank_empty}]
        text: >-
          "Empty? I never touch the reserve. Mine's all chalked up, you can check." He frowns. "That much is six litres a
          day for four years. That's not an engine. That's a little heater, left on. And I've only been here two."
      varga, doctor, ines, alive, rope:
        when: [{flag: found_varga}]
        text: He puts the spanner down very carefully. "So it held," he says. Then he has to go and look at the tractor for a while.
      rope, cut, tether:
        when: [{flag: rope_cut}]
        text: '"Cut and sealed? I never saw the end. Rooke wouldn''t let us past the yard." He breathes. "Then it didn''t break. Who''d cut it?"'
      rope, tether, line: '"Rooke says it parted. It''s rated for two tonnes, and she weighs about as much as a coat. It''s out east of the yard. I can''t look."'
      varga, ines, doctor, accident: '"She was teaching me clouds. Last month she had me service an old stove, for a museum. She said thank you twice."'
      morning, alibi, outside, today, night: '"Dragged the skiway at six. Since then I''ve been in here."'
      foot, limp, toe, boots, heel, cork: '"Dropped a battery on it. The toecap took most of it."'
      hatch, vault, old station, crank, code, keypad, pipe: >-
        "The first station's under the vault. Minus 54 down there, all year. Dr Varga sets the code. The crank ought to be
        in the socket, if nobody's walked off with it."
      fuel, reserve, tank: '"The reserve''s down in the old station. I''ve never had to touch it."'
      depot, map, tractor: '"An old fuel dump, from when they came overland. I''d have liked to drive out there, once."'
      mabel, soup, loft, dresser: He goes red. "I had a bad patch in July, and she was kind to me. I promised not to say how."
      rooke, leader: '"He''s always been fair. That''s why I don''t understand the forty minutes."'

  varga:
    name: Varga
    aliases: [ines, doctor, dr varga, observer]
    pronoun: she
    in: old_station
    personal: true
    presence: Dr Varga is here, small and upright, with a pencil behind her ear.
    description: Sixty-eight, in three cardigans. She looks at you as she would at a cloud, to see what kind you are.
    persona: >-
      Dr Ines Varga, weather observer, Hungarian, a widow. Exact, ironic and immovable. She has given her life to the
      station's unbroken weather record. Pleading and threats bore her. Only measurements change her mind.
    greeting: '"You may ask. One question at a time, and with units."'
    topics:
      winter, stay, staying, leave, leaving, home, plane, fuel, tank, depot:
        when: [{flag: convinced}]
        text: >-
          "I have been wrong once today, so I leave it to you. Sign for four and I will come, and not sulk. The boy has
          some idea about a DEPOT. I will not ask it of him, nor of Halvard. I only say that I heard it."
      catalogue, tally, figures, mabel, tomatoes, greenhouse, loft:
        when: [{holding: tally}, {not: {flag: convinced}}]
        text: She holds out her hand for the catalogue.
        do: &convince
          - move: {item: tally, to: nowhere}
          - set: convinced
          - tell: >-
              She adds up all four years, and gets the same answer. "I had two of those tomatoes every Sunday," she says.
              "I sat in that deckchair, the winter after Pavel. Waste heat! And I call myself a scientist." She turns off the
              stove. "I was willing to be dead, but not to be stupid. Come. I must go and be shouted at."
          - send: {npc: varga, to: mess}
          - goto: mess
          - tell: >-
              Mabel shouts, and then holds on to her. "Four seats, then," says Rooke, and returns to his desk. Teo has
              been standing in the doorway with his mouth open. Now he goes west to the map over his workbench, counting on his fingers.
          - fact: {op: update, id: varga, text: "Varga is alive, knows that the reserve is empty, and has come up to the mess. All the crew know."}
          - quest: {id: winter, is: done}
          - quest: {id: passengers, is: active}
      fuel, tank, reserve, gauge, twine, camera, empty:
        when: [{flag: tank_empty}]
        text: >-
          "Your camera says empty, and you want me on your plane. A gauge can be tied, yes, and a picture can be arranged.
          Fuel does not evaporate. Show me where it went, in figures, and I will believe you."
      fuel, tank, reserve, gauge: '"North, through the crawlway. I need five and a half thousand litres, and the gauge says nine."'
      pavel, husband, picture: '"He read the instruments on the morning of his stroke, and got them right. I have checked."'
      record, weather, log, why: >-
        "Every day since my husband put up the mast. With one gap it is two short records, and nobody can say if the world
        changed or only the instrument. In November they will find it whole, and be too ashamed to stop it."
      leaving, leave, home, plane, come, winter, stay: '"To a flat in Budapest, to look at weather through a window? No, thank you."'
      teo, rope, tether: '"He thinks it was his rope?" For the first time she looks her age. "I cut it so neatly. I thought that anyone would see."'
      rooke, halvard, leader: '"He lies so badly that he has to do it with the truth. It was unkind of me to ask him."'
      pills, heart, health: '"It may stop here or in Budapest. Here it would be noticed sooner."'

# A greeting has no `when`, so these take its place once the story has overtaken it.
interactions:
  talk_to_teo:
    in: generator_room
    means: talk to Teo
    commands: [talk to teo]
    when: [{flag: convinced}]
    do: [{tell: 'He has a thumb on the map. "It would work," he says. "Ask me about the DEPOT. I mean, if you want."'}]
  talk_to_noor:
    in: skiway
    means: talk to Noor
    commands: [talk to noor]
    when: [{flag: convinced}]
    do: [{tell: '"I hear we have a ghost to stay. SIGN THE MANIFEST when you know how many."'}]

verbs:
  accuse:
    commands: ["accuse {npc}", "confront {npc}", "accuse {npc} of {text}"]
    means: accuse someone of lying
    do: [{tell: "You have nothing to put to {npc} that would stand up. Find something that does not fit, first."}]

triggers:
  gave_tally:
    event: {give: {item: tally, to: varga}}
    do: *convince
  accuse_rooke:
    event: {verb: {id: accuse, npc: rooke}}
    when: [{flag: cold_boots}, {not: {flag: rooke_confessed}}]
    instead: true
    do:
      - set: rooke_confessed
      - move: {item: crank, to: player}
      - tell: >-
          You tell him about a cork heel, and snow colder than the sky. There is only one place at Corrigan that cold.
          Rooke squares the report with the edge of the desk. "I went down to say goodbye," he says. "It was
          self-indulgent. She is in the old station, under the vault, and she is perfectly well." He takes a steel crank
          from the drawer and gives it to you. "I promised not to tell anyone the code. She did not think to mention this."
      - fact: {op: add, id: rooke, text: Rooke has admitted that he helped Varga to hide in the old station under the vault.}
  accuse_mabel:
    event: {verb: {id: accuse, npc: mabel}}
    when: [{flag: tank_empty}, {not: {flag: mabel_confessed}}]
    instead: true
    do:
      - set: mabel_confessed
      - tell: >-
          You mention fresh tomatoes in February, and an empty tank, and who is depending on it. Mabel puts down the cup.
          "Nobody was ever going to use it," she whispers. "It was just sitting there, and they get so low in the dark. Oh,
          my love, I'd have killed her." She rolls the dresser aside. There is a ladder going up, and a smell of leaves.
          "I wrote it all down. Take it to her."
      - fact: {op: add, id: mabel, text: Mabel has admitted that she drained the reserve to heat a greenhouse in the loft.}
  early_mabel:
    event: {verb: {id: accuse, npc: mabel}}
    when: [{not: {flag: tank_empty}}, {any: [{flag: warm_loft}, {flag: rooke_confessed}]}]
    instead: true
    do:
      - tell: >-
          For a moment she looks terrified. "And what harm am I supposed to have done?" You cannot say. She is hiding
          something, but it is not Varga, and it will keep until you know what it has cost.
  wrong_mabel:
    event: {verb: {id: accuse, npc: mabel}}
    when: [{flag: cold_boots}, {not: {any: [{flag: tank_empty}, {flag: warm_loft}, {flag: rooke_confessed}]}}]
    instead: true
    do:
      - counter: {id: blunders, by: 1}
      - tell: For a moment she looks terrified. Then you get as far as the cork heel, and she looks merely offended. "My legs match, thank you."
  wrong_teo:
    event: {verb: {id: accuse, npc: teo}}
    when: [{any: [{flag: cold_boots}, {flag: tank_empty}]}]
    instead: true
    do:
      - counter: {id: blunders, by: 1}
      - tell: >-
          He hears you out, ready to believe it. "But mine are the boots with the dent," he says at last. "And I tie
          things with wire. Sorry."
  rooke_again:
    event: {verb: {id: accuse, npc: rooke}}
    when: [{flag: rooke_confessed}]
    instead: true
    do: [{tell: '"I have confessed to everything that I have done. It did not take long."'}]
  mabel_again:
    event: {verb: {id: accuse, npc: mabel}}
    when: [{flag: mabel_confessed}]
    instead: true
    do: [{tell: '"I know, my love. I know."'}]
  accuse_varga:
    event: {verb: {id: accuse, npc: varga}}
    instead: true
    do: [{tell: '"Of being alive? I admit it."'}]
