"""Runs what authors script: effects, and the triggers, dialogue and origins that have them."""
