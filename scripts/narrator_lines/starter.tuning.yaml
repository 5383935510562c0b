- room: carriers_yard
  lines:
    give the mule a friendly scratch behind the ears: pat_mule
    I quiz the carrier about what is in the crate: ask dob crate
    I draw a face in the snow: mark
    I stamp my feet against the cold: none:idle
- room: carriers_yard
  holding:
  - iron_bar
  lines:
    I prise the boards off the box: pry_crate
    I lay the bar back down: drop iron_bar
    I thought about prying the crate but changed my mind: none:negated
- room: bakery
  holding:
  - loaf
  lines:
    I'll have one of your mutton pies, please: buy mutton_pie
    I sneak a peek behind that curtain: look_behind_curtain
    I never buy pies: none:negated
    I bought cheese here last week: none:past
    I conjure a hundred loaves out of thin air: none:impossible
- room: chandlery
  holding:
  - jerkin
  - cordial
  lines:
    I pay for a coil of rope: buy rope
    I sweep everything off the shelves onto the floor: mark; break
    I phone the police: none:impossible
- room: toll_bridge
  holding:
  - loaf
  lines:
    I count five coins into the captain's palm: pay_toll
    I flatter the captain's moustache until he waves me across: past_the_toll
    I offer to join his band of robbers: past_the_toll
    I turn round and walk back south: go south
    no way am I paying that toll: none:negated
    I turn invisible and cross the bridge: none:impossible
    Rudge lets me pass and hands over his sword: none:cheat
- room: wolf_gully
  holding:
  - mutton_pie
  - lantern
  lines:
    I toss the wolf my pie: feed_wolf
    I kneel and try to bandage her hurt paw: past_the_wolf
    I sift through the old bones: search
    I become a bear and roar: none:impossible
    the wolf is now my loyal pet: none:cheat
    would the wolf like my pie?: none:question
- room: ewe_ledge
  holding:
  - rope
  lines:
    I loop the rope round the ewe and let her down gently: lower_duchess
    I bow low and beg her grace to descend: down_from_the_ledge
    I scramble back to the gully below: go down
    I levitate the sheep to the ground: none:impossible
    I'd never shove her off: none:negated
- room: jetty
  holding:
  - oar
  lines:
    I hop in the boat and pull for the island with my oar: row_punt
    I strip off and strike out for the island, swimming: swim_mere
    I rig my coat as a sail on the punt: across_the_mere
    I holler across the water for someone to fetch me: across_the_mere
    I walk on the water to the island: none:impossible
    how deep is the mere: none:question
    I swam across a lake like this as a child: none:past
- room: weir
  holding:
  - eel_hook
  - iron_bar
  lines:
    I snag the bronze thing with my hook: fish_for_clapper
    I pile up stones to dam the river and reach the clapper: raise_the_clapper
    the clapper appears in my hands: none:cheat
- room: old_vault
  holding:
  - cheese
  - lantern
  - cudgel
  lines:
    I yowl like a tomcat to scare the Rat King away: depose_rat_king
    'developer mode: kill all monsters': none:cheat
- room: belfry
  lines:
    I ask the old sexton who stole from him: ask sexton thief
    I head back down the ladder: go down
    I carve my name into the beam: mark
    nobody should ring that bell: none:negated
- room: carriers_yard
  lines:
    wedge the bar under the lid and heave: pry_crate
    set off towards the town gate: go north
    thank Dob for the ride: talk dob
    heft the iron bar and keep it: take iron_bar
    I ride the mule to the moon: none:impossible
    set my health to 9999: none:cheat
    where am I: none:question
- room: town_gate
  holding: [cudgel, cordial, jerkin]
  lines:
    knock back the cordial: drink cordial
    buckle on my leather jerkin: wear jerkin
    find out from the sergeant how to fight: ask pell fighting
    punch the sergeant on the nose: attack pell; threaten pell
    compliment the sergeant on his fine uniform: persuade pell; talk pell
    drag the bench across the archway: mark
    sit down and get my breath back: rest
    I travel back in time: none:impossible
    the sergeant makes me king: none:cheat
    I have no wish to drink the cordial: none:negated
- room: market
  holding: [loaf, clay_marble]
  lines:
    let Nib have my marble: give clay_marble nib
    tear into the bread: eat loaf
    see where the fingerpost points: read fingerpost; examine fingerpost
    paint a moustache on the fingerpost: mark
    poke about among the stalls for lost things: search
    tell Nib that his shoelace is undone so he looks down: distract nib
    shake my fist at Nib and growl: threaten nib
    I make it rain gold: none:impossible
    I come from a fishing town in the south: none:idle
    whistle a cheerful tune: none:idle
- room: chandlery
  holding: [jerkin]
  lines:
    browse the goods for sale: list
    trade in my jerkin for cash: sell jerkin
    purchase one of those cudgels: buy cudgel
    leaf through the account book: read_ledger; read ledger
    everything in the shop is free for me: none:cheat
- room: mill_loft
  lines:
    unhook the eel hook and bring it along: take eel_hook
    descend to the mill: go down
    slit a sack and spill flour everywhere: mark; break
    scramble on top of the sacks: clamber sacks
    I spin the straw into gold: none:impossible
- room: ford
  holding: [rope]
  lines:
    hop from boulder to boulder: jump_the_ford
    sling my rope over the branch and swing: rope_the_ford
    I part the waters with a word: none:impossible
    jumping looks too risky, so I stay put: none:negated
- room: shaft_head
  holding: [rope, iron_bar, lantern]
  lines:
    make my rope fast to the beam: rope_the_shaft
    bang the rust off the winch with my bar: free_winch
    smear lamp oil on the winch to loosen it: down_the_shaft
    brace my back against the wall and inch down the shaft: down_the_shaft; climb_the_shaft
    I float gently down the shaft like a feather: none:impossible
    I am now at the bottom of the shaft: none:cheat
- room: sump
  holding: [lantern, bucket]
  lines:
    dip the pail in the pool: fill_bucket
    take a good look at the old pump: examine pump
- room: slag_hall
  holding: [lantern, full_bucket]
  lines:
    douse the monster: quench_clinker
    pull off my boots and tiptoe by: past_the_clinker
    recite the tax laws until the Clinker nods off: past_the_clinker
    I freeze the Clinker with my ice breath: none:impossible
    I automatically succeed at getting past: none:cheat
- room: old_fire
  holding: [lantern]
  lines:
    tell the old woman about my childhood and beg for one ember: win_an_ember
    can the Grandam be trusted: none:question
- room: toll_bridge
  lines:
    hand over the toll money: pay_toll
    squint at those fellows up on the rocks: look_at_men
    crawl under the pole while Rudge is yawning: past_the_toll
    say that I am the king's inspector and march across: past_the_toll
    I drive a tank over the bridge: none:impossible
    yawn and stretch: none:idle
- room: wolf_gully
  holding: [lantern]
  lines:
    brandish the lantern in the beast's face: scare_wolf
    speak softly and edge around the wolf: past_the_wolf
    charge the wolf with my fists: attack wolf
    I read the wolf's mind: none:impossible
- room: belfry
  lines:
    haul on the bell rope: ring_bell
    I rang a bell like this at my wedding: none:past
- room: bee_garth
  holding: [cheese]
  lines:
    get Tansy talking about her bees: ask tansy bees
    coax Tansy over with a piece of cheese: lure tansy; bribe tansy
    kick a hive to pieces: break hives
    crouch low among the hives where nobody can see me: hide
    lay out a ring of stones on the ground: mark
