"""Hearthwick, a text-adventure MUD server."""
