"""The exception with which a subcommand reports an expected error."""


class Failure(Exception):
    """Ends the command with this message, exit status 1 and no traceback."""
