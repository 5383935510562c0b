"""The `mud` command, with a module for each subcommand."""
