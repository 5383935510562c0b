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
