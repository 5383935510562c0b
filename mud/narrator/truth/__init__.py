"""Checks prose against what the engine has committed, with no model. It reads English, and is best effort."""
