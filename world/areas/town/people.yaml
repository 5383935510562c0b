npcs:
  dob:
    name: Dob
    aliases: [carter, carrier, driver, man]
    in: carriers_yard
    pronoun: he
    description: >-
      The carter is a wide, slow man in several coats. He holds his delivery notes well away from him, and sometimes
      upside down.
    persona: >-
      The carter. Slow, comfortable and unhurried; calls everyone "passenger" and quotes his mule's opinions as if they
      were law. Has a bad back whenever there is lifting. Likes to see people work things out for themselves.
    greeting: >-
      "Ask away, passenger. ASK DOB ABOUT the CRATE, say, or the TOWN, or the WARDEN. Patience and I have nowhere to be
      till spring."
    topics:
      crate, box, delivery, job, work: >-
        "For the Warden, I'm told. Too heavy for my back, but it's mostly crate. Get the lid off with that bar and take
        her what's in it."
      bar, crowbar:
        text: >-
          "Keep it. Lose it, and ask me; it always turns up on the cart. Patience says there's not much in life that
          won't shift for an iron bar."
        do: [{move: {item: iron_bar, to: player}}]
      town, hearthwick, hearth, fire: >-
        "One fire, four hundred years, never once out. Though Patience was saying, last winter she could feel it through
        her shoes, and this year she can't."
      warden, isaude: >-
        "North, north and north again, and it's the door under the chimney. Thin woman. Looks as if she's listening for
        something."
      mule, patience: >-
        "Twenty-two years and never been wrong."
      notes, label, reading, secret:
        text: >-
          He looks at the mule, who nods. "Can't read, passenger. Never could. Thirty years I've given folk whichever
          parcel they looked as if they needed. Not had a complaint."
        when: [{flag: crate_open}]
        otherwise: >-
          "You get that crate open, and then we'll see who's asking."

  pell:
    name: Sergeant Pell
    aliases: [guard, watchman, watch, man, helmet]
    in: town_gate
    pronoun: he
    schedule: {6: town_gate, 13: market, 15: town_gate, 21: inn}
    description: The entire town watch. His helmet is very bright, and something knitted shows beneath it.
    persona: >-
      The town's only watchman. Speaks as if giving evidence ("I was proceeding"), never uses a short word where a long
      one can be got wrong. Has never arrested anyone and hopes to retire that way.
    greeting: >-
      "Good day, person or persons. I am at liberty to assist with enquiries concerning the TOWN, the FELL, the BRIDGE
      and FIGHTING."
    topics:
      town, hearthwick, work, job: >-
        "Assistance is being sought at the inn, re vermin, and at the belfry, re silence. I have both matters under
        observation, from here."
      fell, mine: >-
        "Northwest of the market. Persons proceeding there are advised to be in possession of a rope and a light."
      fighting, fight, weapons: >-
        "CONSIDER the other party first. WIELD something. ATTACK if you must, FLEE if you mustn't, and REST after. The
        deceased generally wake up at the inn."
      bridge, rudge, bandits, toll: >-
        "Held by a Captain Rudge and a large body of men. I have been meaning to go up. Do not enquire after my
        BROTHER."
      brother, secret:
        text: >-
          He takes off the helmet. "Rudge is my little brother. He only wanted to be something. I send him up a pie on
          Fridays."
        when: [{any: [{flag: saw_scarecrows}, {attitude: {npc: pell, at_least: friendly}}]}]
        otherwise: >-
          "I am not able to comment until you have had a good look at his men."

  pask:
    name: Mr Pask
    aliases: [chandler, shopkeeper, merchant, man]
    in: chandlery
    pronoun: he
    description: Long, pale and slightly tapered, as if he had been dipped.
    persona: >-
      The chandler. Whispers, and puts a price on everything, including remarks ("That is a penny's worth; I shall not
      charge"). Exact, mournful and, to his own annoyance, loyal.
    greeting: >-
      "LIST is free. BUY and SELL are not. I can also speak briefly on ROPE, LIGHT and TRADE."
    shop:
      sells: [rope, lantern, cudgel, jerkin, salt_lick, cordial]
    topics:
      rope: >-
        "Fords, shafts, ledges. It is not used up by being tied to things, which I consider a flaw."
      light, lantern, candles: >-
        "The mine is dark. There is a woman up there who gives lamps away. I try not to think about it."
      trade, business, ledger: >-
        "Blankets are up. Nobody has bought one, you understand. They are all for a cousin. Kindly do not read the
        ledger."
      match, matches, secret:
        text: >-
          "One match. In this town, where any child can get a light from the Hearth. Now why would the Warden need..."
          He closes his eyes. "I did not charge her. It is the only time. Ask her yourself."
        when: [{any: [{flag: read_ledger}, {holding: spent_match}]}]
        otherwise: >-
          "There is no call for them in Hearthwick," he says, and moves the ledger an inch.

  oona:
    name: Oona
    aliases: [baker, woman]
    in: bakery
    pronoun: she
    description: The baker is floured to the elbows, with a fresh burn on one wrist.
    persona: >-
      The baker. Talks very fast, without full stops, and calls everyone "my duck". Believes that every trouble is
      hunger in disguise.
    greeting: >-
      "Look at you there's nothing of you, LIST is what I've got my duck, ask about the CHEESE ask about the PIES only
      don't mind the OVEN."
    shop:
      sells: [loaf, cheese, mutton_pie]
      buys: false
    topics:
      cheese, rats: >-
        "Rats go mad for it my duck they'd follow it off a cliff, I've told Bettany but will she be told."
      pie, pies, mutton: >-
        "Best mutton, I had a wolf come right down to the gate for one once, lovely manners, poor old thing."
      oven, bread: >-
        "Baked by the Hearth like it's always been, four hundred years, what curtain."
      stove, curtain, secret:
        text: >-
          "Oh my duck I've had a stove since February, the oven wouldn't melt butter, and so's half the street, and we
          none of us say because it would break the Warden's heart."
        when: [{any: [{flag: errand_given}, {attitude: {npc: oona, at_least: friendly}}]}]
        otherwise: >-
          "Stove what stove, you've not even been up to see the Warden yet and you're on about stoves."

  nib:
    name: Nib
    aliases: [child, girl, kid, urchin, waistcoat]
    in: market
    pronoun: she
    wanders: {every: 90s, rooms: [market, wick_street, ash_garden, mill_lane]}
    description: About nine, in a grown man's waistcoat, with a scab on every corner.
    persona: >-
      A child of nine who goes everywhere and is never asked what she saw. Blunt, ghoulish, hard to impress. Starts most
      sentences with "Anyway".
    greeting: >-
      "You're new. Anyway I know everything. I know about the BELL and the ISLAND and the BANDITS and the WARDEN."
    topics:
      bell, clapper, tongue: >-
        "Anyway somebody went down Mill Lane that night with something heavy, and he left white footprints, and then the
        weir went plop."
      island, holm, mere, withies, causeway:
        text: >-
          "You don't need a boat. There's a path under the water. Keep the withies with rags on your left. Just go to
          the jetty and FOLLOW THE WITHIES. If you go wrong the eels get your eyes."
        do: [{set: knows_causeway}]
      bandits, rudge, bridge, men: >-
        "Anyway I saw a crow sit on one of them for an hour. You should LOOK AT THE MEN."
      warden, isaude: >-
        "She doesn't sleep. Ever. And she never rakes the back of the ashes."
      waistcoat, father, secret:
        text: >-
          "It's my dad's. He was last out of the mine, only he wasn't, quite. Anyway Flint says he's warm where he is."
          She does up a button. "Anyway."
        when: [{any: [{flag: met_flint}, {attitude: {npc: nib, at_least: friendly}}]}]
        otherwise: >-
          "It's mine. You haven't even been to the mine, so."

  bettany:
    name: Bettany
    aliases: [innkeeper, landlady, barmaid, woman]
    in: inn
    pronoun: she
    description: The landlady has forearms like hams and a voice for calling across valleys.
    persona: >-
      Keeps the inn. Loud, brisk and given to terrible threats that she has never carried out. Calls everyone "article".
      Soft-hearted, and furious if it is noticed.
    greeting: >-
      "Well, article? It's the RAT, a BED or GOSSIP, and I haven't got all day."
    shop:
      sells: [ale]
      buys: false
    topics:
      rat, rats, king, cellar, work, job: >-
        "Down the steps and east. Big as a terrier, and wears a napkin ring. ATTACK him if you must. Or Oona sells
        cheese, and there's a drain. I only mention it. I don't care if he's hurt."
      ale, beer, drink, barrels: >-
        "One coin. BUY ALE, and don't tell me what you think of it." She is already pouring.
      bed, beds, loft, room: >-
        "Upstairs, and free, and if you thank me I'll have your ears."
      gossip, news, rumours, rumors: >-
        "Sexton's lost her clapper, shepherd's lost his ewe, and that charcoal burner's lost his wits over the eel
        woman. And nobody's cold. Have you got that? Nobody."
      saucer, crumbs, secret:
        text: >-
          "I found him in a boot, pink as a thumb. I fed him off a spoon. I told him he was a little king." She blows
          her nose like a gate. "You can't tell them things like that."
        when: [{quest: {id: cellar_king, is: done}}]
        otherwise: >-
          "What saucer? See to my cellar."

  warden:
    name: Warden Isaude
    aliases: [keeper, woman]
    in: hearth_hall
    pronoun: she
    description: >-
      A straight grey woman with an ash rake. She has the eyes of someone who has not slept since last winter, and they
      keep going back to the fire.
    persona: >-
      Warden of the Hearth. Formal, spare and bone tired; never uses a contraction, never quite tells a lie, and changes
      the subject instead. Loves the town and believes that she does not deserve to.
    greeting: >-
      "You are welcome at the Hearth. You may ask me about the ERRAND, the MINE or the OLD FIRE."
    topics:
      errand, ember, work, job, quest:
        text: >-
          "Carry the firepot to the Old Fire, at the bottom of the mine. Bring back one ember and put it in the Hearth.
          It is a formality."
        when: [{flag: errand_given}]
        otherwise: >-
          "I am expecting a crate from the carrier's yard. Bring me what is in it, and we shall speak."
      firepot, pot, key:
        text: >-
          "Whatever you mislay is brought to me. It is an honest town." She sees that you have what you need.
        when: [{flag: crate_open}, {not: {flag: ember_taken}}]
        otherwise: >-
          "It is only a pot. It is what goes in it that matters."
        do:
          - move: {item: firepot, to: player}
          - if: {when: [{flag: errand_given}], then: [{move: {item: mine_key, to: player}}]}
      mine, way, fell: >-
        "Northwest from the market, then north, over the bridge and up. Speak to Flint in the lamp room. Take a rope, if
        you can afford one."
      old fire, grandam: >-
        "The Hearth was lit from it. It has a keeper, who is said to ask a question. I am told that she cannot abide a
        lie."
      hearth, fire, cold: >-
        "It is burning, as you see." She rakes a ring that was already perfect. "Please do not disturb the ashes."
      match, matches, ashes, truth, secret:
        text: >-
          The rake stops. "Last midwinter I sat down. Only that. When I woke it was grey, all through, four hundred
          years of it. I lit it again with a match, and it looks the same, and it warms nothing." She breathes. "It went
          out. There. Tell the truth below, if you are asked."
        when: [{any: [{flag: read_ledger}, {flag: found_match}]}]
        otherwise: >-
          "I do not know what you can mean," she says, and stands between you and the ashes.
        do:
          - set: knows_truth
          - fact:
              op: update
              id: hearth
              text: The Hearth went out last midwinter while the Warden slept, and she relit it with a match.

  sexton:
    name: Sexton Thrupp
    aliases: [ringer, bellringer, woman]
    in: belfry
    pronoun: she
    description: A tiny old woman with enormous shoulders. She watches your lips closely.
    persona: >-
      Has rung the town bell for fifty years. Shouts, mishears one word in every sentence and answers what she heard.
      Speaks of the bell, Great Agnes, as of a sister.
    greeting: >-
      "SPEAK UP! IS IT ABOUT THE BELL? OR THE CLAPPER? OR THE THIEF?"
    topics:
      bell, agnes: >-
        "GREAT AGNES! EVERY HOUR, DAY AND NIGHT, FOR FIFTY YEARS! PEOPLE USED TO COME UP HERE IN TEARS!"
      clapper, tongue, work, job: >-
        "THREE WEEKS GONE! BRONZE! LONG AS YOUR ARM! BRING IT HERE AND GIVE IT TO ME!"
      thief, flour, footprints: >-
        "BEEF? OH! LEFT FLOUR ALL UP MY LADDER! I'D ASK AT THE MILL, WEST OF THE MARKET, IF I COULD HEAR THE ANSWER!"
      ears, hearing, deaf, secret:
        text: >-
          She looks down the ladder, and then says, in a small and pleasant voice, "I hear perfectly well, dear. But
          nobody asks a deaf woman to ring more quietly."
        when: [{quest: {id: tongueless_bell, is: done}}]
        otherwise: >-
          "YEARS? FIFTY! FIND MY CLAPPER!"
