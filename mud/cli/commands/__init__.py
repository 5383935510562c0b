"""The subcommands of `mud`. Each is a module with `configure(parser)` and `run(arguments)`."""
