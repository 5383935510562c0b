"""Retention: deleting, in the background, what is old and is neither story nor needed by a save."""
