"""The checks of `mud doctor`. None of them makes or changes a game."""
