"""Imports worlds of the DikuMUD family, and in `cards`, character cards and lorebooks (`mud import`).

`readers` parse each format into the records of `diku`, and `convert` turns those into a world's YAML files.
"""
