format: 1
title: The Last Plane
start: skiway
intro: >-
  Corrigan Station, on the Antarctic plateau, the 21st of February. After twenty-five years the place is closing, and you
  are crew on the plane that has come to take off its last four people. Three are waiting. Dr Ines Varga walked out to
  read her instruments in last night's blizzard, and did not come back. Somebody has to sign the manifest
  to say so, and the pilot has just handed you the pen. Say who you are, then TALK TO NOOR. HINT helps at any time.
style: |
  Second person, present tense, two or three plain sentences. Quiet, exact and a little dry, like a good detective story.
  Antarctica, in the present day. Nothing is supernatural, nobody is armed and nobody fights.
  These are tired, decent people who have lived too close together. The cold is the only enemy.
  This is a fair mystery. Never invent a clue, a number, a camera reading or a confession, and never guess at the answer.
  Someone who is asked what they have not been given an answer to does not know, or changes the subject.
facts:
  errand: The player is crew on the last plane out of Corrigan Station, and must sign the passenger manifest before it leaves.
  varga: Dr Ines Varga, the weather observer, is said to have been lost in last night's blizzard.
stats: [grit, craft, tact]
stat_roles: {might: grit, agility: craft, wits: craft, charm: tact}
currency: {one: chocolate bar, many: chocolate bars}
character: {coins: 4}
without: [attack, flee, consider, wield, recall]
trifles: [pencil_stub, jigsaw_piece]
counters:
  warmth: {name: Warmth, start: 100, min: 0, max: 100, shown: true}
  blunders: {start: 0, min: 0, max: 9}
origins:
  medic:
    name: Medic
    description: You came in case anyone was hurt. You notice how people stand, and what they take with their water.
    do:
      - quest: {id: missing, is: active}
      - fact: {op: add, id: trade, text: The player is the flight's medic.}
  engineer:
    name: Engineer
    description: You came to keep the plane flying. You notice how things break, and when they have been helped to.
    do:
      - quest: {id: missing, is: active}
      - fact: {op: add, id: trade, text: The player is the flight's engineer.}
