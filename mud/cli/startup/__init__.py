"""Builds a game from the settings, opens its ports and shuts it down."""
