"""The checks of `mud doctor`. None of them creates or changes a game."""
