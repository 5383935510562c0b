"""Checks of a whole world, run once each file has been read."""
