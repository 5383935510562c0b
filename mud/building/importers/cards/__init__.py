"""Imports Character Cards (V1, V2 and V3) and SillyTavern's World Info. `importer` is the entry point."""
