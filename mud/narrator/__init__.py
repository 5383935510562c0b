"""The game's side of a model's turn: its prompts, its tools, and the check on what it says."""
