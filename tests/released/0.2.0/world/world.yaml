format: 1
title: Samples
start: yard
character: {coins: 30}
