"""A small space station that uses counters, verbs, events, origins and endings."""

SETTINGS = """\
counters:
  oxygen: {name: Oxygen, start: 10, min: 0, max: 10, shown: true}
  power: {start: 3, min: 0, shared: true}
  suspicion: {start: 77}
stats: [Grit, tech, nerve]
stat_roles: {charm: tech}
currency: {one: credit, many: credits}
character: {coins: 2, stats: {tech: 2}}
without: [recall, attack]
origins:
  engineer: {name: Engineer, description: You built half of this place., do: [{set: knows_ducts}]}
  medic: {name: The Ship's Medic}
"""
AREA = """\
rooms:
  hall:
    name: Hall
    description: "The gauge reads {oxygen}, {player}. {Not this}."
    exits: {north: lock, east: {to: duct, when: [{origin: engineer}, {flag: knows_ducts}]}}
    details: {poster: "Power: {power}."}
  lock: {name: Airlock, exits: {south: hall, north: space}}
  space: {name: Space, exits: {south: lock}}
  duct: {name: "{player}'s Duct", exits: {west: hall}}
items:
  meter: {name: meter, in: hall}
  locker: {name: locker, in: hall, fixed: true, container: {state: closed}}
  mug: {name: mug, in: hall}
  log: {name: logbook, in: hall, text: "Day nine, {player}."}
  suit: {name: suit, in: hall, wearable: true, personal: true}
  red_wire: {name: red wire, in: hall, fixed: true}
  blue_wire: {name: blue wire, in: hall, fixed: true}
npcs:
  robot: {name: robot, in: hall, greeting: "Hello, {player}."}
verbs:
  scan:
    commands: ["scan {item}", "point meter at {item}", "扫描{item}"]
    means: scan something with the meter
    when: [{holding: meter}]
    otherwise: You have nothing to scan with.
    do: [{tell: "The meter finds nothing odd in {item}."}]
  key_in:
    commands: ["type|enter {text}"]
    means: type a code
    when: [{in: hall}]
    do: [{if: {when: [{text: ["4471", "121.5", the wind]}], then: [{tell: Click.}], else: [{tell: "Not {text}."}]}}]
  vaporise:
    commands: ["vaporise {thing}"]
    do: [{move: {item: "{thing}", to: nowhere}}, {tell: "{Thing} is gone."}]
  bribe_with:
    commands: ["ply {npc} with {item}"]
    when: [{holding: "{item}"}]
    do: [{move: {item: "{item}", to: "{npc}"}}, {attitude: {npc: "{npc}", by: 1}}]
  password:
    commands: ["murmur swordfish to {npc}"]
    secret: true
    do: [{tell: It lets you in.}]
interactions:
  vent: {commands: [open valve], do: [{counter: {id: oxygen, by: -6}}]}
  sip: {commands: [breathe], do: [{counter: {id: oxygen, by: -1}}]}
  refill: {commands: [refill tank], do: [{counter: {id: oxygen, to: 10}}]}
  leak: {commands: [kick pipe], do: [{counter: {id: oxygen, by: -1d4}}]}
  crank: {commands: [crank dynamo], do: [{counter: {id: power, by: 2}}]}
  radio: {commands: [call earth], when: [{counter: {id: power, at_least: 5}}], do: [{set: called}]}
  override: {commands: [plugh zork], means: the override, secret: true, do: [{tell: Overridden.}]}
  code: {commands: [dial 9051], means: dial the number, do: [{tell: It rings.}]}
  defuse: {commands: [snip red wire], do: [{tell: Safe.}]}
  hack: {commands: [hack door], do: [{check: {stat: TECH, difficulty: 1, success: [{coins: 1}]}}]}
triggers:
  hot: {event: {verb: {id: scan, item: locker}}, instead: true, do: [{tell: "The meter shrieks at {item}."}]}
  beep: {event: {verb: scan}, do: [{tell: Beep.}]}
  shiver: {event: {read: log}, do: [{tell: Your neck prickles.}]}
  draught: {event: {leave: hall}, do: [{tell: A draught follows you.}]}
  unsuited: {event: {enter: space}, instead: true, when: [{not: {wearing: suit}}], do: [{tell: Not without a suit.}]}
  sealed: {event: {remove: suit}, instead: true, when: [{in: space}], do: [{tell: Not out here.}]}
  thin: {event: {every: {interval: 10s, in: space}}, do: [{counter: {id: oxygen, by: -5}}]}
  low: {event: {counter: {id: oxygen, at_most: 5}}, do: [{tell: You feel faint.}]}
  choke: {event: {counter: {id: oxygen, at_most: 0}}, do: [{end: {title: Out of Air, text: "Sleep, {player}."}}]}
"""
