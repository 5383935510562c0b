"""/goto, /inspect, /spawn, /despawn, /reload and /debug, for builders."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from mud.building.hot_reload import Reloader
from mud.engine import admin
from mud.engine.core.outcomes import Refusal
from mud.engine.core.turn import Action
from mud.engine.engine import GameEngine
from mud.narrator.narrator import Narrator
from mud.saves import Saves
from mud.session.admin.debug_feed import DebugFeed
from mud.session.auth.authenticator import Authenticator
from mud.session.commands.command import command, require_role
from mud.session.errors import Denied
from mud.session.player import Player
from mud.store import GameStore
from mud.text import _, verbatim

MOST_ERRORS = 10


@dataclass(frozen=True)
class WorldCommands:
    """The commands with which a builder explores and tests a world."""

    engine: GameEngine
    store: GameStore
    saves: Saves
    narrator: Narrator | None
    auth: Authenticator
    players: Mapping[str, Player]
    reloader: Reloader
    debug_feed: DebugFeed

    @command("goto", "PLACE", role="builder")
    async def goto(self, player: Player, argument: str) -> None:
        """Go to a room, or to a player, item or NPC, by its id or name."""
        if self._act(player, partial(admin.go_to, words=argument)):
            await self.store.audit.note(player.name, "goto", self.engine.view(player.character).room)

    @command("inspect", "[WHAT]", role="builder")
    async def inspect(self, player: Player, argument: str) -> None:
        """Show how something is defined, and what play has changed.

        WHAT is an id or a name; without it, this room. An admin can also inspect a player who is online.
        """
        view = self.engine.view(player.character)
        character = player.character if argument.casefold() == "me" else admin.character_named(view, argument)
        if other := self.players.get(character or ""):
            lines = [verbatim(f"{other.name} ({other.role}), {other.address or '-'}")]
            lines += admin.state_of(self.engine.view(other.character), other.character)
            if other is not player:
                await require_role("admin", player, self.auth)
                await self.store.audit.note(player.name, "inspect", other.name)
            player.tell(*lines)
            return
        try:
            player.tell(*admin.inspect_lines(view, argument))
        except Refusal as refusal:
            player.tell(refusal.reason)

    @command("spawn", "WHAT [COUNT]", role="builder")
    async def spawn(self, player: Player, argument: str) -> None:
        """Make an item in your hands, or an NPC in this room, by its id or name."""
        words, _space, last = argument.rpartition(" ")
        words, count = (words.strip(), int(last)) if words and last.isdecimal() else (argument, 1)
        if self._act(player, partial(admin.spawn, words=words, count=count)):
            await self.store.audit.note(player.name, "spawn", words, str(count))

    @command("despawn", "WHAT", role="builder")
    async def despawn(self, player: Player, argument: str) -> None:
        """Destroy an item or NPC that is here, or in your hands."""
        if self._act(player, partial(admin.despawn, words=argument)):
            await self.store.audit.note(player.name, "despawn", argument)

    @command("reload", role="builder")
    async def reload(self, player: Player, argument: str) -> None:
        """Read the world's files again now."""
        errors = await self.reloader.reload()
        await self.store.audit.note(player.name, "reload", detail="refused" if errors else "")
        if not player.is_admin:  # Admins are told of every reload.
            headline = (
                _("The world was not reloaded, and goes on as it was.") if errors else _("The world has been reloaded.")
            )
            player.tell(headline, *(verbatim(str(error)) for error in errors[:MOST_ERRORS]))

    @command("debug", "[on | off | NAME]", role="builder")
    async def debug(self, player: Player, argument: str) -> None:
        """Show the prompt, memories and tool calls of each narrated turn.

        An admin can name a player, to see their turns instead. It lasts until you leave the game.
        """
        watched = self.debug_feed.watched
        word = argument.casefold() or ("off" if player in watched else "on")
        if word == "off":
            watched.pop(player, None)
            player.tell(_("Debug is off."))
            return
        if self.narrator is None:
            raise Denied(_("This server has no narrator, so there is nothing to show."))
        character = (
            player.character if word == "on" else admin.character_named(self.engine.view(player.character), word)
        )
        if character is None:
            raise Denied(_("Nobody of that name is connected."))
        if character != player.character:
            await require_role("admin", player, self.auth)
        await self.store.audit.note(player.name, "debug", self.engine.name_of(character))
        watched[player] = character
        player.tell(_("Debug is on, for the turns of {name}.", name=self.engine.name_of(character)))

    def _act(self, player: Player, action: Action) -> bool:
        """Run an action as a line of its own, which /undo can take back. Returns False if it was refused."""
        self.saves.begin_line(player.character)
        outcomes = self.engine.run(player.character, action)
        player.publish(*outcomes)
        if self.narrator:
            self.narrator.disable_retry(player.character)
        return not outcomes[0].refused
