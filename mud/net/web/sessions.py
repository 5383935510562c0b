"""Cookie sessions for signed-in browsers. They last until they expire or the server stops."""

import asyncio
import secrets
from dataclasses import dataclass, field, replace

from mud.net.web.connection import SIGNED_OUT, BrowserConnection
from mud.session.auth.identity import Identity
from mud.session.errors import Denied
from mud.session.game import Game
from mud.session.limits import TokenBucket
from mud.text import _

MOST_SESSIONS = 20_000
MOST_SESSIONS_AN_ACCOUNT = 10
REQUESTS_AT_ONCE = 100
REQUESTS_PER_SECOND = 10


@dataclass(eq=False, slots=True)
class WebSession:
    """One browser's sign-in. `token` is the value of its cookie."""

    identity: Identity
    password_hash: str | None  # As it was on signing in. A guest has none.
    bucket: TokenBucket | None
    token: str = field(default_factory=secrets.token_urlsafe)
    csrf_token: str = field(default_factory=secrets.token_urlsafe)
    connection: BrowserConnection | None = None


class WebSessions:
    """Every current sign-in, limited in total and for each account."""

    def __init__(self, game: Game, seconds: float) -> None:
        self.seconds = seconds
        self._game = game
        self._by_token: dict[str, WebSession] = {}  # Oldest first.
        self._by_character: dict[str, list[WebSession]] = {}
        self._expiries: dict[WebSession, asyncio.TimerHandle] = {}

    async def begin(self, identity: Identity) -> WebSession:
        account = None if identity.is_guest else await self._game.store.accounts.find(identity.name)
        if len(own := self._by_character.get(identity.character, [])) >= MOST_SESSIONS_AN_ACCOUNT:
            self.end(own[0])
        if len(self._by_token) >= MOST_SESSIONS:
            self.end(next(iter(self._by_token.values())))
        bucket = None if self._game.limits.no_throttle else TokenBucket(REQUESTS_AT_ONCE, REQUESTS_PER_SECOND)
        web_session = WebSession(identity, account.password_hash if account else None, bucket)
        self._by_token[web_session.token] = web_session
        self._by_character.setdefault(identity.character, []).append(web_session)
        self._expiries[web_session] = asyncio.get_running_loop().call_later(self.seconds, self.end, web_session)
        return web_session

    def find(self, token: str) -> WebSession | None:
        return self._by_token.get(token)

    async def confirm(self, web_session: WebSession, address: str) -> Identity:
        """Check that the sign-in is still valid. If it is not, end it and raise `Denied`."""
        identity = web_session.identity
        try:
            if identity.is_guest:
                self._game.auth.refuse_banned(identity.character, address)
            else:
                account = await self._game.store.accounts.find(identity.name)
                if account is None or account.password_hash != web_session.password_hash:
                    raise Denied(_("Please sign in again."))
                identity = replace(
                    self._game.auth.admit(Identity.of(account), address),
                    password_fingerprint=identity.password_fingerprint,
                )
            if web_session.token not in self._by_token:  # It ended while the account was being read.
                raise Denied(_("Please sign in again."))
        except Denied:
            self.end(web_session)
            raise
        return identity

    def lose_connection(self, web_session: WebSession) -> None:
        web_session.connection = None
        if web_session.identity.is_guest:  # Nothing is left of them to come back to.
            self.end(web_session)

    def end(self, web_session: WebSession) -> None:
        if self._by_token.pop(web_session.token, None) is None:
            return
        self._expiries.pop(web_session).cancel()
        own = self._by_character[web_session.identity.character]
        own.remove(web_session)
        if not own:
            del self._by_character[web_session.identity.character]
        if web_session.connection:
            web_session.connection.leave(SIGNED_OUT)

    def end_all(self) -> None:
        for web_session in list(self._by_token.values()):
            self.end(web_session)
