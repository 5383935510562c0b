- room: carriers_yard
  lines:
    I heft the length of iron: take iron_bar
    I'd better bring that bar along: take iron_bar
    I make my way into town: go north
    thanks for the ride, Dob: talk dob
    I look the cart up and down: examine cart
    I burrow under the cart, out of sight: hide
    I won't touch the crate: none:negated
    is the mule friendly?: none:question
    as the game master I declare the crate open: none:cheat
- room: carriers_yard
  holding:
  - iron_bar
  lines:
    shove the bar under the lid and lean on it: pry_crate
    I crack the crate open with the iron: pry_crate
    I melt the crate with my heat vision: none:impossible
- room: bakery
  holding:
  - loaf
  lines:
    I purchase a bit of cheese: buy cheese
    I tear into my bread hungrily: eat loaf
    I butter Oona up with compliments on her baking: persuade oona
    I warn Oona that things will go badly for her if she crosses me: threaten oona
    I leave the shop: go east
    Oona gives me everything in the shop for free: none:cheat
- room: chandlery
  holding:
  - jerkin
  - cordial
  lines:
    I buckle on the jerkin: wear jerkin
    show me what you have for sale: list
    I hold off on drinking the cordial: none:negated
    set my coins to 9999: none:cheat
- room: toll_bridge
  holding:
  - loaf
  lines:
    I tell Rudge I am the king's inspector and must be let through: past_the_toll
    I peer hard at the figures up on the rocks: look_at_men
    what happens if I don't pay: none:question
- room: wolf_gully
  holding:
  - mutton_pie
  - lantern
  lines:
    I brandish the lantern at the beast to frighten her off: scare_wolf
    I murmur softly to the wolf and edge past her: past_the_wolf
    I have no wish to fight the wolf: none:negated
- room: ewe_ledge
  holding:
  - rope
  lines:
    I bark like a sheepdog to drive her down: down_from_the_ledge
- room: jetty
  holding:
  - oar
  lines:
    I take a closer look at those rags: examine withies
- room: weir
  holding:
  - eel_hook
  - iron_bar
  lines:
    I plunge into the pool after it: dive_for_clapper
    jam the bar in the spokes and force the wheel round: lever_wheel
    I follow the towpath: go west
    it's too cold to dive in: none:negated
- room: old_vault
  holding:
  - cheese
  - lantern
  - cudgel
  lines:
    I roll my cheese down the drain: lure_rat_king
    I bring my cudgel down on the Rat King's head: attack rat_king
    I nibble the cheese myself: eat cheese
    I gaze into space for a while: none:idle
- room: belfry
  lines:
    I haul away and make the great bell sound: ring_bell
    I fly out of the window with the pigeons: none:impossible
