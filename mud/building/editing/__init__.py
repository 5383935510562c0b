"""Building from inside the game: edits that builders type, written into the world's files."""
