"""The exceptions that end a login or a typed line early."""

from mud.text import Text, _

TRY_LATER = _("The game can't reach its database just now. Please try again in a moment.")


class Denied(Exception):
    """A refusal whose `reason` is shown to the player. `is_final` means that trying again now is no use."""

    def __init__(self, reason: Text, *, is_final: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.is_final = is_final


class BadUsage(Exception):
    """A slash command's argument does not fit its usage, which the player is then shown."""


class InputEnded(Exception):
    """The client will send no more lines."""
