"""Changes that come from outside play: logging in and out, hot reload, restoring a save, and repairing state."""
