"""How a command gives up."""


class Failure(Exception):
    """Ends the command with this message, exit status 1 and no traceback."""
