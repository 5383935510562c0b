"""Applies moderation to a running game, whether it was done in the game or with `mud admin`."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from mud.engine.engine import GameEngine
from mud.session.auth.authenticator import Authenticator
from mud.session.auth.bans import Bans, describe_terms
from mud.session.errors import Denied
from mud.session.player import Player
from mud.store import DatabaseUnavailable, GameStore, name_key
from mud.store.audit import CONSOLE, AuditEntry, log_action
from mud.store.sanctions import Sanction
from mud.text import Text, _

POLL_SECONDS = 1  # How soon an action of `mud admin` takes effect.

log = logging.getLogger(__name__)


class Enforcer:
    """Polls the audit log, and applies new roles, announcements, kicks, bans and mutes to those online."""

    def __init__(
        self, store: GameStore, engine: GameEngine, auth: Authenticator, players: Mapping[str, Player]
    ) -> None:
        self._store = store
        self._engine = engine
        self._auth = auth
        self._players = players
        self._mutes: dict[str, Sanction] = {}
        self._last_entry = 0
        self._lock = asyncio.Lock()
        self._reading: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Apply the sanctions in force, and poll until the context exits."""
        self._last_entry = await self._store.audit.last_number()
        self._apply_sanctions(await self._store.sanctions.in_force())
        self._alarm = asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)
        try:
            yield
        finally:
            self._alarm.cancel()
            if reading := self._reading:
                # Cancelling a read halfway spoils its connection, so that is only for a database that doesn't answer.
                await asyncio.wait([reading], timeout=POLL_SECONDS)
                reading.cancel()
                await asyncio.wait([reading])

    async def catch_up(self) -> None:
        """Apply the audit entries written since the last poll."""
        store = self._store
        async with self._lock:
            if entries := await store.audit.after(self._last_entry):
                staff, sanctions = await store.accounts.staff(), await store.sanctions.in_force()
                self._last_entry = entries[-1].number
                for player in self._players.values():
                    player.role = staff.get(player.name, "player")
                for entry in entries:
                    self._apply_entry(entry)
                self._apply_sanctions(sanctions)

    def _poll(self) -> None:
        self._alarm = asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)
        if self._mutes:
            self._apply_mutes({character: mute for character, mute in self._mutes.items() if mute.is_in_force})
        if not (self._reading or self._store.committer.unavailable or self._store.audit.ends_at(self._last_entry)):
            self._reading = asyncio.create_task(self._read_news())

    async def _read_news(self) -> None:
        try:
            await self.catch_up()
        except DatabaseUnavailable:
            pass  # The committer reports that, and the next poll tries again.
        except Exception:
            log.exception("An admin's order could not be enforced")
        finally:
            self._reading = None

    def _apply_entry(self, entry: AuditEntry) -> None:
        if entry.actor == CONSOLE:
            log_action(entry.actor, entry.action, entry.subject, entry.detail)
        subject = name_key(entry.subject)
        for player in self._players.values():
            if entry.action == "announce":
                player.tell(_("Announcement: {words}", words=entry.detail).styled("notice"))
            elif name_key(player.name) != subject:
                continue
            elif entry.action == "role":
                player.tell(_("Your role is now {role}. /help lists your commands.", role=entry.detail))
            elif entry.action == "kick":
                why = [_("Reason: {reason}", reason=entry.detail)] if entry.detail else []
                _disconnect(player, _("An admin has disconnected you."), *why)
            elif entry.action == "reset-password":
                _disconnect(player, _("An admin has reset your password. Ask them for the new one."))
            elif entry.action == "reset-link":
                _disconnect(player, _("An admin has reset your password. Ask them for the code that sets a new one."))

    def _apply_sanctions(self, sanctions: list[Sanction]) -> None:
        self._auth.bans = Bans(sanctions)
        for player in self._players.values():
            try:
                address = "" if player.is_admin else player.address
                self._auth.refuse_banned(player.character, address)
            except Denied as ban:
                _disconnect(player, ban.reason)
        self._apply_mutes({each.subject: each for each in sanctions if each.kind == "mute"})

    def _apply_mutes(self, mutes: dict[str, Sanction]) -> None:
        for character in mutes.keys() | self._mutes.keys():
            mute, player = mutes.get(character), self._players.get(character)
            if player and mute != self._mutes.get(character):
                player.tell(
                    _("You are muted{terms}", terms=describe_terms(mute)) if mute else _("You are no longer muted.")
                )
        self._mutes = mutes
        self._engine.context.muted = set(mutes)


def _disconnect(player: Player, *farewell: Text) -> None:
    if player.session and not player.session.is_leaving:
        player.hurry()
        player.session.dismiss(*farewell, is_leaving=True)
