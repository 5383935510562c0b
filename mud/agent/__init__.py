"""A tool-calling agent loop and its chat model back ends. Nothing here depends on the game."""
