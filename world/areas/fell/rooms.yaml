rooms:
  fell_gate:
    name: The Fell Gate
    description: >-
      The town ends at a five-barred gate with a drift against it. Beyond, a road goes north between stone walls, up
      into the wind.
    outdoors: true
    safe: true
    exits: {southeast: market, north: drove_road}
    details:
      gate, drift, snow: >-
        It is tied open. On the top bar someone has cut: HAVE YOU SAVED? It may be religious.
      road, walls, wall, wind: Wide enough for two hundred sheep, and paved by them.
      town: From here it is a dark, wet thumbprint on a white page.

  drove_road:
    name: The Drove Road
    description: >-
      A milestone leans at a crossing of ways. Straw hives stand behind a hedge to the west, and smoke rises from a
      birch wood to the east. The road goes on north to a bridge.
    outdoors: true
    exits: {south: fell_gate, north: toll_bridge, west: bee_garth, east: birch_wood}
    details:
      milestone, crossing, ways, road: HEARTHWICK 1. ANYWHERE ELSE 90.
      hives, hedge: A dozen, each in a little thatched hat.
      smoke, wood, birch: >-
        Thin and blue: a charcoal burner's.
      bridge: There seem to be a good many men on the rocks above it, keeping very still.

  bee_garth:
    name: The Bee Garth
    description: >-
      Hives sit in alcoves along a sunny wall, humming in their sleep. A stool is drawn up close to them, as if to a
      bedside.
    outdoors: true
    safe: true
    exits: {east: drove_road}
    details:
      hives, hive, bees, alcoves, wall, sleep: You put your ear to one. It sounds like a meeting in another room.
      veil: Darned so often that it is hard to say how she sees out.
      stool, bedside: Its legs have sunk six inches, over the years.

  birch_wood:
    name: The Birch Wood
    description: >-
      White trunks stand in white snow, so that the wood seems to be made of black dashes. A sooty track leads east. You
      hear water to the north, and to the south the ground is ploughed by large trotters.
    outdoors: true
    exits: {west: drove_road, east: charcoal_camp, north: ford, south: boar_wallow}
    details:
      trunks, trees, birch, birches, wood, dashes, snow, bark: >-
        Squares of bark have been peeled from dozens of them. Someone is getting through a lot of stationery.
      track: One man's boots, going round in circles a good deal.
      water: The beck, at a place where it might be forded.
      ground, trotters, prints: A boar, and a big one. You would want a proper weapon, or a friend, or to /save.

  charcoal_camp:
    name: The Charcoal Camp
    description: >-
      A turf mound leaks smoke in the middle of a black clearing. Beside it is a hovel of poles, and a heap of crumpled
      bark.
    outdoors: true
    safe: true
    exits: {west: birch_wood}
    details:
      mound, turf, smoke, clearing, middle: >-
        It has to smoulder for five days and never once burst into flame. The burner says he knows how it feels.
      hovel, poles, stool: It has a one-legged stool, so that he falls over if he sleeps.
      heap, bark, drafts: >-
        One reads: "O Sedge, your eyes are like two eels," and then a great deal of crossing out.

  boar_wallow:
    name: The Boar's Wallow
    description: >-
      An oak has come down here and left a pit of churned mud. Its roots are rubbed smooth and stuck with bristles.
    outdoors: true
    exits: {north: birch_wood}
    details:
      oak, roots, bristles: The rubbing goes up as high as your chest.
      pit, mud, wallow, hat: Somebody's hat is trodden into it. You hope that it was empty.

  toll_bridge:
    name: The Toll Bridge
    description: >-
      One stone arch jumps the gorge, with a pole across it. A board gives the toll. On the rocks above, a dozen men in
      hats are aiming things at you.
    outdoors: true
    exits:
      south: drove_road
      north:
        to: high_pasture
        when: [{flag: bridge_passed}]
        otherwise: >-
          Rudge leans on the pole. "Five coins, or my men open fire." You could pay the toll, or look at his men, or
          find another way over the beck.
    details:
      pole: A larch trunk, painted in stripes by someone who ran out of red.
      sword, moustache, belts: The sword has a knot in it. The moustache is tied on behind.
      arch, bridge, gorge, beck: >-
        A long way down, the beck is throwing itself about. It looks shallower to the east, by the birch wood.
      board, toll: PERSONS 5 COINS (ONCE). SHEEP FREE. NO ARGUING. Type "pay toll".
      men, man, bandits, hats, things, jake: They are keeping remarkably still.
      rocks: Well chosen for an ambush. You might look at the men on them more closely.

  ford:
    name: The Ford
    description: >-
      The beck spreads out and roars over a row of icy boulders. On the far bank stands a rowan with one stout branch,
      and a path climbs northwest from it.
    outdoors: true
    exits:
      south: birch_wood
      northwest:
        to: high_pasture
        when: [{flag: ford_crossed}]
        otherwise: The beck is in the way. You could jump across the boulders, or throw a rope over the branch.
    details:
      beck, water, row, boulders, stones: Each is glazed like a bun. A nimble person could jump across.
      bank, rowan, branch, tree: You could throw a rope over that.
      path: It comes out above the toll bridge, which is the point of it.

  high_pasture:
    name: The High Pasture
    description: >-
      There is nothing up here but snow, sky and sheep. A stone fold lies to the east, and a cinder track goes north to
      the mine. The bridge is south and the ford southeast.
    outdoors: true
    exits: {south: toll_bridge, southeast: ford, east: sheepfold, north: mine_head}
    also:
      - text: The stars are out, in quite unnecessary numbers.
        when: [{time: night}]
    details:
      snow, sky, stars: It is hard to say where one leaves off.
      sheep, flock: They stand about like a committee whose chairman is late.
      fold: Round, with a shepherd in it.
      track, cinder, mine: It leads to a great iron wheel, standing still against the clouds.
      bridge, ford: Two ways down, and neither is any trouble from this side.

  sheepfold:
    name: The Sheepfold
    description: >-
      A ring of stone keeps off some of the wind. One pen is empty, and has a blanket in it. Small, determined
      hoofprints lead east into a gully.
    outdoors: true
    safe: true
    exits: {west: high_pasture, east: wolf_gully}
    also:
      - text: Duchess has since been restored to her blanket, and is not speaking to anyone.
        when: [{quest: {id: lost_duchess, is: done}}]
    details:
      ring, stone, wind, wall, fold: Built without mortar by someone with nothing else to think about.
      foot, sacking, ankle: It is the size of a loaf. He seems rather proud of it.
      pen, blanket: The blanket has a D on it. The shepherd has no blanket.
      hoofprints, prints, gully: Larger prints follow them, with claws, and a limp.

  wolf_gully:
    name: The Gully
    description: >-
      The crags close in, hung with icicles. Old bones lie outside a den. A narrow rake of scree goes up to a ledge,
      from which comes an imperious bleat.
    outdoors: true
    exits:
      west: sheepfold
      up:
        to: ewe_ledge
        when: [{flag: wolf_passed}]
        otherwise: >-
          The wolf gets stiffly to her feet, across the only way up. You could feed the wolf, wave a lantern, or fight
          her.
    details:
      crags, icicles: Some are as long as you are. You stand a little to one side.
      bones, den: Rabbit, mostly, and lately beetle.
      rake, scree, ledge, bleat: It is not a cry for help. It is a complaint about the service.

  ewe_ledge:
    name: The Ledge
    description: >-
      A shelf a yard wide, with a great deal of air beside it. One tuft of grass grew here, and has been eaten.
    outdoors: true
    exits: {down: wolf_gully}
    details:
      shelf, ledge, air, yard, deal: You look once, and then look at the rock instead.
      tuft, grass: It was exactly like the grass at the bottom.

  mine_head:
    name: The Mine Head
    description: >-
      No snow lies here. A rusty wheel stands over heaps of slag, and warm air breathes from a tunnel to the north. A
      path goes up to a cairn.
    outdoors: true
    exits:
      south: high_pasture
      up: summit_cairn
      north: {to: adit, door: mine_gate}
    details:
      snow, air, tunnel: It smells of pennies and struck flint, and it comes in slow breaths.
      wheel: It last turned six years ago, when the copper ran out.
      heaps, slag, coltsfoot: Purple and green, like a bruise. Coltsfoot is flowering on it, in December.
      path, cairn: Ten minutes' climb, for the view.

  summit_cairn:
    name: The Summit Cairn
    description: >-
      Everyone who climbs here adds a stone to the cairn. The whole valley lies below, with the town smoking in it like
      a dropped pipe.
    outdoors: true
    generated: true
    exits: {down: mine_head}
    details:
      cairn, stone, stones: By now the fell is four feet higher than the maps say.
      valley, town, view, pipe: >-
        A faint stripe of thinner snow runs dead straight from the mine to the Hearth Hall, as if something warm were
        buried there.

doors:
  mine_gate:
    name: mine gate
    aliases: [padlock, lock, grille]
    description: >-
      An iron grille with the Warden's padlock on it. The hinges are more rust than hinge; a bar might pry it.
    state: locked
    key: mine_key
    personal: true

items:
  honeycomb:
    name: honeycomb
    aliases: [honey, comb]
    description: Heather honey, dark as varnish.
    edible: true
    heals: 2d6
    value: 4
  boar_spear:
    name: boar spear
    in: boar_wallow
    personal: true
    description: Hardly used. Its owner seems to have changed his plans.
    damage: 1d8
    value: 20
  boar_tusk:
    name: yellow tusk
    in: boar
    description: As long as your hand. Pask would buy it.
    value: 16
    reset: 5m
  spyglass:
    name: brass spyglass
    aliases: [telescope, glass]
    in: summit_cairn
    personal: true
    description: Left by a surveyor who found that the fell had grown. Pask would give something for it.
    value: 18

npcs:
  boar:
    name: boar
    aliases: [pig, hog]
    in: boar_wallow
    pronoun: it
    description: A wedge of bad temper on four small feet.
    hp: 16
    damage: 1d4+1
    hostile: true
    xp: 50
    respawn: 5m

  tansy:
    name: Goody Tansy
    aliases: [beekeeper, woman]
    in: bee_garth
    pronoun: she
    description: Somewhere inside the veil is a very old woman. She appears to be in the middle of a conversation.
    persona: >-
      Keeps bees, and tells them all the news. Dreamy and courteous; speaks to visitors only by way of the bees ("Here
      is someone, my dears, who wants to know..."). Much sharper than she sounds.
    greeting: >-
      "Here's a stranger, my dears. They'll want to LIST our honey, or hear about the BEES, or the BRIDGE, or the FIRE
      under the hill."
    shop:
      sells: [honeycomb]
      buys: false
    topics:
      bees, hives, honey: >-
        "They want to know about you, my dears. We keep warm by all shivering together, don't we, and never mentioning
        it. Just like the town."
      bridge, rudge, ford: >-
        "We lent that boy twelve old hats, didn't we? And there's always the ford, north of the birches, for those with
        a rope."
      fire, grandam, mine: >-
        "She likes a true word or a good dinner, my dears, the same as anyone. And her doorman never could stay awake
        through a lullaby."
      veil, stranger, strangers, past, secret:
        text: >-
          She lifts the veil, and for once speaks to you. "Sixty-one years ago I got off the carrier's cart, and the
          Warden of the day had a little errand for me. A formality, he said." She shows you a round, shiny scar on each
          palm. "Use the handle."
        when: [{flag: errand_given}]
        otherwise: >-
          "They haven't been to the Warden yet, my dears. We'll wait."

  corm:
    name: Corm
    aliases: [burner, collier, poet, man]
    in: charcoal_camp
    pronoun: he
    description: The charcoal burner is huge, and black from head to foot except for two clean tracks below the eyes.
    persona: >-
      The charcoal burner, hopelessly in love with Sedge the eel woman. Huge, shy and gloomy. Falls into rhyming
      couplets without meaning to, and the second line is always a disappointment.
    greeting: >-
      "Good day. Forgive me if I do not rise; I've SEDGE upon my mind, and smoke in both my eyes. There's a POEM.
      There's also CHARCOAL."
    topics:
      sedge, love, island, holm: >-
        "She lives on Heron Holm, across the mere. Go west from town, past weir and jetty. It's not near."
      poem, letter, work, job:
        text: >-
          "Just give it her, and do not stay to look. And if it's lost, I've copies. I've a book."
        when: [{quest: {id: smoke_and_water, is: active}}, {not: {flag: poem_delivered}}]
        otherwise: >-
          "It's gone to her, and cannot be unsent. I wish I'd put more clearly what I meant."
        do: [{move: {item: poem, to: player}}]
      charcoal, mound, trade: >-
        "The Hall takes ten times what it did before. I don't ask why. I just go and burn more."
      water, swimming, boat, secret:
        text: >-
          "I'd go myself. I've stood upon that jetty. But I'm afraid of ducks." He waits, but no rhyme comes. It is too
          serious.
        when: [{any: [{flag: poem_delivered}, {attitude: {npc: corm, at_least: friendly}}]}]
        otherwise: >-
          "I cannot leave the mound, is all. That's why. There is no other reason. It's quite dry."

  rudge:
    name: Captain Rudge
    aliases: [bandit, robber, tollman, highwayman]
    in: toll_bridge
    pronoun: he
    attitude: wary
    description: >-
      A young man behind an old moustache, with three belts and a wooden-looking sword. He keeps glancing up at his men.
    persona: >-
      A bandit chief of twenty-two. Declaims like a bad actor and shouts orders to his men by name ("Steady, Black
      Jake!"), though they never answer. Lonely, cold and pathetically glad of company.
    greeting: >-
      "Stand! Steady, Black Jake! Traveller, you may PAY the TOLL, or you may tremble before my MEN."
    topics:
      toll, bridge, price: >-
        "Five coins, and you are free of the bridge for life! Which will be short, if you cross me! Not cross me. Cross
        the... PAY TOLL, that's all."
      men, gang, bandits, jake: >-
        "Twelve of the worst! They never sleep! They never eat! There is no need to look at them closely!"
      mine, fell: >-
        "North, past the sheep. Even my men will not go there. Or anywhere."
      scarecrows, turnips, straw, secret:
        text: >-
          "I did advertise," he says, in an ordinary voice. "Nobody came. You get fond of them, though. Jake's a
          wonderful listener."
        when: [{flag: saw_scarecrows}]
        otherwise: >-
          "I do not follow you! Nor do my men!"

  ewart:
    name: Ewart
    aliases: [shepherd, man]
    in: sheepfold
    pronoun: he
    description: The shepherd is weathered to the colour of the wall, and has one foot bound up in sacking.
    persona: >-
      An old shepherd with a sprained ankle. Speaks in fell dialect (aye, nowt, yon, thee), expects the worst and is
      rather let down when it does not come.
    greeting: >-
      "Now then. Tha'll have come about DUCHESS. Or t'WOLF. Or to look at my FOOT; folk do."
    topics:
      duchess, ewe, sheep, work, job: >-
        "East, up yon gully, on a ledge. She'll follow salt, if tha's any; there's a lick on t'wall. Or tha could lower
        her on a rope. Or shove. She'll not thank thee."
      wolf: >-
        "Old, lame and hungry. She'd sooner have a pie than a fight, and she can't abide a lantern. I'd not like her
        killed. Not that it's owt to me."
      foot, ankle, leg: >-
        "It'll come off, I expect."
      limp, winter, secret:
        text: >-
          "It were my trap lamed yon wolf, eight year back. I've left her a rabbit every week since. Then I did my
          ankle, and missed three." He looks at the weather. "So that's whose fault it is."
        when: [{flag: wolf_passed}]
        otherwise: >-
          "Get past her first, and then ask."
