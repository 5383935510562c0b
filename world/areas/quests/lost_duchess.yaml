quests:
  lost_duchess:
    name: A Ewe Called Duchess
    description: Ewart the shepherd has hurt his foot, and his best ewe is stuck on a ledge above a wolf.
    xp: 70
    journal:
      - text: Duchess is up the gully east of the sheepfold.
      - text: The wolf is no longer in the way.
        when: [{flag: wolf_passed}]
      - text: Duchess is off the ledge.
        when: [{flag: ewe_rescued}]
    hints:
      - text: Go back to Ewart in the sheepfold.
        when: [{flag: ewe_rescued}]
      - text: Go up to the ledge. Give Duchess the salt lick from the sheepfold, or lower her with a rope, or push her.
        when: [{flag: wolf_passed}]
      - text: In the gully, feed the wolf (it takes a mutton pie or a smoked eel), or wave a lantern, or attack her.

items:
  ewarts_salt:
    name: lump of salt
    plural: lumps of salt
    aliases: [lick]
    in: sheepfold
    personal: true
    description: Licked into the shape of a saddle. A sheep would follow it anywhere.
  fleece_cloak:
    name: fleece cloak
    personal: true
    description: Last year's Duchess. It is like wearing a warm, slightly offended cloud.
    wearable: true
    slot: shoulders
    armor: 1
    value: 14

npcs:
  wolf:
    name: lame wolf
    plural: lame wolves
    in: wolf_gully
    personal: true
    pronoun: she
    description: >-
      Grey-muzzled and thin as a rake, with one bad forefoot. She looks less at you than at your pockets, and she
      flinches from any gleam of light.
    persona: An old, lame, starving wolf. Cannot speak. Would much rather be fed than fight, and fears fire.
    greeting: She shows you what teeth she has.
    hp: 13
    damage: 1d4
    xp: 40
  duchess:
    name: Duchess
    aliases: [ewe, sheep]
    in: ewe_ledge
    personal: true
    pronoun: she
    description: >-
      A stout ewe with a Roman nose. She might follow salt, or be lowered on a rope, or, at a pinch, be pushed.
    persona: A ewe of immense self-regard. Cannot speak. Regards rescue as overdue and the rescuer as staff.
    greeting: >-
      "Meh," says Duchess, and you feel it.

triggers:
  meet_ewart:
    event: {enter: sheepfold}
    when: [{quest: {id: lost_duchess, is: new}}]
    do:
      - quest: {id: lost_duchess, is: active}
      - tell: >-
          "Tha's got two good feet," says the shepherd, as if it were showing off. "My Duchess is up yon gully, wi' a
          wolf at t'bottom. She'll be dead by now. Fetch her anyway, and take that salt."
  kill_wolf:
    event: {defeat: wolf}
    do:
      - set: wolf_passed
      - set: wolf_killed
      - tell: She weighs almost nothing. The way up is clear.
  report_to_ewart:
    event: {enter: sheepfold}
    when: [{flag: ewe_rescued}, {quest: {id: lost_duchess, is: active}}]
    do:
      - tell: >-
          Duchess has got here first, and is being apologised to. "Alive," says Ewart. "Well. It'll be summat else
          tomorrow." He puts a fleece cloak round your shoulders, and shows you how to keep your feet on a crag.
      - if:
          when: [{not: {flag: wolf_killed}}]
          then:
            - tell: >-
                "And t'old lass? Tha let her be?" He finds eight coins in his hat, and seems to have something in his
                eye.
            - coins: 8
            - attitude: {npc: ewart, by: 1}
      - move: {item: fleece_cloak, to: player}
      - teach: climbing
      - quest: {id: lost_duchess, is: done}
      - fact: {op: add, id: duchess, text: "The player rescued Ewart's ewe, Duchess, from a ledge."}

interactions:
  feed_wolf:
    in: wolf_gully
    means: feed the wolf a pie or an eel
    commands: [feed wolf, give pie to wolf, give eel to wolf]
    when: [{any: [{holding: mutton_pie}, {holding: smoked_eel}]}, {not: {flag: wolf_passed}}]
    otherwise: That takes meat, such as one of Oona's mutton pies, and a wolf who is still hungry.
    do:
      - if:
          when: [{holding: mutton_pie}]
          then: [{move: {item: mutton_pie, to: nowhere}}]
          else: [{move: {item: smoked_eel, to: nowhere}}]
      - send: {npc: wolf, to: nowhere}
      - set: wolf_passed
      - tell: >-
          She takes it from you as carefully as a dowager taking a cup, and carries it into her den. The way up is
          clear.
      - xp: 40
  scare_wolf:
    in: wolf_gully
    means: scare the wolf off with a lantern or lamp
    commands: [wave lantern, wave lantern at wolf, wave lamp at wolf]
    when: [{any: [{holding: lantern}, {holding: miners_lamp}, {holding: ember}]}, {not: {flag: wolf_passed}}]
    otherwise: That takes a light, from Pask's or the mine's lamp room, and a wolf to wave it at.
    do:
      - send: {npc: wolf, to: nowhere}
      - set: wolf_passed
      - tell: >-
          You swing the flame in a circle. She backs into her den a step at a time, so that it shall not look like
          running. The way up is clear.
      - xp: 30
  lure_duchess:
    in: ewe_ledge
    means: lure Duchess the ewe down with salt
    commands: [lure duchess, give salt to duchess]
    when: [{any: [{holding: ewarts_salt}, {holding: salt_lick}]}, {not: {flag: ewe_rescued}}]
    otherwise: That takes salt, from the sheepfold, and a ewe to want it.
    do:
      - send: {npc: duchess, to: nowhere}
      - set: ewe_rescued
      - tell: >-
          Duchess inspects the salt, has one lick, and walks down the sheer rock as if it were a staircase. She could
          have done it at any time. She sets off for the fold without you.
  lower_duchess:
    in: ewe_ledge
    means: lower Duchess the ewe on the rope
    commands: [lower duchess, lower duchess with rope, tie rope to duchess]
    when: [{holding: rope}, {not: {flag: ewe_rescued}}]
    otherwise: That takes a rope, and a ewe to tie it to.
    do:
      - send: {npc: duchess, to: nowhere}
      - set: ewe_rescued
      - tell: >-
          She goes down revolving slowly, and meets your eye on every turn. At the bottom she steps out of the loop and
          sets off for the fold.
  push_duchess:
    in: ewe_ledge
    means: push Duchess the ewe off the ledge
    commands: [push duchess, carry duchess]
    when: [{not: {flag: ewe_rescued}}]
    do:
      - check:
          stat: might
          difficulty: 13
          success:
            - send: {npc: duchess, to: nowhere}
            - set: ewe_rescued
            - tell: She goes down the scree sitting, like a lady on a tea tray, and stalks off towards the fold.
          failure:
            - tell: Duchess lowers her head and explains her position.
            - damage: 1d2

obstacles:
  past_the_wolf:
    in: wolf_gully
    means: get past the wolf to the ledge
    difficulty: 13
    helps: any food, fire, a calm voice, tending her bad foot
    when: [{not: {flag: wolf_passed}}]
    success:
      - send: {npc: wolf, to: nowhere}
      - set: wolf_passed
      - tell: The wolf limps into her den and lies down with her back to you. The way up is clear.
      - xp: 40
    failure:
      - tell: She snaps, and catches you, and then sniffs hopefully at your pockets.
      - damage: 1d3
  down_from_the_ledge:
    in: ewe_ledge
    means: get Duchess the ewe down from the ledge
    difficulty: 11
    helps: food, deference, a blindfold, barking like a dog, telling her to stay where she is
    when: [{not: {flag: ewe_rescued}}]
    success:
      - send: {npc: duchess, to: nowhere}
      - set: ewe_rescued
      - tell: Duchess descends, making it clear that this was her own idea, and sets off for the fold.
    failure:
      - tell: >-
          Duchess treads on your foot, and stays there a while. She licks the sweat off your hand; she does like salt.
      - damage: 1
