"""Parsers for the file formats of CircleMUD, tbaMUD, ROM and Merc. Each returns the records of `diku`."""
