"""The command parser: turns a typed line into a command, a question for the player, or a handoff."""
