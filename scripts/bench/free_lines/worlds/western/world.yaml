format: 1
title: Tamarack Wells
start: depot
intro: >-
  The train has set you down at Tamarack Wells in the third month of a drought. The town's wind pump has stopped, and
  the tank is down to mud. You have fifteen coins and a deputy's badge that came by post.
style: |
  Second person, present tense, two or three spare sentences, as in a plain-spoken western.
  A desert railroad town in 1884: horses, kerosene and the telegraph. Nothing modern and nothing magical.
  People say less than they know. Humour is bone dry, and nobody gets shot.
facts:
  deputy: The player is the new deputy of Tamarack Wells, and has never been here before.
character:
  coins: 15
