"""Logging in, the line queue, slash commands, and bringing each player what they should read."""
