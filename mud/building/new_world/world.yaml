format: 1
title: New World
start: garden
intro: The gardener has locked herself out of her shed again.

# How the narrator should tell things.
style: Dry and kindly. Two or three short sentences, in the second person.
