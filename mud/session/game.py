"""A running game: its parts, who is connected, and the one path by which a turn's outcome reaches everyone."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from mud.character_memory.memories import Memories
from mud.engine.core.keys import SETTING
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.engine.player_settings import AUTO, PlayerSettings, keep_settings, settings_of
from mud.media.service import Media
from mud.narrator.narrator import Narrator
from mud.saves import Saves
from mud.session.auth.authenticator import Gate
from mud.session.commands.table import Catalogue
from mud.session.limits import LimitSettings, Throttle
from mud.session.output.outbox import Post
from mud.session.player import Player
from mud.session.presence import Presence
from mud.session.timers import Timers
from mud.store import GameStore
from mud.text import Text, _

if TYPE_CHECKING:
    from mud.session.admin.enforcer import Office
    from mud.session.session import Session

GOODBYE_SECONDS = 5
DATABASE_AWAY = _("The game can't store anything just now, so play is paused. It resumes by itself.")
DATABASE_BACK = _("The game can store again, and play resumes.")


@dataclass(eq=False)
class Game:
    engine: GameEngine
    store: GameStore
    saves: Saves
    memories: Memories
    narrator: Narrator | None
    limits: LimitSettings
    office: Office = field(init=False)  # Made later, as it needs the game.
    media: Media = field(init=False)  # Made later, by the wiring.

    def __post_init__(self) -> None:
        self.committer = self.store.committer
        self.players: dict[str, Player] = {}
        self.sessions: set[Session] = set()
        self.commands = Catalogue()
        self.post = Post(self.committer, self.engine)
        self.throttle = Throttle(self.limits)
        self.gate = Gate(self.store, self.throttle)
        self.presence = Presence(self)
        self._timers = Timers(self.engine, self.publish)
        self.is_closing = False
        self.committer.watch(self._announce_database)

    def publish(self, *outcomes: Outcome) -> None:
        """Store the turns, let memory witness them, and tell everyone their part once they are stored."""
        for outcome in outcomes:
            if outcome.record:
                self.store.journal.record(outcome.record)
            for character, lines in outcome.told.items():
                if player := self.players.get(character):
                    player.tell(*lines)
        # Apart, so that a fault in remembering can't keep a turn that happened out of the journal.
        for outcome in outcomes:
            self.memories.witness(outcome)
            if self.narrator and (actor := self.players.get(outcome.actor)):
                self.narrator.witness(actor, outcome)
        self._timers.arm()

    def settings_of(self, character: str) -> PlayerSettings:
        return settings_of(self.engine.state, character)

    def language_of(self, character: str) -> str:
        chosen = self.engine.state.get(SETTING, character, "language") or AUTO
        return self.engine.world.settings.language if chosen == AUTO else chosen

    def change_settings(self, character: str, **chosen: str) -> None:
        """Keep settings that have been checked, and apply them at once."""
        self.publish(*self.engine.run(character, partial(keep_settings, chosen=chosen)))
        if (player := self.players.get(character)) and player.session:
            player.session.reader.adopt(self.settings_of(character))

    def too_many_connections(self) -> str:
        return self.post.render(_("There are too many connections from your address. Close one and try again."))

    async def close(self, *goodbye: Text) -> None:
        """Everyone finishes the line in hand, is told goodbye, and leaves the world."""
        self.is_closing = True
        self._timers.hold(True)
        sessions = list(self.sessions)
        for session in sessions:
            session.dismiss(*goodbye, is_leaving=True)
        try:
            async with asyncio.timeout(GOODBYE_SECONDS):
                await asyncio.gather(*(player.stop_narration() for player in self.players.values()))
                await asyncio.gather(*(session.ended() for session in sessions))
                await self.presence.clear_out()
        except TimeoutError:
            # The database is away, so what is held back for these players may never be stored.
            for session in self.sessions:
                self.post.send_now(session.connection, [_("The server is shutting down. Your last move may be lost.")])
                session.connection.close()
        self.gate.close()

    def _announce_database(self, is_away: bool) -> None:
        self._timers.hold(is_away or self.is_closing)
        for session in self.sessions:
            self.post.send_now(session.connection, [DATABASE_AWAY if is_away else DATABASE_BACK])
