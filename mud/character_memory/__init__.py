"""Connects the `memory` library to the game: what is logged for each character, and what goes into their prompts."""
