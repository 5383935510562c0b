"""The staff's side of a running game: it enforces their orders, and holds their tools."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from mud.building.builder.builds import Builder
from mud.building.builder.errors import BuildRefused
from mud.building.builder.proposals import Decision
from mud.building.hot_reload import Reloader
from mud.session.admin.builds import BuildNews
from mud.session.admin.debug_feed import Debugging
from mud.session.auth.authenticator import Denied
from mud.session.auth.bans import Bans, terms_of
from mud.session.player import Player
from mud.store import DatabaseUnavailable, name_key
from mud.store.audit import AuditEntry
from mud.store.sanctions import Sanction
from mud.text import Text, _, verbatim

if TYPE_CHECKING:
    from mud.session.game import Game

LOOK_SECONDS = 1  # How soon an order that `mud admin` gave is enforced.

log = logging.getLogger(__name__)


class Office:
    def __init__(self, game: Game, reloader: Reloader, builder: Builder) -> None:
        self.reloader = reloader
        self.builder = builder
        self.debugging = Debugging()
        self._game = game
        self._mutes: dict[str, Sanction] = {}
        self._last_entry = 0
        self._one_at_a_time = asyncio.Lock()
        builder.observers.append(BuildNews(game).tell)
        if game.narrator:
            game.narrator.observers.append(self.debugging.show)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._last_entry = await self._game.store.audit.last_number()
        self._enforce(await self._game.store.sanctions.in_force())
        stop = asyncio.Event()
        watching = asyncio.create_task(self._watch(stop))
        try:
            yield
        finally:
            stop.set()
            await self.builder.close()
            # Cancelling a read halfway spoils its connection, so that is only for a database that doesn't answer.
            await asyncio.wait([watching], timeout=LOOK_SECONDS)
            watching.cancel()
            await asyncio.wait([watching])

    async def catch_up(self) -> None:
        """Enforce the orders that have been given since the last look."""
        store = self._game.store
        async with self._one_at_a_time:
            if entries := await store.audit.after(self._last_entry):
                staff, sanctions = await store.accounts.staff(), await store.sanctions.in_force()
                self._last_entry = entries[-1].number
                for player in self._game.players.values():
                    player.role = staff.get(player.name, "player")
                for entry in entries:
                    self._carry_out(entry)
                self._enforce(sanctions)

    async def accept(self, number: int, by: str) -> None:
        await self._decide("accept", number, by)

    async def reject(self, number: int, by: str) -> None:
        await self._decide("reject", number, by)

    async def revert(self, number: int, by: str) -> None:
        await self._decide("revert", number, by)

    async def _decide(self, decision: Decision, number: int, by: str) -> None:
        try:
            proposal = await self.builder.decide(decision, number, by)
        except BuildRefused as refusal:
            raise Denied(verbatim(str(refusal))) from None
        await self._game.store.audit.note(by, decision, f"build {number}", proposal.request)
        if decision != "reject":
            await self.reloader.reload()

    async def _watch(self, stop: asyncio.Event) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), LOOK_SECONDS)
            if stop.is_set():
                return
            self._silence({character: mute for character, mute in self._mutes.items() if mute.is_in_force})
            try:
                if not self._game.committer.unavailable:
                    await self.catch_up()
            except DatabaseUnavailable:
                pass  # The committer reports that, and the orders will keep.
            except Exception:
                log.exception("An admin's order could not be enforced")

    def _carry_out(self, entry: AuditEntry) -> None:
        subject = name_key(entry.subject)
        for player in self._game.players.values():
            if entry.action == "announce":
                player.tell(_("Announcement: {words}", words=entry.detail).styled("notice"))
            elif name_key(player.name) != subject:
                continue
            elif entry.action == "role":
                player.tell(_("Your role is now {role}. /help lists your commands.", role=entry.detail))
            elif entry.action == "kick":
                why = [_("Reason: {reason}", reason=entry.detail)] if entry.detail else []
                _show_out(player, _("An admin has disconnected you."), *why)
            elif entry.action == "reset-password":
                _show_out(player, _("An admin has reset your password. Ask them for the new one."))

    def _enforce(self, sanctions: list[Sanction]) -> None:
        gate = self._game.gate
        gate.bans = Bans(sanctions)
        for player in self._game.players.values():
            try:
                address = player.session.connection.address if player.session and not player.is_admin else ""
                gate.refuse_banned(player.character, address)
            except Denied as ban:
                _show_out(player, ban.reason)
        self._silence({each.subject: each for each in sanctions if each.kind == "mute"})

    def _silence(self, mutes: dict[str, Sanction]) -> None:
        for character in mutes.keys() | self._mutes.keys():
            mute, player = mutes.get(character), self._game.players.get(character)
            if player and mute != self._mutes.get(character):
                player.tell(_("You are muted{terms}", terms=terms_of(mute)) if mute else _("You are no longer muted."))
        self._mutes = mutes
        self._game.engine.context.muted = set(mutes)


def _show_out(player: Player, *farewell: Text) -> None:
    if player.session and not player.session.is_leaving:
        player.hurry()
        player.session.dismiss(*farewell, is_leaving=True)
