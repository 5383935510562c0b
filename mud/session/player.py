"""A player in the world, as slash commands and the narrator see them. A player outlives any one connection."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Protocol

from mud.engine.chinese import vocabulary
from mud.engine.core.keys import SETTING
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.engine.player_settings import AUTO, PlayerSettings, save_settings, settings_of
from mud.session.auth.identity import Identity
from mud.session.connection import Dialogue
from mud.session.errors import InputEnded
from mud.session.output.outbox import Outbox
from mud.text import Text

MOST_MISSED_LINES = 50
YES = frozenset({"y", "yes", "yeah", "yep", "ok", "okay", "sure", *vocabulary.YES})
NO = frozenset({"n", "no", "nope", "cancel", *vocabulary.NO})


class PlayerSession(Dialogue, Protocol):
    """What the rest of the game uses of a `Session`."""

    is_linked: bool
    is_leaving: bool
    keeps_asides: bool

    def attach(self, player: "Player") -> None:
        """Begin to play as this player."""

    def sync_preferences(self) -> None:
        """Apply the player's stored settings to the connection."""

    def keep_aside(self, lines: Sequence[Text]) -> None:
        """Keep output that the character's log leaves out, if the client has a history to show it in."""

    def put_back(self, line: str) -> None:
        """Run a line that `read` returned as the next command."""

    def run_queued_interrupts(self) -> None:
        """Run any interrupts, such as /stop, that are at the front of the queue."""

    def dismiss(self, *farewell: Text, is_leaving: bool = False) -> None:
        """Finish the current line, run no more, and disconnect."""

    async def ended(self) -> None:
        """Wait until the session is over."""


class Player:
    """A character who is in the world. `session` is None while they are link-dead."""

    def __init__(self, identity: Identity, engine: GameEngine, outbox: Outbox, publish: Callable[..., None]) -> None:
        self.character = identity.character
        self.name = identity.name
        self.is_guest = identity.is_guest
        self.role = identity.role
        self.password_fingerprint = identity.password_fingerprint
        self.session: PlayerSession | None = None
        self.is_narrating = False
        self.missed: deque[Text] = deque(maxlen=MOST_MISSED_LINES)
        self._engine = engine
        self._outbox = outbox
        self._publish = publish
        self._narration: asyncio.Future[None] | None = None
        self._hurry: asyncio.Event | None = None

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    @property
    def language(self) -> str:
        chosen = self._engine.state.get(SETTING, self.character, "language") or AUTO
        return self._engine.world.settings.language if chosen == AUTO else chosen

    @property
    def address(self) -> str:
        """The client's IP address, or "" while link-dead."""
        return self.session.connection.address if self.session else ""

    @property
    def settings(self) -> PlayerSettings:
        return settings_of(self._engine.state, self.character)

    def change_settings(self, **chosen: str) -> None:
        """Store settings that have been validated, and apply them at once."""
        self._publish(*self._engine.run(self.character, partial(save_settings, chosen=chosen)))
        if self.session:
            self.session.sync_preferences()

    def tell(self, *lines: Text, is_aside: bool = True) -> None:
        """Show lines once everything so far is stored. A link-dead player gets them on returning.

        A caller that puts them in the character's log clears `is_aside`, or a history would have them twice.
        """
        if self.session and self.session.is_linked:
            if is_aside and self.session.keeps_asides:
                self.session.keep_aside(lines)
            self._outbox.send(self.session.connection, lines)
        else:
            self.missed.extend(lines)

    def publish(self, *outcomes: Outcome, is_aside: bool = True) -> None:
        self._publish(*outcomes, logged_by="" if is_aside else self.character)

    async def ask(self, question: Text, hidden: bool = False) -> str:
        """Ask a question, and return the player's next line."""
        if self.session is None:
            raise InputEnded
        if hidden:
            return await self.session.read(question, hidden=True)
        self.tell(question)
        return await self.session.read()

    async def confirm(self, question: Text) -> bool:
        """Ask for yes or no. Any other line counts as no, and runs as the next command."""
        line = await self.ask(question)
        word = line.casefold().strip(" .!。！")
        if word not in YES | NO and self.session:
            self.session.put_back(line)
        return word in YES

    async def narrate(self, turn: Callable[[asyncio.Event], Awaitable[None]]) -> None:
        """Run a narrator's turn so that it can be stopped or interrupted.

        The event passed to `turn` is set when another line is waiting.
        """
        self._hurry = asyncio.Event()
        self._narration = narration = asyncio.ensure_future(turn(self._hurry))
        self.is_narrating = True
        if self.session:
            self.session.run_queued_interrupts()
        try:
            await asyncio.wait([narration])
        finally:
            narration.cancel()
            self._narration = self._hurry = None
            self.is_narrating = False
        if not narration.cancelled():
            narration.result()

    def hurry(self) -> None:
        """Tell the running narrator's turn that another line is waiting."""
        if self._hurry:
            self._hurry.set()

    async def stop_narration(self) -> bool:
        """Cancel the running turn and wait for it to end. False if there was none."""
        narration = self._narration
        if narration is None or not narration.cancel():
            return False
        await asyncio.wait([narration])
        return True
