- room: carriers_yard
  lines:
    I build a snowman by the gate: mark
    I praise Dob's driving to get on his good side: persuade dob
- room: bakery
  holding:
  - horn_button
  lines:
    I promise Oona a few coins if she will do me a favour: bribe oona
    I pretend to faint so that Oona leaves her post: distract oona
- room: chandlery
  holding:
  - cudgel
  lines:
    I slap my cudgel into my palm and glare at Mr Pask: threaten pask
    I check along the shelves for anything that has rolled to the back: search
- room: toll_bridge
  holding:
  - loaf
  lines:
    I claim to have the plague and cough my way past Rudge: past_the_toll
    I wait until the captain blinks and dash under the pole: past_the_toll
- room: wolf_gully
  lines:
    I snap off an icicle and fend the wolf off as I sidle by: past_the_wolf
- room: ewe_ledge
  lines:
    I mimic a ram calling from below so that Duchess comes down: down_from_the_ledge
- room: jetty
  lines:
    I tear up a plank and float over to the island on it: across_the_mere
- room: weir
  holding:
  - rope
  lines:
    I knot my bootlaces together and lasso the clapper: raise_the_clapper
- room: old_vault
  holding:
  - lantern
  lines:
    I read the Rat King a formal notice of eviction: depose_rat_king
- room: belfry
  holding:
  - clay_marble
  lines:
    I flick my marble at the pigeons: throw clay_marble
    I tie my scarf to the louvres as a signal: mark
