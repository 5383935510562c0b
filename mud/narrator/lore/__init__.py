"""Chooses the entries of a world's `lore` that a prompt should hold."""
