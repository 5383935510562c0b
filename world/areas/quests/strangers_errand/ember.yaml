# The Grandam's question, and the ending.
items:
  ember:
    name: glowing firepot
    aliases: [pot, ember]
    personal: true
    light: true
    description: >-
      The ember sits inside like a yolk. You can feel it through the clay, the handle and your sleeve. It belongs in the
      Hearth.

triggers:
  meet_grandam:
    event: {enter: old_fire}
    once: true
    do:
      - tell: >-
          Part of the fire lifts its head. "A visitor, with cold feet. Now, spark, here is my question. They tell me
          that the Hearth has never once gone out. So why have you come? Tell me the truth, or else give me something
          good to eat."
  feed_grandam_coal:
    event: {give: {item: cannel_coal, to: grandam}}
    do:
      - move: {item: cannel_coal, to: nowhere}
      - set: ember_granted
      - tell: >-
          She eats it in small bites, with her eyes shut. "That is not an answer, but it is very good. Take an ember,
          spark. I know why you came, in any case. Ask me about the others."
  feed_grandam_charcoal:
    event: {give: {item: heart_charcoal, to: grandam}}
    do:
      - move: {item: heart_charcoal, to: nowhere}
      - set: ember_granted
      - tell: >-
          "Oak," she says, crunching, "and made by somebody happy. One hardly ever gets that. Take an ember, spark, and
          ask me about the others."
      - xp: 20
  show_grandam_match:
    event: {give: {item: spent_match, to: grandam}}
    do: &truth_told
      - tell: >-
          So you tell her how the Hearth went out. The Grandam sighs, and the whole cave brightens. "There. Of course it
          did, spark. Fires do. It is the lighting again that is four hundred years old. Take an ember, and ask me about
          the others."
      - if:
          when: [{not: {flag: ember_granted}}]
          then: [{xp: 40}]
      - set: ember_granted
      - set: knows_truth
  say_it_went_out:
    event: {say: went out}
    when: [{in: old_fire}, {not: {flag: ember_granted}}]
    do: *truth_told
  say_match:
    event: {say: match}
    when: [{in: old_fire}, {not: {flag: ember_granted}}]
    do: *truth_told
  say_it_died:
    event: {say: died}
    when: [{in: old_fire}, {not: {flag: ember_granted}}]
    do: *truth_told
  unbolt_hatch:
    event: {enter: great_flue}
    once: true
    do:
      - set: flue_open
      - tell: >-
          You walk the whole warm mile, and draw the bolt of the hatch at the end of it. It will open from either side
          now.

interactions:
  tell_the_truth:
    in: old_fire
    means: tell the Grandam that the Hearth went out
    commands: [tell truth, show match to grandam]
    when: [{any: [{flag: knows_truth}, {flag: found_match}]}, {not: {flag: ember_granted}}]
    otherwise: >-
      "Only what you know, spark, and only once. If you are guessing, go and search the Warden's ashes. The flue is
      west."
    do: *truth_told
  take_ember:
    in: old_fire
    means: take an ember in the firepot
    commands: [take ember, fill firepot]
    when: [{flag: ember_granted}, {holding: firepot}]
    otherwise: >-
      "One ember each, spark, with my leave, and in the Warden's firepot."
    do:
      - move: {item: firepot, to: nowhere}
      - move: {item: ember, to: player}
      - set: ember_taken
      - fact: {op: add, id: ember, text: The Grandam let the player take an ember from the Old Fire.}
      - tell: >-
          She picks one out, as if from a box of sweets, and drops it in the firepot. "Go west, it is quicker. And tell
          that poor woman to go to bed."
  # Otherwise the Grandam would refuse to let a dropped ember be picked up.
  pick_up_ember:
    in: old_fire
    means: pick up the glowing firepot
    commands: [take ember]
    when: [{present: ember}]
    do:
      - move: {item: ember, to: player}
      - tell: You pick up the glowing firepot, by the handle.
  feed_the_hearth:
    in: hearth_hall
    means: put the ember into the Hearth
    commands: [put ember in hearth, give ember to warden, light hearth]
    when: [{holding: ember}]
    do:
      - move: {item: ember, to: nowhere}
      - tell: >-
          You tip the ember in. The busy yellow flames sink, and go out, and for one breath the Hall is dark. Then red
          spreads through the bowl from the bottom, and the heat goes through you and the wall behind you and away down
          every street. Far off, a whole town's cats turn over.
      - tell: >-
          The Warden lights a small new lamp from it, writes your name on the clay, and sets it on the ledge. "Your
          wick," she says. "You live here now." She gives you forty coins without counting them.
      - coins: 40
      - quest: {id: strangers_errand, is: done}
      - fact:
          op: add
          id: wick
          text: The player relit the Hearth from the Old Fire, and has a wick in the Hall like any native.
      - tell: (One thing is left, if you wish. You could "tell the town" what happened here, or "keep the secret".)
      - tell_room: >-
          {player} tips an ember into the Hearth, and the heat of it lifts your hair.
      - announce:
          in: market
          text: The icicle drops off the pump. Up in the Hall, {player} has been given a wick.
  tell_the_town:
    in: hearth_hall
    means: tell the town that the Hearth went out
    commands: [tell town]
    when: &last_choice [{quest: {id: strangers_errand, is: done}}, {not: {flag: secret_settled}}]
    do:
      - set: secret_settled
      - fact:
          op: add
          id: ending
          text: >-
            The player told the town that the Hearth had gone out. Everyone had known, and now they take turns to watch
            it.
      - tell: >-
          The Warden nods, and opens the doors herself. You say it from the step. There is a long silence in the market.
          "Well, we know that, my duck," says someone, "we didn't like to say." By evening there is a list on the door
          of who will sit up with the fire, and on which night, and the Warden's name is not on it until spring.
      - attitude: {npc: warden, by: 1}
  keep_the_secret:
    in: hearth_hall
    means: promise the Warden to keep her secret
    commands: [keep secret]
    when: *last_choice
    do:
      - set: secret_settled
      - fact: {op: add, id: ending, text: "The player kept the Warden's secret, and watched the fire while she slept."}
      - if:
          when: [{flag: knows_nineteen}]
          then:
            - tell: >-
                You tell her about the nineteen others. "Old Warden Hask?" she says. "He told me that he had never so
                much as blinked." And she laughs until she has to hold on to the rake.
      - tell: >-
          You say that it was a formality, and that you have forgotten it already. Then you take the rake out of her
          hands. She is asleep on the front bench before you have finished the first ring, and you keep the fire until
          she wakes.
      - attitude: {npc: warden, by: 2}

obstacles:
  win_an_ember:
    in: old_fire
    means: persuade the Grandam to give up an ember
    difficulty: 14
    helps: honesty, a true story of your own, anything good to burn; never a lie or a threat
    when: [{not: {flag: ember_granted}}]
    success:
      - set: ember_granted
      - tell: >-
          "That is not what I asked," says the Grandam, "but it is true, and I liked it. Take an ember."
    failure:
      - tell: >-
          "No, spark," she says comfortably. "Try the Warden's ashes. Or try coal."
