format: 1
title: Dead Air
start: car_park
intro: >-
  It is your first night as a volunteer at Canal FM, and it is raining. The station went silent twenty minutes ago, in
  the middle of the travel news. You have a temporary keycard, twelve coins and no training.
style: |
  Second person, present tense, two or three brisk sentences, like a gentle workplace comedy.
  An English town today: phones, buses, instant coffee. Nothing supernatural and no violence.
  People are tired, underpaid and fond of one another.
facts:
  volunteer: The player is the new night volunteer at Canal FM, a community radio station.
character:
  coins: 12
