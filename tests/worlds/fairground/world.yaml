format: 1
title: Fairground
start: green
recovery: tent
character: {coins: 20}
