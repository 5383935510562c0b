"""Converts worlds of the DikuMUD family: a reader per format fills in `diku`, and `converting` does the rest."""
