# The main quest. All of its state is the character's own, so any number can be at any stage of it.
quests:
  strangers_errand:
    name: The Stranger's Errand
    description: Something has come on the cart for the Warden of the Hearth, and so have you.
    xp: 200
    journal:
      - text: The carter wants his crate opened, and what is in it taken to the Warden.
        when: [{not: {flag: errand_given}}]
      - text: >-
          The Warden has asked you to fetch an ember from the Old Fire, at the bottom of the mine. She says that it is a
          formality.
        when: [{flag: errand_given}]
      - text: The Hearth went out last midwinter, and she lit it again with a match.
        when: [{flag: knows_truth}]
      - text: The Grandam has let you take an ember.
        when: [{flag: ember_taken}]
      - text: The Hearth is warm again, and you have your wick.
        when: [{quest: {id: strangers_errand, is: done}}]
    hints:
      - text: Put the ember in the Hearth. The flue west of the Old Fire comes up in the Hearth Hall.
        when: [{flag: ember_taken}]
      - text: Take an ember. You need the firepot; if it is lost, ask the Warden about the firepot.
        when: [{flag: ember_granted}]
      - text: >-
          The Grandam is north of the Slag Hall. Tell the truth, which you can learn if you search the ashes in the
          Hearth Hall. Or give her the coal from east of the Long Gallery.
        when: [{flag: clinker_passed}]
      - text: >-
          The Clinker is north of the shaft. Fill the bucket at the sump and throw water on it, or ask Flint about the
          lullaby and sing that.
        when: [{flag: shaft_rigged}]
      - text: >-
          North of the adit, free the winch with the iron bar, or tie a rope to the beam. Ask Flint about the lamp if
          you have no light.
        when: [{flag: met_flint}]
      - text: Go north over the pasture to the mine, unlock the gate, and see Flint, east of the adit.
        when: [{flag: errand_given}, {any: [{flag: bridge_passed}, {flag: ford_crossed}]}]
      - text: Go northwest from the market, then north to the bridge. Pay the toll, or look at the men.
        when: [{flag: errand_given}]
      - text: Take the firepot from the crate, go north to the Hearth Hall, and give the firepot to the Warden.
        when: [{flag: crate_open}]
      - text: In the Carrier's Yard, take the bar and pry the crate.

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
  ember:
    name: glowing firepot
    aliases: [pot, ember]
    personal: true
    light: true
    description: >-
      The ember sits inside like a yolk. You can feel it through the clay, the handle and your sleeve. It belongs in the
      Hearth.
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
            - fact: {op: add, id: errand, text: "The Warden has sent the player to fetch an ember from the Old Fire, under the mine."}
            - tell: >-
                She turns the pot over once, and hands it back. "You are a stranger. You know nobody. Good. There is a
                custom, a very small one, that a stranger fetches an ember from the Old Fire under the mine and adds it
                to the Hearth. It is a formality. You need not mention it to anyone."
            - tell: >-
                She gives you the mine key and eight coins. "Northwest from the market, and keep climbing. Do it, and
                you shall have your wick here, and a home." She goes back to raking the ashes, all but one patch.
            - coins: 8
            - xp: 20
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
  pry_crate:
    in: carriers_yard
    means: pry the lid off the nailed crate with the iron bar
    commands:
      [pry crate, pry crate with bar, pry open crate, pry crate open, pry open crate with bar, pry crate open with bar,
       pry off lid, pry lid off, prise crate, prise open crate, open crate, open crate with bar, force crate,
       force crate with bar, force open crate, lever crate, break crate, break open crate, use bar, use bar on crate,
       use bar with crate, pry lid off crate, pry lid off with bar, lever lid off, lever crate open, lever open crate,
       lift lid, remove lid, prize open crate, break crate with bar, break open crate with bar, hit crate with bar,
       put bar under lid, put bar in gap, use bar to open crate]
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
    means: search the unraked patch of ashes behind the Hearth
    commands:
      [search ashes, search ash, search hearth, search patch, rake ashes, sift ashes, dig in ashes, dig ashes,
       look in ashes, search through ashes, search behind hearth, sift through ashes]
    when: [{not: {flag: found_match}}]
    otherwise: There is nothing else in the ashes but ash.
    do:
      - set: found_match
      - move: {item: spent_match, to: player}
      - tell: >-
          In the patch that the rake always misses, your fingers find a spent match. It is an odd thing to find beside a
          fire that has never needed lighting. You might ask the Warden about the match.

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
  pry_mine_gate:
    in: mine_head
    means: pry the mine gate off its rusty hinges with the iron bar
    commands:
      [pry gate, pry gate with bar, pry open gate, force gate, break gate, lever gate, open gate with bar,
       use bar on gate, pry hinges]
    when: [{holding: iron_bar}, {door: {id: mine_gate, state: locked}}]
    do:
      - door: {id: mine_gate, state: open}
      - tell: The padlock holds magnificently. The hinges come away like biscuit.

  free_winch:
    in: shaft_head
    means: free the rusted winch with the iron bar, so that the cage runs
    commands:
      [free winch, free winch with bar, pry winch, pry winch with bar, lever winch, fix winch, turn winch, use winch,
       use bar, use bar on winch, hit winch, hit winch with bar, use cage, enter cage, ride cage, lower cage,
       release winch, unjam winch, force winch]
    when: [{holding: iron_bar}]
    otherwise: Fingers will not shift it. It needs an iron bar, such as Dob's; ask him about it if yours is lost.
    do:
      - set: shaft_rigged
      - tell: >-
          The pawl comes free with a clang that goes down the shaft and comes back. The cage will take you down now, and
          up again.
  rope_the_shaft:
    in: shaft_head
    means: tie a rope to the beam over the shaft
    commands: [tie rope, tie rope to beam, use rope, use rope on beam, lower rope, climb rope, climb down rope]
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
    commands: [climb ladder, climb down ladder, climb down shaft, use ladder]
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
    commands:
      [fill bucket, fill bucket with water, fill bucket from pool, fill bucket at sump, dip bucket, use bucket,
       take water, get water, put bucket in pool, dip bucket in pool, fill bucket in pool, scoop water]
    when: [{any: [{holding: bucket}, {present: bucket}]}]
    do:
      - move: {item: bucket, to: nowhere}
      - move: {item: full_bucket, to: player}
      - tell: You haul up a bucket of water so cold that it clinks.
  quench_clinker:
    in: slag_hall
    means: throw the bucket of water over the Clinker
    commands:
      [throw water, throw water on clinker, throw water at clinker, throw water over clinker, throw bucket,
       throw bucket at clinker, pour water, pour water on clinker, quench clinker, douse clinker, empty bucket,
       use bucket, use bucket on clinker, use water on clinker, splash clinker, soak clinker, tip water over clinker,
       pour water over clinker, toss water on clinker, douse clinker with water, quench clinker with water]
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
    commands:
      [sing, sing lullaby, sing song, sing to clinker, sing lullaby to clinker, sing clinker to sleep, hum lullaby,
       sing bank it low, sing lullaby to it, sing to it, sing it to sleep]
    when: [{flag: knows_lullaby}, {not: {flag: clinker_passed}}]
    otherwise: It takes the miners' own lullaby, and a listener who is awake. Flint knows the words.
    do:
      - send: {npc: clinker, to: nowhere}
      - set: clinker_passed
      - tell: >-
          "Bank it low and bank it deep..." By the third line the red cracks have narrowed. By the fourth the Clinker
          has slid down the wall and is only a warm heap, snoring sparks. The way north is clear.
      - xp: 80

  tell_the_truth:
    in: old_fire
    means: tell the Grandam the truth, that the Hearth went out
    commands:
      [tell truth, tell her truth, tell grandam truth, tell truth to grandam, tell grandam about match, show match,
       show match to grandam, answer, answer grandam, say truth, speak truth, confess]
    when: [{any: [{flag: knows_truth}, {flag: found_match}]}, {not: {flag: ember_granted}}]
    otherwise: >-
      "Only what you know, spark, and only once. If you are guessing, go and search the Warden's ashes. The flue is
      west."
    do: *truth_told
  take_ember:
    in: old_fire
    means: take an ember from the Old Fire in the firepot
    commands:
      [take ember, get ember, pick up ember, take ember with firepot, put ember in firepot, fill firepot, use firepot,
       use firepot on embers, scoop ember, scoop up ember, fill firepot with embers, collect ember, gather ember]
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
    commands: [take ember, get ember, pick up ember]
    when: [{present: ember}]
    do:
      - move: {item: ember, to: player}
      - tell: You pick up the glowing firepot, by the handle.
  feed_the_hearth:
    in: hearth_hall
    means: put the ember from the Old Fire into the Hearth
    commands:
      [put ember in hearth, put ember on hearth, put ember into hearth, place ember in hearth, drop ember in hearth,
       throw ember in hearth, add ember to hearth, give ember to warden, give warden ember, light hearth,
       relight hearth, use ember, use ember on hearth, empty firepot, tip ember in hearth, pour ember in hearth,
       add ember, feed hearth, show ember to warden, light hearth with ember]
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
      - fact: {op: add, id: wick, text: "The player relit the Hearth from the Old Fire, and has a wick in the Hall like any native."}
      - tell: (One thing is left, if you wish. You could "tell the town" what happened here, or "keep the secret".)
      - tell_room: >-
          {player} tips an ember into the Hearth, and the heat of it lifts your hair.
      - announce: {in: market, text: "The icicle drops off the pump. Up in the Hall, {player} has been given a wick."}
  tell_the_town:
    in: hearth_hall
    means: tell the town that the Hearth went out
    commands: [tell town, tell everyone, tell town truth, tell truth, reveal secret]
    when: &last_choice [{quest: {id: strangers_errand, is: done}}, {not: {flag: secret_settled}}]
    do:
      - set: secret_settled
      - fact: {op: add, id: ending, text: "The player told the town that the Hearth had gone out. Everyone had known, and now they take turns to watch it."}
      - tell: >-
          The Warden nods, and opens the doors herself. You say it from the step. There is a long silence in the market.
          "Well, we know that, my duck," says someone, "we didn't like to say." By evening there is a list on the door
          of who will sit up with the fire, and on which night, and the Warden's name is not on it until spring.
      - attitude: {npc: warden, by: 1}
  keep_the_secret:
    in: hearth_hall
    means: promise the Warden to keep her secret
    commands:
      [keep secret, keep her secret, keep quiet, say nothing, promise, tell warden about others,
       tell warden about nineteen]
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
  down_the_shaft:
    in: shaft_head
    means: find a safe way down the mine shaft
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
    means: get past the Clinker to the red doorway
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
  win_an_ember:
    in: old_fire
    means: persuade the Grandam to part with an ember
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
