"""Routes a player's line to a slash command, or to the engine and then the narrator."""

from functools import partial

from mud.engine.engine import GameEngine
from mud.narrator.narrator import Narrator
from mud.session.commands.command import SLASHES, split_slash_command
from mud.session.commands.table import CommandTable
from mud.session.hooks import Hooks, InputLine
from mud.session.interrupts import Interrupts
from mud.session.player import Player


class Router:
    """Decides what runs a line. Whatever else should happen around a line subscribes to `Hooks`."""

    def __init__(self, engine: GameEngine, narrator: Narrator | None, commands: CommandTable, hooks: Hooks) -> None:
        self._engine = engine
        self._narrator = narrator
        self._commands = commands
        self._hooks = hooks

    async def run(self, player: Player, text: str) -> None:
        """Run one line to its end, narration included."""
        if not text:
            return
        line = InputLine(player, text)
        for is_dropped in self._hooks.line_filters:
            if await is_dropped(line):
                break
        else:
            await (self._commands.run(player, text) if text.startswith(SLASHES) else self._play(line))
        for subscriber in self._hooks.line_ended:
            subscriber(line)

    def interrupt_rule(self, player: Player, text: str) -> Interrupts:
        """When this line may run while the narrator is still working on an earlier one."""
        text = self._commands.with_slash(player.role, text)
        if text.startswith(SLASHES):
            command = self._commands.find(split_slash_command(text)[0])
            return command.interrupts if command else Interrupts.NEVER
        return Interrupts.WHEN_NOTHING_QUEUED if self._engine.is_chat(player.character, text) else Interrupts.NEVER

    def is_logged(self, text: str) -> bool:
        """Whether the character's log gets this line. Of slash commands, it has only /ooc's questions."""
        name, argument = split_slash_command(text)
        return not text.startswith(SLASHES) or (name == "ooc" and bool(argument) and self._narrator is not None)

    def runs_while_paused(self, text: str) -> bool:
        """Whether this line is a command that needs no database."""
        command = self._commands.find(split_slash_command(text)[0]) if text.startswith(SLASHES) else None
        return command is not None and not command.needs_database

    async def _play(self, line: InputLine) -> None:
        player = line.player
        for subscriber in self._hooks.line_began:
            subscriber(line)
        has_narrator = self._narrator is not None and self._narrator.is_ready
        reply = self._engine.play(player.character, line.text, has_narrator=has_narrator)
        line.outcomes, line.handoff = reply.outcomes, reply.handoff
        player.publish(*reply.outcomes, is_aside=line.is_secret)
        if line.is_secret:
            return
        # While they are narrating, this interrupted as chat between players, and the last of those has just left.
        narrator = None if player.is_narrating else self._narrator
        if line.handoff and not narrator:
            fallback = self._engine.fall_back(player.character, line.handoff)
            line.outcomes = line.outcomes + fallback
            player.publish(*fallback, is_aside=False)
        for subscriber in self._hooks.line_played:
            subscriber(line)
        if line.handoff and narrator:
            await player.narrate(partial(narrator.answer, player, line.handoff, line.outcomes))
