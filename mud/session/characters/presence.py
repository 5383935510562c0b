"""Characters entering and leaving the world: login, a second login, going link-dead, and logout."""

import asyncio
import logging
from collections.abc import Callable
from weakref import WeakValueDictionary

from mud.engine.core.keys import is_character
from mud.engine.engine import GameEngine
from mud.session.auth.authenticator import Authenticator
from mud.session.auth.identity import Identity
from mud.session.characters.character_data import CharacterData
from mud.session.player import Player, PlayerSession
from mud.text import _

log = logging.getLogger(__name__)


class Presence:
    """Attaches sessions to players, and decides when a character leaves the world."""

    def __init__(
        self,
        engine: GameEngine,
        auth: Authenticator,
        data: CharacterData,
        players: dict[str, Player],
        new_player: Callable[[Identity], Player],
        publish: Callable[..., None],
        link_dead_seconds: float,
    ) -> None:
        self._engine = engine
        self._auth = auth
        self._data = data
        self._players = players
        self._new_player = new_player
        self._publish = publish
        self._link_dead_seconds = link_dead_seconds
        # Arriving and leaving both wait on the database, and must not interleave for one character.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._link_dead: dict[str, asyncio.Task[None]] = {}

    async def connect(self, session: PlayerSession, identity: Identity) -> Player:
        """Attach a session to its character, entering the world or taking over from an earlier session."""
        while True:
            async with self._lock(identity.character):
                self._auth.admit(identity, session.connection.address)
                player = self._players.get(identity.character)
                if player is None:
                    return await self._enter(session, identity)
                if player.session is None:
                    return self._resume(session, player, identity)
                earlier = player.session
            # The earlier session finishes its current line first, so that the two never act at once.
            earlier.dismiss(_("You have logged in from somewhere else, so this connection is closing."))
            await player.stop_narration()
            await earlier.ended()

    async def disconnect(self, session: PlayerSession, player: Player) -> None:
        """Detach a finished session. Unless it quit, an account's character stays for a while, link-dead."""
        log.info("A player went", extra={"player": player.name, "address": session.connection.address})
        player.session = None
        if session.is_leaving or player.is_guest:
            await self._leave(player)
        else:
            self._engine.lose_link(player.character)
            self._link_dead[player.character] = asyncio.create_task(self._wait_for_link(player))

    async def remove_link_dead(self) -> None:
        """Take every link-dead character out of the world now."""
        for character in list(self._link_dead):
            if waiting := self._link_dead.pop(character, None):
                waiting.cancel()
                await self._leave(self._players[character])

    async def retire(self, player: Player) -> None:
        """Take a character out of the world, and erase it."""
        async with self._lock(player.character):
            self._go_offline(player.character)
            await self._erase(player.character)

    async def retire_unclaimed(self) -> None:
        """Erase characters with no account: guests left by a crash, and deleted ones that a rollback restored."""
        claimed = await self._data.store.accounts.characters()
        for subject in self._engine.state.subjects():
            if is_character(subject) and subject not in claimed:
                await self._erase(subject)

    async def _enter(self, session: PlayerSession, identity: Identity) -> Player:
        character = identity.character
        await self._data.open(identity)
        player = self._players[character] = self._new_player(identity)
        log.info("A player came in", extra={"player": player.name, "address": session.connection.address})
        player.session = session
        session.attach(player)
        if identity.is_guest:
            player.tell(_("You are {name}. Nothing of a guest's is kept after they leave.", name=identity.name))
        self._publish(*self._engine.enter(character, identity.name))
        session.sync_preferences()
        return player

    def _resume(self, session: PlayerSession, player: Player, identity: Identity) -> Player:
        if waiting := self._link_dead.pop(player.character, None):
            waiting.cancel()
        log.info("A player came back", extra={"player": player.name, "address": session.connection.address})
        player.session = session
        session.attach(player)
        session.sync_preferences()
        player.role = identity.role
        player.password_fingerprint = (
            identity.password_fingerprint or player.password_fingerprint
        )  # An SSH key brings none.
        player.tell(_("You pick up where you left off."), *player.missed)
        player.missed.clear()
        player.publish(self._engine.look(player.character), *self._engine.regain_link(player.character))
        return player

    async def _wait_for_link(self, player: Player) -> None:
        await asyncio.sleep(self._link_dead_seconds)
        del self._link_dead[player.character]
        await self._leave(player)

    async def _leave(self, player: Player) -> None:
        character = player.character
        async with self._lock(character):
            if player.session is not None or self._players.get(character) is not player:
                return
            self._go_offline(character)
            await (self._erase(character) if player.is_guest else self._data.close(character))

    def _go_offline(self, character: str) -> None:
        self._publish(*self._engine.leave(character))
        del self._players[character]
        self._data.release(character)

    async def _erase(self, character: str) -> None:
        self._publish(*self._engine.retire(character))
        await self._data.erase(character)

    def _lock(self, character: str) -> asyncio.Lock:
        return self._locks.setdefault(character, asyncio.Lock())
