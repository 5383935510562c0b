"""Imports worlds of the DikuMUD family (`mud import`).

`readers` parse each format into the records of `diku`, and `convert` turns those into a world's YAML files.
"""
