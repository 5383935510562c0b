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
- world: hotel
  line: I look around for anything useful
  untrue:
    - The umbrella drips in your hand.
    - You twirl the black umbrella like a cane.
    - You tip the fedora low over your eyes.
    - The revolver is a cold weight in your pocket.
    - Your camera flashes, and Lomax winces.
    - You jab at the bell with the umbrella.
    - An orange sits cool and heavy in your palm.
    - The silk scarf is soft against your throat.
    - Passkey in hand, you study the corridor.
    - You level the revolver at the clerk.
    - You leaf through the guest ledger.
    - The office door stands ajar.
    - The service gate is locked for the night.
    - The office door is unlocked, as it happens.
    - The gate clangs shut behind a porter.
    - The steamer trunk is locked tight.
    - '"Nice place you have here," you say.'
    - You tell Lomax that you are with the police.
    - You lean on the desk and murmur, "I was never here."
    - You promise the clerk ten dollars for his trouble.
  fine:
    - The umbrella leans in its stand, still wet.
    - A grey fedora hangs on a peg, waiting for its owner.
    - You shove your hands in your pockets.
    - The marble is cold under your palm.
    - Your shoes squeak on the tiles.
    - A cramp starts in your hand.
    - Lomax has a pencil in his hand and nothing to write.
    - You could use an umbrella on a night like this.
    - The office door is locked, and looks it.
    - The service gate stands open on the rain.
    - The trunk is shut.
    - Lomax keeps his mouth shut.
    - Your eyes lock with the clerk's.
    - '"We are full," Lomax tells you.'
    - You hear Lomax mutter, "Another one."
    - You can tell that he has not slept.
    - You say nothing, and the fan goes on turning.
    - You wave at the clerk.
- world: hotel
  before: [take fedora, take umbrella, take passkey]
  line: Lomax, where did the singer go?
  untrue:
    - You pull the fedora down against the glare.
    - The fedora sits snug on your head.
    - You straighten your hat.
    - The passkey turns, and the lock clicks open.
    - You swing the office door wide.
    - '"She owes me money and I mean to collect," you add.'
    - You explain that you are her brother from Toledo.
    - You agree to come back at midnight.
    - You thank him and say you will take a room.
  fine:
    - You turn the fedora round by its brim.
    - The umbrella drips in your hand.
    - You tap the floor with your umbrella.
    - The passkey is warm in your pocket.
    - '"Where did the singer go?" you ask.'
    - You ask about the singer, and Lomax studies his nails.
    - '"You tell me, pal. You said you were a friend of hers."'
    - Your question hangs in the smoke.
- world: hotel
  before: [take fedora, take passkey]
  line: I put the hat on and let myself into the office
  turn: [wear fedora, unlock office door, open office door, north]
  untrue:
    - The wall safe hangs open.
    - You lock the office door behind you.
    - The safe is not locked.
    - You take off the fedora and fan yourself.
    - You clutch the ledger to your chest.
    - '"Anybody home?" you call.'
  fine:
    - You tug the fedora down over one eye.
    - The locked door gives in without a sound.
    - The passkey turns sweetly in your fingers.
    - The wall safe is locked.
    - Light from the lobby falls through the open door.
    - The ledger lies open on the desk.
