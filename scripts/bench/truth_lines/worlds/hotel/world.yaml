format: 1
title: The Hotel Marlowe
start: lobby
