"""/help and /status."""

from collections.abc import Mapping
from dataclasses import dataclass

from mud.character_memory.memories import Memories
from mud.engine.engine import GameEngine
from mud.narrator.narrator import Narrator
from mud.narrator.status import status_lines
from mud.session.commands.command import SlashCommand, command
from mud.session.commands.table import CommandTable
from mud.session.interrupts import Interrupts
from mud.session.player import Player
from mud.store import Committer
from mud.text import Text, _, ngettext, term, verbatim


@dataclass(frozen=True)
class BasicCommands:
    """/help and /status."""

    commands: CommandTable
    engine: GameEngine
    narrator: Narrator | None
    memories: Memories
    players: Mapping[str, Player]
    committer: Committer

    @command("help", "[COMMAND]", aliases=("?", ""), needs_database=False)
    async def show_help(self, player: Player, argument: str) -> None:
        """List these commands, or explain one."""
        table = self.commands
        name = argument.casefold().removeprefix("/")
        if not argument:
            player.tell(*(_entry(known) for known in table.offered_to(player.role)))
            player.tell(
                _("To act in the world, type what you want to do, with no slash. `help` lists the usual verbs.")
            )
        elif known := table.find(name):
            paragraphs = (" ".join(paragraph.split()) for paragraph in known.help.split("\n\n"))
            player.tell(verbatim(_usage(known)), *map(term, paragraphs))
        else:
            player.tell(table.explain_unknown(name), _("For a verb, type `help` and the verb."))

    @command("status", interrupts=Interrupts.ALWAYS, needs_database=False)
    async def status(self, player: Player, argument: str) -> None:
        """Show where you are, and how the narrator and its memory are doing."""
        character = player.character
        roles = {"player": _("player"), "builder": _("builder"), "admin": _("admin")}
        role = _("guest") if player.is_guest else roles[player.role]
        player.tell(
            _("You: {name} ({role}), in {room}", name=player.name, role=role, room=self.engine.room_name(character)),
            ngettext(
                "World: {title}, {count} player online",
                "World: {title}, {count} players online",
                len(self.players),
                title=self.engine.world.settings.title,
            ),
            *status_lines(self.narrator, self.memories[character].payer),
            *self.memories.status(character),
        )
        if self.committer.unavailable:
            player.tell(_("Database: unavailable, so play is paused"))


def _usage(known: SlashCommand) -> str:
    return f"/{known.name} {known.usage}".rstrip()


def _entry(known: SlashCommand) -> Text:
    return _("  {usage:<24} {summary}", usage=_usage(known), summary=term(known.help.partition("\n")[0]))
