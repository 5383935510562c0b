"""A character in the world, as slash commands and the narrator see them. It outlives any one connection."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from mud.engine.chinese import vocabulary
from mud.engine.core.outcomes import Outcome
from mud.session.auth.identity import Identity
from mud.session.line_queue import InputEnded
from mud.text import Text

if TYPE_CHECKING:
    from mud.session.game import Game
    from mud.session.session import Session

MOST_MISSED_LINES = 50
YES = frozenset({"y", "yes", "yeah", "yep", "ok", "okay", "sure", *vocabulary.YES})
NO = frozenset({"n", "no", "nope", "cancel", *vocabulary.NO})


class Player:
    def __init__(self, game: Game, identity: Identity) -> None:
        self.game = game
        self.character = identity.character
        self.name = identity.name
        self.is_guest = identity.is_guest
        self.role = identity.role
        self.password_print = identity.password_print
        self.session: Session | None = None
        self.missed: deque[Text] = deque(maxlen=MOST_MISSED_LINES)
        self._narration: asyncio.Future[None] | None = None
        self._hurry: asyncio.Event | None = None

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    @property
    def language(self) -> str:
        return self.game.language_of(self.character)

    def tell(self, *lines: Text) -> None:
        """Shown once everything that has happened so far is stored."""
        if self.session and self.session.is_linked:
            self.game.post.send(self.session.connection, lines)
        else:
            self.missed.extend(lines)

    def publish(self, *outcomes: Outcome) -> None:
        self.game.publish(*outcomes)

    async def ask(self, question: Text, hidden: bool = False) -> str:
        """Take the player's next line as the answer."""
        if self.session is None:
            raise InputEnded
        if hidden:
            return await self.session.read(question, hidden=True)
        self.tell(question)
        return await self.session.read()

    async def confirm(self, question: Text) -> bool:
        """Yes or no. Any other line drops the question, and runs as the next command."""
        line = await self.ask(question)
        word = line.casefold().strip(" .!。！")
        if word not in YES | NO and self.session:
            self.session.put_back(line)
        return word in YES

    @property
    def is_narrating(self) -> bool:
        return self._narration is not None

    async def narrate(self, turn: Callable[[asyncio.Event], Awaitable[None]]) -> None:
        """Run a model's turn so that it can be stopped or overtaken. Its event is set when a new command waits."""
        self._hurry = asyncio.Event()
        self._narration = narration = asyncio.ensure_future(turn(self._hurry))
        if self.session:
            self.session.let_next_line_overtake()
        try:
            await asyncio.wait([narration])
        finally:
            narration.cancel()
            self._narration = self._hurry = None
        if not narration.cancelled():
            narration.result()

    def hurry(self) -> None:
        if self._hurry:
            self._hurry.set()

    async def stop_narration(self) -> bool:
        """Cancel the running turn and wait for it to end. False if there was none."""
        narration = self._narration
        if narration is None or not narration.cancel():
            return False
        await asyncio.wait([narration])
        return True
