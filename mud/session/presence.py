"""Characters coming and going: first arrival, a second login, a dropped link, and leaving."""

from __future__ import annotations

import asyncio
import logging
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from mud.character_memory.saveables import saveables
from mud.engine.core.keys import is_character
from mud.session.auth.identity import Identity
from mud.session.player import Player
from mud.text import _

if TYPE_CHECKING:
    from mud.session.game import Game
    from mud.session.session import Session

log = logging.getLogger(__name__)


class Presence:
    def __init__(self, game: Game) -> None:
        self._game = game
        # Arriving and leaving both wait on the database, and must not interleave for one character.
        self._doors: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._link_dead: dict[str, asyncio.Task[None]] = {}

    async def arrive(self, session: Session, identity: Identity) -> Player:
        while True:
            async with self._door(identity.character):
                self._game.gate.admit(identity, session.connection.address)
                player = self._game.players.get(identity.character)
                if player is None:
                    return await self._enter(session, identity)
                if player.session is None:
                    return self._resume(session, player, identity)
                earlier = player.session
            # The earlier session finishes the line in hand first, so that the two never act at once.
            earlier.dismiss(_("You have logged in from somewhere else, so this connection is closing."))
            await player.stop_narration()
            await earlier.ended()

    async def part(self, session: Session, player: Player) -> None:
        """The session is over. Unless it said goodbye, an account's character waits a while for another."""
        log.info("A player went", extra={"player": player.name, "address": session.connection.address})
        player.session = None
        if session.is_leaving or player.is_guest:
            await self._leave(player)
        else:
            self._link_dead[player.character] = asyncio.create_task(self._wait_for_link(player))

    async def clear_out(self) -> None:
        """Everyone who is link-dead leaves now."""
        for character in list(self._link_dead):
            if waiting := self._link_dead.pop(character, None):
                waiting.cancel()
                await self._leave(self._game.players[character])

    async def retire(self, player: Player) -> None:
        """Leave the world for good, as a guest does."""
        async with self._door(player.character):
            self._go_offline(player.character)
            await self._erase(player.character)

    async def retire_unclaimed(self) -> None:
        """Nobody can play the guests whom a crash left, or the deleted accounts that a rollback brought back."""
        claimed = await self._game.store.accounts.characters()
        for subject in self._game.engine.state.subjects():
            if is_character(subject) and subject not in claimed:
                await self._erase(subject)

    async def _enter(self, session: Session, identity: Identity) -> Player:
        game, character = self._game, identity.character
        await game.memories.open(character, identity.name, guest=identity.is_guest)
        manager = await game.saves.open(character)
        for saveable in saveables(game.memories[character]):
            manager.register(saveable)
        player = game.players[character] = Player(game, identity)
        log.info("A player came in", extra={"player": player.name, "address": session.connection.address})
        player.session, session.player = session, player
        if identity.is_guest:
            player.tell(_("You are {name}. Nothing of a guest's is kept after they leave.", name=identity.name))
        game.publish(*game.engine.enter(character, identity.name))
        session.reader.follow(character)
        return player

    def _resume(self, session: Session, player: Player, identity: Identity) -> Player:
        if waiting := self._link_dead.pop(player.character, None):
            waiting.cancel()
        log.info("A player came back", extra={"player": player.name, "address": session.connection.address})
        player.session, session.player = session, player
        session.reader.follow(player.character)
        player.role = identity.role
        player.password_print = identity.password_print or player.password_print  # An SSH key brings none.
        player.tell(_("You pick up where you left off."), *player.missed)
        player.missed.clear()
        player.publish(self._game.engine.look(player.character))
        return player

    async def _wait_for_link(self, player: Player) -> None:
        await asyncio.sleep(self._game.limits.link_dead_seconds)
        del self._link_dead[player.character]
        await self._leave(player)

    async def _leave(self, player: Player) -> None:
        character = player.character
        async with self._door(character):
            if player.session is not None or self._game.players.get(character) is not player:
                return
            self._go_offline(character)
            await (self._erase(character) if player.is_guest else self._game.memories.close(character))

    def _go_offline(self, character: str) -> None:
        self._game.publish(*self._game.engine.leave(character))
        del self._game.players[character]
        if self._game.narrator:
            self._game.narrator.forget(character)
        self._game.media.forget(character)
        self._game.saves.leave(character)

    async def _erase(self, character: str) -> None:
        self._game.publish(*self._game.engine.retire(character))
        self._game.saves.forget(character)
        self._game.store.sanctions.forget(character)
        self._game.store.runs.forget(character)
        await self._game.memories.erase(character)
        await self._game.media.erase(character)

    def _door(self, character: str) -> asyncio.Lock:
        return self._doors.setdefault(character, asyncio.Lock())
