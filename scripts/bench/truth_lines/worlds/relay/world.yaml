format: 1
title: Relay Nine
start: dock
