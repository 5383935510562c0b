"""/stat, /flag, /counter, /teleport, /summon, /give, /take and /force: a game master's commands."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from mud.engine.verbs.social.talk import unquoted
from mud.session.admin.game_master import Admin, GameMaster
from mud.session.commands.command import command, require_role
from mud.session.errors import BadUsage
from mud.session.player import Player
from mud.store import name_key
from mud.text import _, listed

_SWITCHES = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
# The first word, and the rest. An = may stand between them, as on Evennia and MUSH.
_WHO_AND_REST = re.compile(r"([^\s=＝]*)\s*[=＝]?\s*(.*)", re.DOTALL)
_SPEECH = re.compile(
    r"""(?P<npc>[^=＝]+?)(?:\s*[=＝]\s*|\s+)(?:(?P<verb>say|emote|pose)\s+|(?P<mark>["“':]))(?P<words>.+)""", re.I
)


@dataclass(frozen=True)
class GameMasterCommands:
    """Reads a game master's typed commands, and hands them to the `GameMaster`."""

    master: GameMaster
    go_to: Callable[[Player, str], Awaitable[None]]  # Runs /goto.

    @command("stat", "WHO", role="admin")
    async def stat(self, player: Player, argument: str) -> None:
        """Show a player's state, online or not, or the world's.

        WHO is a player's name, me or world.
        """
        title, rows = await self.master.sheet(_admin(player), argument)
        lines = (_("  {heading}: {entries}", heading=name, entries=listed(entries or "-")) for name, entries in rows)
        player.tell(title, *lines)

    @command("flag", "WHO FLAG [on | off]", role="admin")
    async def flag(self, player: Player, argument: str) -> None:
        """Set or clear a flag of a player's, or of the world's.

        WHO is a player's name, me or world. The world's flags are those that its files call states.
        """
        who, rest = _who_and_rest(argument)
        name, is_on = rest.removeprefix("!"), not rest.startswith("!")
        if (switch := re.fullmatch(r"(.+?)[\s=]+(\w+)", rest)) and switch[2].casefold() in _SWITCHES:
            name, is_on = switch[1], _SWITCHES[switch[2].casefold()]
        player.tell(await self.master.flag(_admin(player), who, name, is_on))

    @command("counter", "WHO COUNTER VALUE", role="admin")
    async def counter(self, player: Player, argument: str) -> None:
        """Set or change a counter of a player's, or of the world's.

        WHO is a player's name, me or world. VALUE is 5 or =-5 to set it, and +5 or -5 to change it.
        """
        who, rest = _who_and_rest(argument)
        if not (parts := re.fullmatch(r"(.+?)(?:\s+|(?=[=+]))(=?\s*[+-]?\s*[^\s=]+)", rest)):
            raise BadUsage
        player.tell(await self.master.counter(_admin(player), who, parts[1], parts[2]))

    @command("teleport", "[NAME] PLACE", aliases=("tel",), role="builder")
    async def teleport(self, player: Player, argument: str) -> None:
        """Go to a place, or as an admin, move a player there.

        PLACE is the id or name of a room, or of a player, item or NPC that is in it. The player need not be online.
        """
        who, place = _who_and_rest(argument, needs_rest=False)
        if not place or not (self._is_a_player(who) or "=" in argument):
            await self.go_to(player, argument)
        elif who.casefold() == "me":
            await self.go_to(player, place.removeprefix("to "))
        else:
            await require_role("admin", player, self.master.auth)
            player.tell(await self.master.teleport(_admin(player), who, place.removeprefix("to ")))

    @command("summon", "NAME [PLACE]", aliases=("transfer",), role="admin")
    async def summon(self, player: Player, argument: str) -> None:
        """Bring a player to you, or to a place, online or not."""
        who, place = _who_and_rest(argument, needs_rest=False)
        player.tell(await self.master.teleport(_admin(player), who, place.removeprefix("to ")))

    @command("give", "NAME WHAT [COUNT]", role="admin")
    async def give(self, player: Player, argument: str) -> None:
        """Give a player an item or coins.

        An item comes from your hands or from where it lies, so it is never doubled. Only what play makes more of, such
        as a shop's wares, is made anew.
        """
        player.tell(await self.master.give(_admin(player), *self._goods(argument, "to")))

    @command("take", "NAME WHAT [COUNT]", aliases=("confiscate",), role="admin")
    async def take(self, player: Player, argument: str) -> None:
        """Take an item or coins from a player.

        The item goes back to where the world's files put it.
        """
        player.tell(await self.master.take(_admin(player), *self._goods(argument, "from")))

    @command("force", "NPC say|emote WORDS", aliases=("as", "puppet"), role="admin")
    async def force(self, player: Player, argument: str) -> None:
        """Speak or emote as an NPC, wherever it is.

        The NPC and the players who are with it remember what it said.
        """
        if not (line := _SPEECH.fullmatch(_single_spaced(argument))):
            raise BadUsage
        how = (line["verb"] or line["mark"]).casefold()
        is_emote = how in ("emote", "pose", ":")
        words = line["words"] if is_emote or how == "'" else unquoted((line["mark"] or "") + line["words"])
        player.tell(await self.master.speak(_admin(player), line["npc"], words, is_emote=is_emote))

    def _is_a_player(self, who: str) -> bool:
        return name_key(who.removeprefix("*")) in ("me", *map(name_key, self.master.names()))

    def _goods(self, argument: str, preposition: str) -> tuple[str, str, str]:
        """Who, what and how many. "Bo apple 3", "Bo 3 apples", "3 apples to Bo" and "apple = Bo" all work."""
        who, rest = _who_and_rest(argument)
        turned = re.fullmatch(rf"(.+?)(?:\s+{preposition}\s+|\s*=\s*)(\S+)", _single_spaced(argument), re.I)
        if turned and not self._is_a_player(who):
            who, rest = turned[2], turned[1]
        is_a_name = any(item.name.casefold() == rest.casefold() for item in self.master.engine.world.items.values())
        if not is_a_name and (last := re.fullmatch(r"(.+?)\s+x?(-?\d+)", rest)):
            return who, last[1], last[2]
        if not is_a_name and (first := re.fullmatch(r"(-?\d+)\s+(.+)", rest)):
            return who, first[2], first[1]
        return who, rest, ""


def _admin(player: Player) -> Admin:
    return Admin(player.name, player.character)


def _who_and_rest(argument: str, *, needs_rest: bool = True) -> tuple[str, str]:
    parts = _WHO_AND_REST.fullmatch(_single_spaced(argument))
    assert parts
    if needs_rest and not parts[2]:
        raise BadUsage
    return parts[1], parts[2]


def _single_spaced(argument: str) -> str:
    """A long run of spaces would keep the patterns here backtracking for minutes, and every player waiting."""
    return " ".join(argument.split())
