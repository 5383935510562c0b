"""The builder's exception."""


class BuildRefused(Exception):
    """A build can't be started, finished, accepted or reverted. The message is shown to the person who asked."""
