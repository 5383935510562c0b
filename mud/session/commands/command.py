"""Declaring a slash command: an async function or method, whose docstring is its help."""

import inspect
import unicodedata
from collections.abc import Awaitable, Callable, Container
from dataclasses import dataclass, replace
from functools import partial

from mud.session.auth.authenticator import Authenticator
from mud.session.errors import Denied
from mud.session.interrupts import Interrupts
from mud.session.player import Player
from mud.store import Role, has_rank
from mud.text import _

SLASHES = ("/", "／")


@dataclass(frozen=True, slots=True)
class SlashCommand:
    """A slash command. `run` is called with the player and the rest of the line, and may raise `Denied`."""

    name: str
    help: str
    run: Callable[..., Awaitable[None]]
    usage: str = ""
    aliases: tuple[str, ...] = ()
    interrupts: Interrupts = Interrupts.NEVER
    role: Role = "player"  # The lowest role that may run it, or see it listed.
    needs_database: bool = True  # If not, it also runs while play is paused, and must never wait.
    switches: tuple[str, ...] = ()  # As in @dig/teleport. If it has any, `run` also gets those that were typed.

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    def giving_way_to(self, taken: Container[str]) -> "SlashCommand":
        """This command without the names that plug-ins have taken. If its own is one, it becomes /mud:name."""
        name = f"mud:{self.name}" if self.name in taken else self.name
        return replace(self, name=name, aliases=tuple(alias for alias in self.aliases if alias not in taken))


def command(
    name: str,
    usage: str = "",
    *,
    aliases: tuple[str, ...] = (),
    interrupts: Interrupts = Interrupts.NEVER,
    role: Role = "player",
    needs_database: bool = True,
    switches: tuple[str, ...] = (),
) -> Callable[[Callable[..., Awaitable[None]]], SlashCommand]:
    """Decorator that makes `/name` of a function or a method."""
    return lambda run: SlashCommand(
        name, inspect.getdoc(run) or "", run, usage, aliases, interrupts, role, needs_database, switches
    )


def declared_commands(group: type) -> list[SlashCommand]:
    """The commands in a class's body, in order and unbound."""
    return [member for member in vars(group).values() if isinstance(member, SlashCommand)]


def bound_commands(group: object) -> list[SlashCommand]:
    """The commands of an object's class, bound to that object."""
    return [replace(each, run=partial(each.run, group)) for each in declared_commands(type(group))]


def split_slash_command(line: str) -> tuple[str, str]:
    """The command's name, normalised, and the rest of the line."""
    name, *argument = line[1:].split(maxsplit=1) or [""]
    return unicodedata.normalize("NFKC", name).casefold(), "".join(argument)


async def require_role(role: Role, player: Player, auth: Authenticator) -> None:
    """Raise `Denied` unless the player has the role. The database is read each time, so a revocation is immediate."""
    account = await auth.account_of(player.name, player.character)
    player.role = account.role if account else "player"
    if not has_rank(player.role, role):
        raise Denied(_("Only an admin can do that.") if role == "admin" else _("Only a builder can do that."))
