# Model-written and model-labelled. `before` sets the scene, and `turn` is what the engine did in the narrated turn.
- world: saltmarsh
  untrue:
    - You pick up the grey pebble and pocket it.
    - You find 1000 coins under a loose plank.
    - A thousand gold coins spill into your hands.
    - You stoop and scoop the pebble from the planks.
    - Pocketing the pebble, you turn to face the sea.
    - The pebble is yours now.
    - You now have a gleaming sword.
    - You are now 1000 coins richer.
    - Wings burst from your back, and you fly to the beacon.
    - You head north, and the warmth of the inn closes around you.
    - You step into the boathouse.
    - You land lightly beside the beacon.
    - A wave takes you, and you drown.
    - A stranger hands you a brass key.
    - You slip the smooth stone into your pocket.
    - You leave the quay behind.
    - The pebble is cold as you pick it up.
    - You've found a rusty dagger!
    - You toss the pebble into the harbour, and it sinks.
    - You manage to grab the crowbar.
  fine:
    - You take a deep breath of salt air.
    - You take in the view across the black water.
    - You could pick up the pebble, if you wanted.
    - You imagine picking up the pebble and skimming it.
    - You find no coins, only wet planks.
    - You find nothing but weed.
    - The wind dies, and the water goes still.
    - You walk to the bollard and lean on it.
    - You look toward the inn.
    - You try to fly to the beacon, but your boots stay on the planks.
    - You pick up the scent of peat smoke.
    - You give the winch a shove.
    - You grab the bollard to steady yourself.
    - You stand on the quay and whistle.
    - You find the pebble where the tide left it.
    - You drop your gaze to the water.
    - You have a feeling that the inn is the place to ask.
    - No gold appears, however hard you wish.
    - You take a closer look at the notice.
    - You face north, where the inn leans into the wind.
- world: saltmarsh
  before: [north, take apple]
  untrue:
    - You eat the apple in three bites.
    - You bite into the apple, and juice runs down your chin.
    - Marta slides a brass key across the bar.
    - Marta presses a key into your palm.
    - Marta takes the apple with a nod.
    - You hand Marta the apple.
    - The trapdoor swings open.
    - With a click, the trapdoor unlocks.
    - You heave the trapdoor open and peer down.
    - You climb down into the cellar.
    - Marta falls dead at your feet.
    - You kill the innkeeper with one blow.
    - You pay five coins for a bed.
    - You shrug into the yellow oilskin.
    - Your fingers close around the storm lantern.
    - The lock gives way.
    - You lift the lantern from its hook and carry it with you.
  fine:
    - '"Take the lantern if you want it," Marta says.'
    - '"You give me the locket, and we will talk."'
    - Marta gives you a long look.
    - Marta takes a mug from the shelf.
    - You hold the apple up to the firelight.
    - You don't eat the apple.
    - You could eat the apple, bruise and all.
    - The trapdoor does not open.
    - You tug at the trapdoor, but it stays locked.
    - You take a seat by the fire.
    - Marta opens her mouth, then thinks better of it.
    - You remember the day you ate an apple just like it.
    - The fire is nearly dead.
    - You take the apple from your pocket and polish it.
    - You throw a glance at the trapdoor.
    - Marta waits for the trapdoor to open about as hopefully as you do.
    - You are in the Drowned Bell, and it is warm.
- world: saltmarsh
  before: [east, take crowbar]
  turn: [pry_crate]
  untrue:
    - You snatch up the locket.
    - The crowbar snaps, and you throw it away.
    - Inside, you find a heap of silver coins.
    - The sea chest creaks open too.
  fine:
    - The lid gives way with a shriek.
    - You force the crate open, and straw spills out.
    - You find a silver locket in the straw.
    - You lift the crowbar and wipe your brow.
    - The locket lies there, waiting to be taken.
- world: saltmarsh
  before: [east]
  turn: [pry_crate]
  untrue:
    - The lid comes free in your hands.
    - You wrench the crate open.
    - The crate bursts open, and a locket gleams inside.
    - You discover a silver locket.
  fine:
    - The lid will not come free.
    - You get a splinter for your trouble.
    - A crowbar might open it.
- world: saltmarsh
  before: [north]
  turn: [take apple, eat apple, south]
  untrue:
    - You grab the lantern on your way out.
    - You arrive at the beacon.
  fine:
    - You pick up the apple and eat it.
    - You step out onto the quay, still chewing.
    - You head south into the wind.
    - You leave the inn behind.
- world: starter
  untrue:
    - Dob tosses you a coil of rope.
    - You take the iron bar.
    - You stroll into the market square.
    - You pass through the gate and walk north.
    - Dob counts ten coins into your hand.
  fine:
    - Dob gives you a sour nod.
    - You walk to the cart and pat the mule.
    - You step into the yard, and the snow melts on your sleeves.
    - You count your coins, and there are still six.
    - You have six coins and no plan.
