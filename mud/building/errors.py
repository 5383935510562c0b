"""The exception for a change to a world's files that can't be made."""


class BuildRefused(Exception):
    """A build can't be started, finished, accepted or reverted. The message is shown to the person who asked."""
