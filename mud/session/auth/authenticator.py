"""Authentication for telnet, SSH and the web."""

import itertools
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from mud.session.auth.bans import Bans, describe_terms
from mud.session.auth.identity import Identity, name_error, normalize_name
from mud.session.auth.passwords import Passwords, password_error
from mud.session.errors import TRY_LATER, Denied
from mud.session.limits import Throttle
from mud.store import Account, DatabaseUnavailable, GameStore, NameTaken
from mud.text import _

log = logging.getLogger(__name__)


class Authenticator:
    """Checks passwords and bans, and creates accounts and guests. Every refusal raises `Denied`."""

    def __init__(self, store: GameStore, throttle: Throttle) -> None:
        self.bans = Bans(())
        self._accounts = store.accounts
        self._committer = store.committer
        self._throttle = throttle
        self._passwords = Passwords()
        self._guest_numbers = itertools.count(1)

    async def find(self, name: str) -> Account | None:
        """The account with this name, in any case, or None."""
        name = normalize_name(name)
        with _database():
            return None if name_error(name) else await self._accounts.find(name)

    async def account_of(self, name: str, character: str) -> Account | None:
        """The account that a character belongs to. A guest's, and the one in `mud play`, have none."""
        account = await self.find(name)
        return account if account and account.character == character else None

    async def connect(self, name: str, password: str, address: str) -> Identity:
        """Log in to an account with its password."""
        account = await self.find(name)
        if account is None:
            raise Denied(_("No account has that name. To make one, type: create NAME PASSWORD"))
        # Counted before the slow check, so that guesses made side by side can't outrun the limit.
        if not self._throttle.failed_logins.take(address):
            raise Denied(_("Too many wrong passwords from your address. Try again in a few minutes."), is_final=True)
        if not await self._passwords.match(account.password_hash, password):
            log.info("A password was wrong", extra={"player": account.name, "address": address})
            raise Denied(_("Wrong password for {name}.", name=account.name))
        self._throttle.failed_logins.refund(address)
        return self.admit(Identity.of(account, password), address)

    def admit(self, identity: Identity, address: str) -> Identity:
        """Check an identity against the bans. Admins are exempt from address bans, so they can always lift one."""
        self.refuse_banned(identity.character, "" if identity.is_admin else address)
        return identity

    def refuse_banned(self, character: str, address: str) -> None:
        if ban := self.bans.on(character, address):
            raise Denied(_("You are banned from this game{terms}", terms=describe_terms(ban)), is_final=True)

    async def create(self, name: str, password: str, address: str) -> Identity:
        """Create an account, and log in to it."""
        name = normalize_name(name)
        if fault := name_error(name) or password_error(password):
            raise Denied(fault)
        taken = Denied(_("That name is taken. If it is yours, type: connect NAME PASSWORD"))
        if await self.find(name):
            raise taken
        self._count_new_player(address)
        try:
            with _database():
                account = await self._accounts.create(name, await self._passwords.hash(password))
        except NameTaken:
            raise taken from None
        log.info("An account was made", extra={"player": account.name, "address": address})
        return Identity.of(account, password)

    def guest(self, address: str) -> Identity:
        if self._committer.unavailable:
            raise Denied(TRY_LATER)
        self._count_new_player(address)
        return Identity.guest(next(self._guest_numbers))

    async def change_password(self, name: str, password: str) -> None:
        if fault := password_error(password):
            raise Denied(fault)
        with _database():
            await self._accounts.set_password(name, await self._passwords.hash(password))

    def close(self) -> None:
        self._passwords.close()

    def _count_new_player(self, address: str) -> None:
        self.refuse_banned("", address)
        if not self._throttle.new_players.take(address):
            raise Denied(_("Too many new players from your address. Try again in a few minutes."), is_final=True)


@contextmanager
def _database() -> Iterator[None]:
    try:
        yield
    except DatabaseUnavailable:
        raise Denied(TRY_LATER) from None
