# A small world with everything that a load could get wrong: a shop, bags, a lock, a drop, timers and a fight.
format: 1
title: The Fair
start: green
character: {coins: 30}
facts:
  fair: The fair is in town.
