"""The journal of finished turns: recording it, reading it back and deleting old rows."""
