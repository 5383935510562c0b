rooms:
  carriers_yard:
    name: The Carrier's Yard
    description: >-
      The cart has stopped at last, in a yard where the snow melts as it lands. A mule steams between the shafts. To the
      north, a gate leads into the town.
    outdoors: true
    safe: true
    exits: {north: town_gate}
    details:
      cart, shafts, wagon: Nine days have taught you every plank of it. You would know the third from the left anywhere.
      notes, coats: Dob's delivery notes have been folded so often that they are more or less cloth. So have his coats.
      mule, patience: Her name is Patience. It describes what she requires.
      snow, yard, ground, cobbles: >-
        You lay a palm on the cobbles. They are as warm as a loaf an hour out of the oven, or nearly.
      gate, town: Roofs climb the hill beyond it towards one enormous chimney. Type "north", or just "n", to go in.

  town_gate:
    name: The Town Gate
    description: >-
      The arch is thick enough to have its own weather. A notice is nailed to the wall, above a bench polished by
      generations of sitting. The street climbs north; the yard is south.
    outdoors: true
    safe: true
    exits: {north: wick_street, south: carriers_yard}
    details:
      arch, gate, wall, weather, keystone: >-
        It drips on the outside and is dry on the inside. Cut into the keystone: NEVER ONCE OUT.
      bench: Built over a flue. The watch has not willingly stood up since.
      street: Wick Street, all shop signs and steps.
      yard: You can see the mule from here. She has not forgiven anyone.

  wick_street:
    name: Wick Street
    description: >-
      Narrow houses lean together over the street, and a cat sleeps on every grating. A wooden candle hangs over the
      chandlery to the east, and the smell of bread comes from the west. The market is north.
    outdoors: true
    safe: true
    exits: {north: market, south: town_gate, east: chandlery, west: bakery}
    details:
      houses, house, street, rags, windows: >-
        Not one has a chimney. They have never needed them. Lately someone has been stuffing rags round the windows.
      cat, cats: They lie flatter than cats should have to, getting what heat there is.
      grating, gratings, flue, flues: >-
        Air breathes up from the flues. It is warm, in the way that tea is warm when you have forgotten it.
      candle, chandlery, sign: Six feet of painted oak. PASK, it says. LIGHTS, LINES AND SUNDRIES. NO CREDIT.
      smell, bread, bakery: It takes you by the nose and turns you west.
      market: Awnings, at the top of the steps.

  chandlery:
    name: Pask's Chandlery
    description: >-
      Candles hang from the beams in pairs, by their uncut wicks. Everything on the shelves has a ticket, and so has the
      counter.
    safe: true
    exits: {west: wick_street}
    details:
      candles, beams, wicks: Tallow at the front, beeswax at the back, where you cannot breathe on it.
      shelves, shelf, ticket, tickets, stock: >-
        Priced in a tiny, unforgiving hand. Type "list" to see what is for sale, then "buy" or "sell".
      counter: Its ticket says NOT FOR SALE, and under that, OFFERS.

  bakery:
    name: The Bakehouse
    description: >-
      An oven is let into the wall, fed by a flue from the great fire up the hill. Loaves cool on a rack. A curtain
      hides one corner.
    safe: true
    exits: {east: wick_street}
    details:
      oven, wall, flue, fire, hill: >-
        You can hold your hand in it quite comfortably. It is hard to see how it bakes anything.
      loaves, rack: Brown, crackling and perfect. Type "list" for the prices.
      curtain, corner, hem, stovepipe: >-
        The hem is scorched, and a stovepipe shows above the rail. You might ask Oona about the stove.

  market:
    name: The Market Square
    description: >-
      Stalls huddle round a pump, and a fingerpost points in all directions. The Hearth Hall fills the north side under
      its huge chimney. An inn stands to the east, a lane drops west, and paths climb northeast and northwest.
    outdoors: true
    safe: true
    exits:
      north: hearth_hall
      south: wick_street
      east: inn
      west: mill_lane
      northeast: ash_garden
      northwest: fell_gate
    also:
      - text: Children are running about barefoot on the hot cobbles, shrieking.
        when: [{quest: {id: strangers_errand, is: done}}]
      - text: The awnings are furled till morning, and the chimney glows at its lip.
        when: [{time: night}]
    details:
      stalls, stall, awnings, turnips, mittens: Turnips, mostly. One stall is doing a new and furtive trade in mittens.
      pump, icicle, spout: >-
        An icicle hangs from the spout. People walk round it without looking, as they would a drunk uncle.
      hall, hearth, chimney, side, lip: >-
        Round, black and older than the town, which grew up against it like a litter against a sow.
      inn: The Banked Fire. Its windows are steamed over in a promising way.
      lane, paths, path: The fingerpost knows where they go.
      cobbles, children: The old folk say that you could once fry an egg here, and that somebody usually was.

  inn:
    name: The Banked Fire
    description: >-
      A low room, full of settles and the smell of wet wool. Tankards hang over the counter. A stair goes up to the
      loft, and steps go down to the cellar.
    safe: true
    exits: {west: market, up: inn_loft, down: inn_cellar}
    details:
      room, settles, settle: High-backed and black with age. Each has a hollow that belongs to somebody.
      smell, wool: Eleven shepherds have dried here today.
      tankards, tankard, counter: >-
        Pewter, each on its own hook. A saucer of crumbs has been pushed out of sight behind them.
      saucer, crumbs: It has a crown painted on it, and has been licked very clean.
      ladle: She has never been seen to serve anything with it.
      stair, loft: It leads to the beds, where anyone found senseless in the parish is put to recover.
      steps, cellar: Something down there is dragging something else.

  inn_loft:
    name: The Inn Loft
    description: >-
      Six beds stand under the rafters, each with a patchwork quilt. A small window looks north to the fell. This is a
      good place to rest.
    safe: true
    generated: true
    exits: {down: inn}
    details:
      beds, bed, quilt, quilts, place: >-
        Made from the clothes of guests who did not pay. Type "rest" to get your strength back.
      rafters: >-
        Carved with the initials of people who were carried up here, and the things that they had been sure they could
        beat.
      window, fell: High on the white fell is one black patch where the snow never lies.

  inn_cellar:
    name: The Inn Cellar
    description: >-
      Barrels line the walls in the grey light of a hatch. A trail of crumbs and candle ends leads east through a broken
      arch. The steps go back up.
    exits: {up: inn, east: old_vault}
    details:
      barrels, barrel, walls: Chalked MILD, BITTER and VISITORS.
      hatch, light: It is barred, and lets in the ankles of the market.
      trail, crumbs, ends: Tribute, by the look of it.
      arch: Gnawed at the bottom. It is stone.
      steps: Worn hollow, and sticky.

  old_vault:
    name: The Old Vault
    description: >-
      A throne of corks and stolen spoons fills one end of the vault. At the other, a drain slopes away to the river,
      with an iron flap propped open above it.
    exits: {west: inn_cellar}
    details:
      throne, corks, spoons, vault, end: Years of work, and not without a feeling for proportion.
      flap, drain, river: >-
        The flap opens only outwards. Anything that followed its dinner down there would not be coming back. You could
        throw cheese down the drain, if you had some.

  hearth_hall:
    name: The Hearth Hall
    description: >-
      One round room, black as a kettle, with benches for the whole town. Hundreds of little lamps stand on ledges up
      the walls. Ashes lie deep around the Hearth, and a brass hatch is set in the floor.
    safe: true
    exits:
      south: market
      down:
        to: great_flue
        when: [{flag: flue_open}]
        otherwise: The brass hatch is bolted from beneath.
    also:
      - text: One lamp on the lowest ledge is new, and has your name on it.
        when: [{quest: {id: strangers_errand, is: done}}]
    details:
      room, benches, bench, kettle, town: >-
        The front benches used to be the hot ones, for people who were late. Now they fill first.
      lamps, lamp, ledges, ledge, walls, wicks: >-
        One for every soul who belongs here, each lit from the Hearth. They call it having your wick.
      ashes, ash, patch, rings: >-
        Raked in perfect rings, except for one place at the back that the rake always seems to miss. You could search
        the ashes.
      rake: Its handle has worn to the shape of her hands.
      hatch, floor: It gives on the great flue, and is bolted from beneath.

  ash_garden:
    name: The Ash Garden
    description: >-
      The town digs its dead in with the roses, which are magnificent. A mossy slab stands among them. The door of a
      bell tower is open, and a ladder goes up inside.
    outdoors: true
    safe: true
    exits: {southwest: market, up: belfry}
    details:
      roses, rose, dead, town, label: Each has a label. Alderman Spurling is a climber, as he was in life.
      door, tower, ladder: Forty rungs, and from the top of them the sound of somebody sighing.

  belfry:
    name: The Belfry
    description: >-
      Wind comes through the louvres from all sides. Pigeons have moved in along the beam, like tenants who expect to
      stay.
    safe: true
    exits: {down: ash_garden}
    details:
      louvres, wind, view: >-
        West, the mill and its weir, and the mere beyond. North, a bridge, a white fell and the wheel of the old mine.
      hook, lip: The hook is as thick as your thumb, and bright where the clapper swung.
      flour, ladder: A white handprint on every other rung, and the hands were shaking.
      pigeons, pigeon, beam, tenants: They have had three quiet weeks and have told their friends.

items:
  gate_notice:
    name: notice
    aliases: [sign, poster]
    in: town_gate
    fixed: true
    description: Advice to strangers, in large letters. You could read it.
    text: |-
      ADVICE TO STRANGERS
      1. LOOK about you, and EXAMINE whatever catches your eye.
      2. TALK TO people, and ASK them ABOUT things.
      3. If you have a better idea, say it in your own words.
      4. QUESTS lists what you have promised. HINT helps. So does MAP.
      5. /save before doing anything brave. /load afterwards, if it was too brave.
      6. Do not ask whether it used to be warmer.
  fingerpost:
    name: fingerpost
    aliases: [signpost, post, sign]
    in: market
    fixed: true
    description: Six arms, like a helpful spider. You could read it.
    text: >-
      North, the Hearth Hall. East, the Banked Fire. South, shops and the gate. West, the mill and the mere. Northeast,
      the Ash Garden and the bell. Northwest, the fell and the old mine.
  ledger:
    name: ledger
    aliases: [book, accounts]
    in: chandlery
    fixed: true
    description: Chained to the counter, and open. You could read it upside down.
  miners_slab:
    name: mossy slab
    aliases: [stone, gravestone, memorial, inscription]
    in: ash_garden
    fixed: true
    description: A memorial to the miners, with a verse on it that you could read.
  hearth:
    name: the Hearth
    aliases: [fire, flames, fireplace, bowl]
    in: hearth_hall
    fixed: true
    description: A stone bowl twenty feet across, which has held one fire for four hundred years.
    also:
      - text: Whole trees are burning in it, yellow and busy, and you can stand quite close.
        when: [{not: {quest: {id: strangers_errand, is: done}}}]
      - text: The fire in it is low, red and steady, and you feel it in the bones of your face.
        when: [{quest: {id: strangers_errand, is: done}}]
  wool_cap:
    name: wool cap
    aliases: [hat]
    in: inn_loft
    description: Left by a guest. It is thick enough to turn a blow, or a remark.
    wearable: true
    slot: head
    armor: 1
    personal: true

interactions:
  pat_mule:
    in: carriers_yard
    means: pat the mule
    commands: [pat mule, pet mule]
    do:
      - tell: Patience bears it. "She says you'll do," says Dob.
  look_behind_curtain:
    in: bakery
    means: look behind the curtain
    commands: [look behind curtain, open curtain]
    do:
      - tell: You glimpse a small iron stove, going like mad, before Oona is somehow in front of it with a tray.
  ring_bell:
    in: belfry
    means: ring the great bell
    commands: [ring bell]
    do:
      - if:
          when: [{quest: {id: tongueless_bell, is: done}}]
          then:
            - tell: The note goes through you like a cart through a puddle. "BIT FLAT!" says the sexton, beaming.
          else:
            - tell: Two tons of bronze swing over, and back, in perfect silence. The sexton has to look away.
  read_ledger:
    in: chandlery
    means: read the chandler's ledger
    commands: [read ledger, examine ledger]
    do:
      - set: read_ledger
      - tell: >-
          Candles, candles, rope, candles. But the book falls open by itself at a page from last midwinter. "Four in the
          morning. To the W., at the back door, in her nightgown: matches, one." Pask turns the page with one finger.
          You might ask him about the match.
  read_slab:
    in: ash_garden
    means: read the verse on the miners' slab
    commands: [read slab, read verse, examine slab]
    do:
      - set: knows_lullaby
      - fact: {op: add, id: lullaby, text: "The player knows the miners' lullaby, which begins 'Bank it low'."}
      - tell: >-
          FOR THOSE WHO WENT BELOW, AND WHAT THEY SANG THERE. "Bank it low and bank it deep, ash for blanket, coal for
          sleep. Nothing's lost that's only grey; hush, and burn another day." The tune is cut beneath. You could sing
          the lullaby now, if anything needed putting to sleep.
