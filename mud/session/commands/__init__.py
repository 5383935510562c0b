"""Slash commands: what a player says to the server rather than does in the world."""
