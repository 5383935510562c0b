# What the shops sell, and the trifles that a search may turn up.
items:
  rope:
    name: coil of rope
    plural: coils of rope
    aliases: [line]
    description: Forty feet of tarred hemp. Pask guarantees the first thirty.
    value: 6
  lantern:
    name: horn lantern
    aliases: [light]
    description: It gives a steady light the colour of toast.
    light: true
    value: 8
  cudgel:
    name: blackthorn cudgel
    aliases: [club, stick]
    description: Sold as a walking stick, for people who expect the walk to go badly.
    damage: 1d6
    value: 8
  jerkin:
    name: leather jerkin
    aliases: [armor, armour, jacket]
    description: Stiff enough to stand up by itself, and to go on standing if you should not.
    wearable: true
    slot: body
    armor: 2
    value: 16
  salt_lick:
    name: salt lick
    description: A grey lump on a string. Sheep would sell their mothers for it.
    value: 2
  cordial:
    name: elderberry cordial
    aliases: [bottle, potion, medicine]
    description: The label lists thirty complaints, among them "bites, falls and low spirits".
    drinkable: true
    heals: 2d6+4
    value: 5
  loaf:
    name: brown loaf
    plural: brown loaves
    aliases: [bread]
    description: Still warm, and heavy for its size.
    edible: true
    heals: 1d4+1
    value: 1
  cheese:
    name: wedge of cheese
    plural: wedges of cheese
    description: Fell Blue. You can smell it through a door, and so can anything else.
    edible: true
    heals: 1d4
    value: 2
  mutton_pie:
    name: mutton pie
    aliases: [meat]
    description: A whole dinner with a lid on.
    edible: true
    heals: 2d4
    value: 3
  ale:
    name: mug of ale
    plural: mugs of ale
    aliases: [beer, pint]
    description: From the barrel marked VISITORS.
    drinkable: true
    heals: 1d4
    value: 1

  horn_button:
    name: horn button
    description: Somebody in this parish is holding their coat shut.
  clay_marble:
    name: clay marble
    description: Not quite round. A champion, on the right slope.
  candle_end:
    name: candle end
    description: An inch of tallow with a tooth mark in it.
  bent_nail:
    name: bent nail
    description: It was hit once, by an optimist.
  jay_feather:
    name: jay feather
    description: Barred with a blue that nothing else here can afford.
