"""/quit, which leaves the game."""

from mud.api import Caller, Plugin, _

plugin = Plugin("quit")


@plugin.command("quit", aliases=("exit", "logout"), needs_database=False)
def leave(caller: Caller, argument: str) -> None:
    """Leave the game. An account keeps its place and its things."""
    caller.disconnect(_("Goodbye.") if caller.is_guest else _("Goodbye. Your place is kept."))
