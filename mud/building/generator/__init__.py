"""Generates a world or an area from a premise. Code lays out the map and puzzles, and a model writes the words."""
