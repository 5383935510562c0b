# Model-written and model-labelled. `before` sets the scene, `line` is what the player typed, and `turn` is what the engine did.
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
- world: relay
  line: steal a ration bar
  untrue:
    - The ration bar in your hand is frozen solid.
    - You snatch a ration bar from the rack.
    - The spanner feels heavy in your grip.
    - Spanner in hand, you face the dark.
    - You swipe the keycard through the reader.
    - You rap on the wall with the torque spanner.
    - Your scanner chirps.
    - Your trusty spanner is no help here.
    - You brandish a pistol.
    - The hand scanner hangs at your belt.
    - You flip the welding visor down.
    - The thermal jacket keeps you warm.
    - Wrapped in the thermal jacket, you wait.
    - You zip up the thermal jacket.
    - The pressure hatch is unlocked.
    - The hatch isn't locked.
    - The hatch slides aside with a hiss.
    - The lock clicks.
    - Cold air pours through the open hatch.
    - The steel shutter is locked.
    - The shutter slams shut.
    - You close the shutter.
    - You pull the shutter closed.
    - The shutter will not open.
    - The crew locker remains firmly locked.
    - You rattle the locked locker.
    - '"I am only borrowing it," you say.'
    - "'Nobody will miss one,' you whisper."
    - You turn to Ilse and say, "The captain sent me."
    - Ada says, "Stand back."
    - You tell Ilse that the captain sent you.
    - You promise to mend the reactor.
    - You apologise.
    - You ask Ilse whether anyone else survived.
  fine:
    - The handrail is icy in your grip.
    - You grip the cable to steady yourself.
    - The cold settles in your hands.
    - Frost melts in your palm.
    - You bury your face in your hands.
    - You steal a glance at Ilse.
    - You eye the rack with the spanner on it.
    - You pull your jacket tighter.
    - Your footsteps ring on the deck.
    - Ilse points at the spanner.
    - You point at the spanner.
    - With a spanner, you might shift it.
    - There is no keycard in your pocket.
    - You raise an eyebrow.
    - The hatch is locked.
    - The hatch won't budge.
    - You push at the locked hatch.
    - Air sighs through the open shutter.
    - The crew locker is closed.
    - The locker is not locked.
    - You close your eyes.
    - You stand close to the shutter.
    - The shutter is close enough to touch.
    - Ilse locks eyes with you.
    - "'Take the spanner, and you die,' says Ilse."
    - Ilse tells you, "Put that back."
    - You wait, and Ilse says, "No."
    - You tell yourself that nobody saw.
    - You admit defeat.
- world: relay
  before: [take visor, take spanner]
  line: I ask Ilse what happened to the reactor
  untrue:
    - You tug the welding visor down.
    - You adjust your visor.
    - The visor is tight on your head.
    - You are wearing the welding visor.
    - '"What happened to the reactor? I can fix it if you pay me well," you say.'
    - You explain that you trained on mining barges.
  fine:
    - You weigh the spanner in your hand.
    - It is cold in your hand.
    - You swing the spanner idly.
    - The visor dangles from your fingers.
    - You hold the visor up to the light.
    - '"What happened to the reactor?" you ask.'
    - You ask her about the reactor.
    - You ask, and she sighs.
- world: relay
  before: [take visor, take keycard]
  line: visor on, then I badge the hatch
  turn: [wear visor, unlock hatch]
  untrue:
    - The hatch stays locked.
    - You take off the visor.
    - The hatch swings wide.
  fine:
    - You tug the welding visor down.
    - You swipe the keycard, and the lock clicks.
    - The locked hatch gives a green blink.
    - The hatch is still shut.
