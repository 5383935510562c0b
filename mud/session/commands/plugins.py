"""The slash commands that plug-ins add."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from mud.api.commands import Saved
from mud.api.isolation import failing_the_turn
from mud.engine.core.registry import CommandHandler
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.engine import GameEngine
from mud.narrator.narrator import Narrator
from mud.saves import Saves
from mud.session.characters.plugin_saveables import PluginSaveables
from mud.session.commands.command import SlashCommand
from mud.session.player import Player
from mud.text import Text, as_text


@dataclass(frozen=True)
class PluginCommands:
    """Turns the plug-ins' commands into slash commands."""

    engine: GameEngine
    saves: Saves
    narrator: Narrator | None
    saveables: PluginSaveables

    def __iter__(self) -> Iterator[SlashCommand]:
        for plugin in self.engine.plugins.plugins:
            for each in dict.fromkeys(plugin.commands.values()):
                run = partial(self._run, plugin.name, each)
                yield SlashCommand(
                    each.name,
                    each.help,
                    run,
                    each.usage,
                    each.aliases,
                    role=each.role,
                    needs_database=each.needs_database,
                )

    async def _run(self, plugin: str, command: CommandHandler, player: Player, argument: str) -> None:
        await command.run(_Caller(self, plugin, player, command.needs_database), argument)


class _Caller:
    """The `mud.api.Caller` of one typed command."""

    def __init__(self, commands: PluginCommands, plugin: str, player: Player, may_run: bool) -> None:
        self.name, self.is_guest = player.name, player.is_guest
        self._commands, self._plugin, self._player = commands, plugin, player
        self._may_run, self._has_run = may_run, False

    @property
    def view(self) -> View:
        return self._commands.engine.view(self._player.character)

    def tell(self, *lines: Text | str) -> None:
        self._player.tell(*map(_rendered, lines))

    def run(self, action: Callable[[Turn], None]) -> bool:
        if not self._may_run:
            raise TypeError("a command with needs_database=False can't run a turn")
        commands, character = self._commands, self._player.character
        if not self._has_run:
            self._has_run = True
            commands.saves.begin_line(character)
        outcomes = commands.engine.run(character, failing_the_turn(self._plugin, action))
        self._player.publish(*outcomes)
        if commands.narrator and outcomes[0].record:
            commands.narrator.disable_retry(character)
        return not outcomes[0].refused

    def saveable(self, kind: type[Saved]) -> Saved:
        return self._commands.saveables.find(self._player.character, kind)

    def disconnect(self, farewell: Text | str) -> None:
        if self._player.session:
            self._player.session.dismiss(_rendered(farewell), is_leaving=True)


def _rendered(line: Text | str) -> Text:
    """Rendered once now, so that a faulty template raises in the plug-in and not in the outbox."""
    str(text := as_text(line))
    return text
