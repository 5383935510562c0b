"""The `mud` command, a file per subcommand. The parts are wired together here and nowhere else."""
