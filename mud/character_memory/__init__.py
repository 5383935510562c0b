"""The game's use of the memory library: what is kept of each character's play, and what is recalled."""
