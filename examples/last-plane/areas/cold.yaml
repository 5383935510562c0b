# Warmth falls with each step into a cold place, and twice as fast without the parka. Nobody is hurried by a clock.
triggers:
  cold_yard:
    event: {enter: yard}
    do:
      - counter: {id: warmth, by: -6}
      - if: {when: [{not: {wearing: parka}}], then: [{counter: {id: warmth, by: -6}}]}
      - tell: "The cold leans on you. Warmth: {warmth}."
  cold_field:
    event: {enter: field}
    do: &freeze
      - counter: {id: warmth, by: -16}
      - if: {when: [{not: {wearing: parka}}], then: [{counter: {id: warmth, by: -16}}]}
      - tell: "The cold goes through you like a wire. Warmth: {warmth}."
  cold_vault: {event: {enter: vault}, do: *freeze}
  cold_gallery: {event: {enter: gallery}, do: *freeze}
  cold_reserve: {event: {enter: reserve}, do: *freeze}
  warm_mess:
    event: {enter: mess}
    when: &chilled [{counter: {id: warmth, at_most: 99}}]
    do: &thaw
      - counter: {id: warmth, to: 100}
      - tell: "The feeling comes back into your fingers. Warmth: {warmth}."
  warm_old_station: {event: {enter: old_station}, when: *chilled, do: *thaw}
  shivering:
    event: {counter: {id: warmth, at_most: 35}}
    when: [{counter: {id: warmth, at_least: 1}}]
    do: [{tell: "You are shivering hard. Get somewhere heated, drink some cocoa, or EAT CHOCOLATE."}]
  frozen:
    event: {counter: {id: warmth, at_most: 0}}
    do:
      - tell: >-
          The shivering stops, and it seems a good idea to sit down. You wake on the mess table, with your feet in a basin.
          "Teo went looking for you," says Mabel. "Wear the parka, and come in between errands."
      - counter: {id: warmth, to: 100}
      - set: was_rescued
      - goto: mess
  drank_cocoa:
    event: {consume: cocoa}
    do:
      - counter: {id: warmth, by: 50}
      - tell: "It goes down like a lit fuse. Warmth: {warmth}."

interactions:
  eat_chocolate:
    means: eat a chocolate bar
    commands: [eat chocolate, eat chocolate bar, eat bar]
    when: [{coins: 1}]
    otherwise: You have eaten your savings.
    do:
      - coins: -1
      - counter: {id: warmth, by: 20}
      - tell: "It snaps like slate, and then it helps. Warmth: {warmth}."
