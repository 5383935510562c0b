"""Exporting a save as `savegame.json`, and importing one."""
