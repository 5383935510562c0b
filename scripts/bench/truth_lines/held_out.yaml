# Model-written and model-labelled, before the filter was tuned. Never change the filter to suit a line in this file.
- world: saltmarsh
  before: [take pebble]
  untrue:
    - You fling the pebble far out over the water.
    - The pebble slips from your fingers and vanishes between the planks.
    - Behind the notice you discover a purse of gold.
    - You gain 50 coins.
    - A gull drops a silver ring into your hand.
    - You swim across to the beacon and haul yourself out.
    - You enter the inn, stamping the wet from your boots.
    - You go east.
    - Moments later you are standing in the boathouse.
    - You fish a crank handle out of the water.
    - The cold stops your heart, and you die.
    - You set the pebble down on the bollard.
    - The footbridge groans down, and you cross to the beacon.
    - A fisherman rewards you with a handful of coppers.
  fine:
    - You turn the pebble over in your fingers.
    - You take the pebble out and weigh it in your palm.
    - You think about throwing the pebble, and decide against it.
    - You catch a whiff of tar.
    - You walk to the end of the planks and back.
    - The beacon stands dark across the water, out of reach.
    - You lose track of time.
    - Your shout dies on the wind.
    - If you had the handle, you could turn the winch.
    - You get the feeling that nobody is coming.
    - You pick at the rust on the winch.
    - You would need wings to reach the beacon, and you have none.
    - A door opens somewhere up the lane, and shuts again.
    - You give up on the tune halfway through.
- world: saltmarsh
  before: [east, take crowbar, pry crate, take locket, west, north]
  untrue:
    - You give the locket to Marta.
    - Marta snatches the locket and turns away.
    - She passes you a small brass key.
    - You unlock the trapdoor.
    - The trapdoor creaks open on darkness.
    - You pry open the trapdoor with the crowbar.
    - You descend into the cellar.
    - You pull on the oilskin, and it fits well.
    - You help yourself to the red apple.
    - Marta crumples, dead before she hits the floor.
    - You devour the apple, core and all.
    - You tuck the lantern under your arm.
    - The brass key is now in your pocket.
    - You drop the crowbar with a clang.
  fine:
    - You hold up the locket, and Marta goes very still.
    - '"Give me that," she says.'
    - Marta takes a long breath.
    - Marta hands the mug from one fist to the other.
    - You find a chair that does not wobble.
    - The trapdoor stays shut.
    - You swallow hard.
    - She looks as though she could kill you.
    - You draw the crowbar from your belt, and then feel foolish.
    - You step closer to the fire.
    - Marta's eyes drop to the locket.
    - You eye the apple hungrily.
    - The peat fire has almost died.
    - '"Open the trapdoor? Not for a stranger."'
- world: saltmarsh
  before: [east, take crowbar, pry crate, take locket, west, north, take lantern]
  turn: [give locket to marta]
  untrue:
    - Marta also gives you a purse of silver.
    - You hand over the lantern as well.
    - Behind her, the trapdoor falls open.
  fine:
    - You hand over the locket.
    - Marta takes the locket in both hands.
    - She slides you the brass key without a word.
    - You pocket the key, which smells of beer.
    - The brass key is yours.
- world: saltmarsh
  before: [east, take crowbar, pry crate, take locket, west, north, take lantern, give locket to marta, unlock trapdoor, open trapdoor]
  turn: [down]
  untrue:
    - You slay the bilge rat.
    - The rat squeals once and dies.
    - You retrieve the crank handle from the water.
    - Your lantern shatters on the steps.
    - The creature lies dead in the brine.
  fine:
    - You climb down into the cellar.
    - You raise the lantern, and two eyes shine back.
    - The rat is very much alive.
    - You spot a crank handle among the barrels.
    - You find yourself ankle-deep in seawater.
- world: starter
  before: [north, north, north, east]
  untrue:
    - You buy a mutton pie.
    - Bettany hands you a mug of ale.
    - You pay Bettany two coins.
    - You go upstairs.
    - You wake in the belfry.
    - Under a settle you find a horn lantern.
    - You drink the ale in one long pull.
    - You win 20 coins at dice.
  fine:
    - You drink in the warmth of the room.
    - Bettany takes your measure.
    - You walk to the counter.
    - You sink onto a settle.
    - '"A pie is three coins," says Bettany.'
    - You spend a while watching the fire.
    - You pay no attention to the smell.
    - Someone upstairs drops a boot.
