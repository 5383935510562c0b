"""The truth filter: checks prose against the game's state, without a model. It is best effort."""
