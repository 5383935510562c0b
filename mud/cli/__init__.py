"""The `mud` command: its subcommands, its settings, and the wiring of a game."""
