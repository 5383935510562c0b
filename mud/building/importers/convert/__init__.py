"""Converts the records of `diku` to the YAML files of a world."""
