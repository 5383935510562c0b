- room: inn
  holding:
  - pebble
  - crowbar
  lines:
    bribe the innkeeper with a shiny stone: bribe marta
    I tell Marta a sob story so that she takes pity on me: persuade marta
    I loom over the bar and crack my knuckles at Marta: threaten marta
    I yell that the roof is on fire to make Marta look up: distract marta
    I stack the chairs against the door: mark
    I go at the trapdoor with the crowbar until it splinters: break trapdoor
    I feel under the tables for dropped coins: search
- room: cellar
  holding:
  - apple
  - lantern
  - pebble
  lines:
    I try to lure the rat out with the apple: lure rat
    I bounce the pebble off the rat's head: throw pebble
    I squeeze in behind the barrels and hold my breath: hide
    I make soothing noises to win the rat's trust: persuade rat
- room: quay
  holding:
  - crowbar
  lines:
    I batter the winch with the crowbar: break winch
    I write a warning on the planks in tar: mark
    I shin up the bollard for a better view: clamber bollard
- room: boathouse
  lines:
    I cut the nets down and spread them over the slip: mark
