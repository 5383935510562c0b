"""Commands that need a role."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from mud.session.auth.authenticator import Denied
from mud.session.commands.command import Command, Run, command
from mud.session.player import Player
from mud.store import Role, has_rank
from mud.text import _


def staff_command(role: Role, name: str, usage: str = "") -> Callable[[Run], Command]:
    """As `command`. An empty argument gets the usage, unless all of that is in brackets."""

    def make(run: Run) -> Command:
        @wraps(run)
        async def guarded(player: Player, argument: str) -> None:
            await require(role, player)
            if usage and not usage.startswith("[") and not argument:
                raise Denied(_("Type: /{name} {usage}", name=name, usage=usage))
            await run(player, argument)

        return replace(command(name, usage)(guarded), role=role)

    return make


async def require(role: Role, player: Player) -> None:
    """The database is asked each time, so that a role that was taken away is gone at once."""
    account = await player.game.gate.find(player.name)
    player.role = account.role if account and account.character == player.character else "player"
    if not has_rank(player.role, role):
        raise Denied(_("Only an admin can do that.") if role == "admin" else _("Only a builder can do that."))


async def audit(player: Player, action: str, subject: str = "", detail: str = "") -> None:
    await player.game.store.audit.note(player.name, action, subject, detail)
