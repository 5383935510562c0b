"""Browsers that have signed in. A visit is known by its cookie, and lasts until it expires or the server stops."""

import asyncio
import secrets
from dataclasses import dataclass, field, replace

from mud.net.web.connection import SIGNED_OUT, BrowserConnection
from mud.session.auth.identity import Identity
from mud.session.errors import Denied
from mud.session.game import Game
from mud.session.limits import Allowance
from mud.text import _

MOST_VISITS = 20_000
MOST_VISITS_AN_ACCOUNT = 10
REQUESTS_AT_ONCE = 100
REQUESTS_PER_SECOND = 10


@dataclass(eq=False, slots=True)
class Visit:
    identity: Identity
    password_hash: str | None  # As it was on signing in. A guest has none.
    pace: Allowance | None
    token: str = field(default_factory=secrets.token_urlsafe)
    csrf_token: str = field(default_factory=secrets.token_urlsafe)
    connection: BrowserConnection | None = None


class Visits:
    def __init__(self, game: Game, seconds: float) -> None:
        self.seconds = seconds
        self._game = game
        self._by_token: dict[str, Visit] = {}  # Oldest first.
        self._by_character: dict[str, list[Visit]] = {}
        self._expiries: dict[Visit, asyncio.TimerHandle] = {}

    async def begin(self, identity: Identity) -> Visit:
        account = None if identity.is_guest else await self._game.store.accounts.find(identity.name)
        if len(own := self._by_character.get(identity.character, [])) >= MOST_VISITS_AN_ACCOUNT:
            self.end(own[0])
        if len(self._by_token) >= MOST_VISITS:
            self.end(next(iter(self._by_token.values())))
        pace = None if self._game.limits.no_throttle else Allowance(REQUESTS_AT_ONCE, REQUESTS_PER_SECOND)
        visit = Visit(identity, account.password_hash if account else None, pace)
        self._by_token[visit.token] = visit
        self._by_character.setdefault(identity.character, []).append(visit)
        self._expiries[visit] = asyncio.get_running_loop().call_later(self.seconds, self.end, visit)
        return visit

    def find(self, token: str) -> Visit | None:
        return self._by_token.get(token)

    async def confirm(self, visit: Visit, address: str) -> Identity:
        """Raises Denied, and ends the visit, if whoever signed in could not do so again."""
        identity = visit.identity
        try:
            if identity.is_guest:
                self._game.auth.refuse_banned(identity.character, address)
            else:
                account = await self._game.store.accounts.find(identity.name)
                if account is None or account.password_hash != visit.password_hash:
                    raise Denied(_("Please sign in again."))
                identity = replace(
                    self._game.auth.admit(Identity.of(account), address),
                    password_fingerprint=identity.password_fingerprint,
                )
            if visit.token not in self._by_token:  # It ended while the account was being read.
                raise Denied(_("Please sign in again."))
        except Denied:
            self.end(visit)
            raise
        return identity

    def lose_connection(self, visit: Visit) -> None:
        visit.connection = None
        if visit.identity.is_guest:  # Nothing is left of them to come back to.
            self.end(visit)

    def end(self, visit: Visit) -> None:
        if self._by_token.pop(visit.token, None) is None:
            return
        self._expiries.pop(visit).cancel()
        own = self._by_character[visit.identity.character]
        own.remove(visit)
        if not own:
            del self._by_character[visit.identity.character]
        if visit.connection:
            visit.connection.leave(SIGNED_OUT)

    def end_all(self) -> None:
        for visit in list(self._by_token.values()):
            self.end(visit)
