"""The few lines that run while the narrator is still at work on an earlier one."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from mud.session.commands.command import Overtakes
from mud.session.routing import SLASHES, split_slash_command

if TYPE_CHECKING:
    from mud.session.player import Player


def overtaking_rule(player: Player, line: str) -> Overtakes:
    if len(line) > player.game.limits.longest_line:
        return Overtakes.NEVER
    if line.startswith(SLASHES):
        command = player.game.commands.find(split_slash_command(line)[0])
        return command.overtakes if command else Overtakes.NEVER
    return Overtakes.WHEN_NOTHING_QUEUED if player.game.engine.is_chat(player.character, line) else Overtakes.NEVER


class FastLane:
    """Lines that overtake still keep their order among themselves."""

    __slots__ = ("_answer", "_running", "lines")

    def __init__(self, answer: Callable[[Player, str], Awaitable[None]]) -> None:
        self.lines: deque[str] = deque()
        self._answer = answer
        self._running: asyncio.Task[None] | None = None

    def put(self, player: Player, line: str) -> None:
        self.lines.append(line)
        if self._running is None:
            self._running = asyncio.create_task(self._run(player))

    async def cleared(self) -> None:
        if self._running:
            await asyncio.wait([self._running])

    async def _run(self, player: Player) -> None:
        try:
            while self.lines:
                await self._answer(player, self.lines.popleft())
        finally:
            self._running = None
