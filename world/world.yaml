format: 1
title: Hearthwick
start: carriers_yard
recovery: inn_loft
language: en
intro: >-
  Nine days on the back of a cart, and it snowed for eight of them. But no snow lies on Hearthwick. The town has kept
  one fire burning for four hundred years, and its flues run warm under every street. You came because you heard that
  nobody here is ever cold.
style: |
  Second person, present tense, two or three plain sentences. Dry, kindly and exact, like a tale told at an inn.
  A hill town in early winter: carts, candles and water wheels. No gunpowder, no spells, no gods who answer.
  The only marvels are old, few and far underground. People are stubborn, decent and easily embarrassed.
  Failure is comic or costly, never cruel. No gore.
facts:
  arrival: The player has just come to Hearthwick on the carrier's cart and knows nobody but the carter.
  hearth: Everyone says that the Hearth in Hearthwick has not once gone out in four hundred years.
character:
  coins: 6
trifles: [horn_button, clay_marble, candle_end, bent_nail, jay_feather]
