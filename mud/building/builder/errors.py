"""Why a build can't be started, finished, accepted or reverted."""


class BuildRefused(Exception):
    """The message is for the person who asked."""
