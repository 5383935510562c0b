"""Verbs that inform the player or set preferences, and change nothing in the world."""
