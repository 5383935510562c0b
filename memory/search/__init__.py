"""Finding entries by their words, their meaning and their time."""
