quests:
  missing:
    name: One Short
    description: Find out what became of Dr Varga.
    journal:
      - {text: "Her tether was cut and sealed indoors, before the storm.", when: [{flag: rope_cut}]}
      - {text: Something is burning under the instrument field., when: [{flag: warm_pipe}]}
      - {text: The boots with the cork heel have been somewhere colder than outdoors., when: [{flag: cold_boots}]}
      - {text: "She set the hatch to \"the first day that they say there will not be\".", when: [{flag: read_notebook}]}
      - {text: The weather log gives the 20th of February as day 9416., when: [{flag: read_log}]}
      - {text: Rooke hid her in the old station under the vault., when: [{flag: rooke_confessed}]}
    hints:
      - {text: Go east from the gallery., when: [{flag: found_door}]}
      - {text: "Below the hatch, one door must be warmer than the rest. SCAN DOORS.", when: [{flag: hatch_open}]}
      - {text: "Take the crank to the vault, and OPEN HATCH.", when: [{flag: unbolted}, {flag: rooke_confessed}]}
      - text: >-
          The log numbers the days, and the order in the office says which is to be the last. TYPE the number of the day
          after that, in the vault. Scanning the keypad will check your digits.
        when: [{flag: rooke_confessed}, {flag: read_notebook}, {flag: read_log}]
      - {text: "Days have numbers here. READ the LOG, east of the yard.", when: [{flag: rooke_confessed}, {flag: read_notebook}]}
      - {text: "Varga chose the code. READ the NOTEBOOK in her cabin.", when: [{flag: rooke_confessed}]}
      - text: Who needs an inch of cork under the left heel? EXAMINE each of the three, and the photograph in the mess. Then ACCUSE one.
        when: [{flag: cold_boots}]
      - {text: "Somebody indoors knows more than they say. Everyone leaves their boots in the porch. SCAN them.", when: [{flag: rope_cut}]}
      - text: Wear the parka from the porch, north of the yard. Then go east from the yard, and EXAMINE the ROPE.
        when: [{flag: equipped}]
      - TALK TO NOOR, and TAKE the CAMERA.
  winter:
    name: Nine Thousand Litres
    description: Varga means to stay. Find out whether she would live.
    journal:
      - {text: "The tank is all but empty. She will want to know where the fuel went, in figures.", when: [{flag: tank_empty}]}
      - {text: The gauge was tied at FULL with green twine., when: [{flag: saw_twine}]}
      - {text: Mabel burned it to grow tomatoes., when: [{flag: mabel_confessed}]}
    hints:
      - {text: "Take the catalogue down to Varga, and SHOW it to her.", when: [{holding: tally}]}
      - {text: "The figures are in the seed catalogue, which Mabel kept up the ladder from the mess.", when: [{flag: mabel_confessed}]}
      - text: You have seen green twine in the porch, and you know whose the other two pairs are. Look at the soup, too. Then ACCUSE someone.
        when: [{flag: saw_twine}]
      - {text: Why does it still say FULL? EXAMINE the GAUGE., when: [{flag: tank_empty}]}
      - Go north from Varga's room, and SCAN the TANK.
  passengers:
    name: The Manifest
    description: Decide how many are leaving, and sign for them at the plane.
    journal:
      - {text: "Teo would stay with her, on fuel from Depot Nine.", when: [{flag: teo_offered}]}
      - {text: Rooke will answer for it., when: [{flag: winter_ordered}]}
    hints:
      - {text: "At the plane, SIGN FOR FOUR to bring them all home, or SIGN FOR TWO to let the station live.", when: [{flag: winter_ordered}]}
      - {text: "ASK ROOKE ABOUT WINTER, or go to the plane and SIGN FOR FOUR.", when: [{flag: teo_offered}]}
      - You can SIGN FOR FOUR at the plane now. If you would like another choice, ASK TEO ABOUT THE DEPOT.

interactions:
  consider_manifest:
    in: skiway
    means: pick up the pen to sign the manifest
    commands: [sign manifest, sign, enter plane, board plane, get in plane, get on plane]
    do:
      - if:
          when: [{flag: convinced}]
          then:
            - set: asked_how_many
            - tell: '"How many?" says Noor. SIGN FOR FOUR takes everyone home.'
            - if:
                when: [{flag: winter_ordered}]
                then: [{tell: SIGN FOR TWO leaves Varga and Teo to their winter.}]
          else:
            - if:
                when: [{flag: tank_empty}]
                then: [{tell: You think of that tank. Noor looks at your face and takes the pen away. "Go and get her."}]
                else:
                  - set: warned
                  - tell: '"Three, is it?" says Noor. "Once we''re up, that''s that." If you are sure, SIGN FOR THREE. It ends the story.'
  sign_for_three:
    in: skiway
    means: sign for three passengers and fly away
    commands: [sign for three, sign for 3]
    when: [{flag: warned}, {not: {flag: tank_empty}}]
    otherwise: Noor puts her thumb over the box. "Count again. SIGN THE MANIFEST when you have."
    do:
      - if:
          when: [{flag: found_varga}]
          then:
            - tell: You keep her secret. As the plane climbs, you look back at a thread of warm air over the instrument field.
          else:
            - tell: Nobody speaks as the plane climbs. Teo weeps, Mabel holds his hand, and Rooke looks back for longer than anyone.
      - end:
          title: Three Passengers
          text: >-
            In November a party lands to salvage the mast, and finds the weather log written up for twenty-three days after
            the station closed. The pencil is steady to the end. The last entry reads, "Minus 61, clear. Stove out. Gauge
            still says full. Somebody should look into that."
  sign_for_four:
    in: skiway
    means: sign for four passengers and fly away
    commands: [sign for four, sign for 4]
    when: [{flag: convinced}]
    otherwise: '"I count three," says Noor. "Bring me a fourth on her own two feet, and I''ll be delighted."'
    do: &four
      - tell: Varga takes the last reading herself, rules a line under it, and climbs aboard with a tomato plant on her knees.
      - &verdict
        if:
          when: [{counter: {id: blunders, at_most: 0}}, {not: {flag: was_rescued}}]
          then: [{tell: '"Nobody wronged and nothing frostbitten," says Noor. "You can come again, {player}."'}]
          else:
            - if:
                when: [{flag: was_rescued}]
                then: [{tell: '"Not tidy, {player}," says Noor. "You had to be thawed. But you got there."'}]
                else: [{tell: '"Not tidy, {player}," says Noor. "You accused the wrong person. But you got there."'}]
      - quest: {id: passengers, is: done}
      - end:
          title: Four Passengers
          text: >-
            The record stops at day 9417, and everybody lives. Rooke gets his cottage. Teo finds work on the ferries, and
            does not talk about the ice. Varga does not forgive you, exactly, but each February there is a postcard from
            Budapest with nothing on it but the temperature, the wind and a number. She has started again from 1.
  sign_for_two:
    in: skiway
    means: sign for two passengers and fly away
    commands: [sign for two, sign for 2]
    when: [{flag: winter_ordered}]
    otherwise: '"Two? Nobody stays without fuel, company and the leader''s order," says Noor.'
    do: &two
      - tell: Mabel leaves four pages on the care of tomatoes. Below you, as the plane turns, a tractor is already crawling toward Depot Nine.
      - *verdict
      - quest: {id: passengers, is: done}
      - end:
          title: The Unbroken Record
          text: >-
            It costs Rooke his pension and Teo the tips of two fingers. But every morning the radio gives the weather at
            Corrigan, and by midwinter so many people are listening that the Institute discovers it never meant to close.
            Varga's heart stops in October, in the deckchair, a week after the sun has stopped setting. The log has a line for
            that day, and for the next. It is in a large, careful hand, and he has got the clouds right.
  answer_four:
    in: skiway
    commands: [four, "4"]
    secret: true
    when: [{flag: asked_how_many}]
    do: *four
  answer_two:
    in: skiway
    commands: [two, "2"]
    secret: true
    when: [{flag: asked_how_many}, {flag: winter_ordered}]
    do: *two

lore:
  corrigan:
    keys: [Corrigan, Institute, closure, closing]
    text: >-
      Corrigan Station stands at 80 degrees south, 3,400 metres up. It once wintered sixteen. The Institute is closing it to
      save money. From late February until November it is too cold for a plane to land.
  first_station:
    keys: [old station, first station, vault, buried]
    text: The first station was built on the surface, and was abandoned to the drifting snow after five years. It now lies under the core vault.
  the_record:
    keys: [record, weather log, Pavel, observation]
    text: >-
      The weather has been read by hand at Corrigan every day since it opened, the longest such record on the plateau. Pavel
      Varga began it, and died at the station of a stroke three winters ago. His widow has not taken leave since.
  chocolate:
    keys: [chocolate, money, cocoa]
    text: Money is no use at Corrigan. Debts, bets and favours are settled in chocolate bars, and some bars have circulated for years.
  the_deckchair:
    keys: [greenhouse, tomatoes, deckchair, loft]
    when: [{flag: mabel_confessed}]
    known_to: [mabel]
    text: Mabel began the greenhouse after a winter in which a young physicist stopped speaking. Nobody has stopped speaking since.
