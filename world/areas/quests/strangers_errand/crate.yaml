# The first lesson, and the Warden's request.
items:
  iron_bar:
    name: iron bar
    aliases: [crowbar, prybar, lever]
    in: carriers_yard
    personal: true
    description: A yard of iron, flattened at one end for getting under things. It would do as a weapon, too.
    damage: 1d4
  nailed_crate:
    name: nailed crate
    aliases: [box, lid, nails, label, gap]
    in: carriers_yard
    personal: true
    fixed: true
    description: >-
      The lid is nailed down all round, but there is a gap at one corner that would take the end of an iron bar. It has
      a label.
    text: THE WARDEN, HEARTHWICK. PRIVATE. NOT URGENT. And then, underlined twice, PLEASE HURRY.
  open_crate:
    name: open crate
    aliases: [box, lid, nails, label, straw, splinters]
    personal: true
    fixed: true
    description: >-
      Straw, splinters and bent nails. Dob was right: it was mostly crate.
    container: {state: open}
  firepot:
    name: clay firepot
    aliases: [pot]
    personal: true
    description: >-
      A thick little pot with a pierced lid and a wire handle, made for carrying one live coal a long way. It is meant
      for the Warden, in the Hearth Hall.
  mine_key:
    name: mine key
    personal: true
    description: Black iron, as long as a spoon. It opens the gate at the mine head.
  spent_match:
    name: spent match
    plural: spent matches
    personal: true
    description: One match, burnt right down to where the fingers were. You might ask the Warden about it.

triggers:
  arrive:
    event: {enter: carriers_yard}
    once: true
    do:
      - quest: {id: strangers_errand, is: active}
      - tell: >-
          "End of the road, passenger," says Dob. "Do us a kindness and get the lid off that crate. It's my back.
          There's a bar there."
      - tell: >-
          (Short commands work: "examine crate", "take bar", "pry crate". Or say how you would do it, in your own words.
          To move on, type a direction, such as "north".)
  learn_to_save:
    event: {enter: town_gate}
    once: true
    do:
      - tell: >-
          (Type "/save" now to keep this moment, and "/load" whenever you want it back. "read notice" has more advice,
          and "hint" helps when you are stuck.)
  learn_to_talk:
    event: {enter: market}
    once: true
    do:
      - tell: >-
          (People here know things. Try "talk to" someone, or "ask" them "about" something. "map" shows where you have
          been, and "go to" takes you back there.)
  meet_warden:
    event: {enter: hearth_hall}
    when: [{not: {flag: errand_given}}]
    do:
      - if:
          when: [{holding: firepot}]
          then:
            - tell: >-
                The Warden sees what you are carrying, and for a moment looks as if she might fall down. "That is for
                me, I think. Will you give it here?"
          else:
            - tell: >-
                The Warden looks at your hands. "You came with the carrier? There should have been a crate. I should be
                glad of what is in it."
  deliver_firepot:
    event: {give: {item: firepot, to: warden}}
    do:
      - move: {item: firepot, to: player}
      - if:
          when: [{flag: errand_given}]
          then:
            - tell: She puts it back in your hands. "With an ember in it, please."
          else:
            - set: errand_given
            - move: {item: mine_key, to: player}
            - fact: {op: delete, id: arrival}
            - fact:
                op: add
                id: errand
                text: The Warden has sent the player to fetch an ember from the Old Fire, under the mine.
            - tell: >-
                She turns the pot over once, and hands it back. "You are a stranger. You know nobody. Good. There is a
                custom, a very small one, that a stranger fetches an ember from the Old Fire under the mine and adds it
                to the Hearth. It is a formality. You need not mention it to anyone."
            - tell: >-
                She gives you the mine key and eight coins. "Northwest from the market, and keep climbing. Do it, and
                you shall have your wick here, and a home." She goes back to raking the ashes, all but one patch.
            - coins: 8
            - xp: 20

interactions:
  pry_crate:
    in: carriers_yard
    means: pry the crate open with the iron bar
    commands: [pry crate, open crate, pry crate with bar]
    when: [{not: {flag: crate_open}}, {any: [{holding: iron_bar}, {present: iron_bar}]}]
    do:
      - set: crate_open
      - quest: {id: strangers_errand, is: active}
      - move: {item: iron_bar, to: player}
      - move: {item: nailed_crate, to: nowhere}
      - move: {item: open_crate, to: here}
      - move: {item: firepot, to: player}
      - tell: >-
          You work the iron bar under the lid and lean. The nails squeal and let go, and the crate is open. Deep in the
          straw is a small clay firepot, which you take.
      - tell: >-
          "That's for the Warden," says Dob. "North, and keep going till you're under the chimney. Hang on to the bar."
      - xp: 10
      - tell_room: >-
          {player} pries the lid off a crate, with a noise like a trodden goose.
  search_ashes:
    in: hearth_hall
    means: search the unraked ashes behind the Hearth
    commands: [search ashes]
    when: [{not: {flag: found_match}}]
    otherwise: There is nothing else in the ashes but ash.
    do:
      - set: found_match
      - move: {item: spent_match, to: player}
      - tell: >-
          In the patch that the rake always misses, your fingers find a spent match. It is an odd thing to find beside a
          fire that has never needed lighting. You might ask the Warden about the match.
