"""Authentication for telnet, SSH and the web."""

import itertools
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from mud.session.auth.admission import Admission
from mud.session.auth.bans import Bans, describe_terms
from mud.session.auth.codes import is_code, normalize_code
from mud.session.auth.identity import Identity, name_error, normalize_name
from mud.session.auth.passwords import Passwords, password_error
from mud.session.errors import TRY_LATER, Denied
from mud.session.limits import Throttle
from mud.store import Account, DatabaseUnavailable, GameStore, NameTaken
from mud.store.invitations import Invitation, InvitationSpent
from mud.text import _

NO_SUCH_ACCOUNT = {
    "open": _("No account has that name. To make one, type: create NAME PASSWORD"),
    "invite": _("No account has that name. If you have an invitation, type its code."),
    "closed": _("No account has that name, and this game takes no new players."),
}
WRONG_CODE = _("That code is wrong, or no longer works. Check it, or ask an admin for another.")
USED_UP = _("That invitation has been used. If it was by you, log in with your name and password.")

log = logging.getLogger(__name__)


class Authenticator:
    """Checks passwords, codes and bans, and alone decides who may be a new player. Every refusal raises `Denied`."""

    def __init__(self, store: GameStore, throttle: Throttle, admission: Admission) -> None:
        self.admission = admission
        self.bans = Bans(())
        self.before_reset: list[Callable[[], Awaitable[None]]] = []
        self._audit = store.audit
        self._invitations = store.invitations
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
            raise Denied(NO_SUCH_ACCOUNT[self.admission.registration])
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

    def refuse_if_closed(self) -> None:
        if self.admission.registration == "closed":
            raise Denied(_("This game takes no new players."))

    async def look_up_code(self, typed: str, address: str) -> Invitation | Account:
        """The usable invitation that has this code, or the account whose password it resets."""
        if not self._throttle.failed_logins.take(address):
            raise Denied(_("Too many wrong codes from your address. Try again in a few minutes."), is_final=True)
        code = normalize_code(typed)
        with _database():
            found = await self._invitations.find(code) or await self._accounts.find_by_reset_code(code)
        if found is None:
            log.info("A code was wrong", extra={"address": address})
            raise Denied(WRONG_CODE)
        self._throttle.failed_logins.refund(address)
        if isinstance(found, Invitation):
            self.refuse_if_closed()
            if not found.uses_left:
                raise Denied(USED_UP)
            if found.has_expired:
                raise Denied(_("That invitation has expired or was revoked. Ask an admin for another."))
        return found

    async def is_reset_code(self, name: str, typed: str, address: str) -> bool:
        """Whether what was typed in place of this account's password is the code that resets it."""
        with suppress(Denied):
            return is_code(typed) and await self.look_up_code(typed, address) == await self.find(name)
        return False

    async def is_invitation(self, typed: str) -> bool:
        """Whether this was ever an invitation's code. It is not rate-limited, so it must let nobody in."""
        with _database():
            return await self._invitations.find(normalize_code(typed)) is not None

    async def is_issued(self, typed: str) -> bool:
        """Whether this is an invitation's code or a reset's. It is not rate-limited, so it must let nobody in."""
        with _database():
            return await self.is_invitation(typed) or bool(
                await self._accounts.find_by_reset_code(normalize_code(typed))
            )

    async def invitation_for(self, code: str, address: str) -> Invitation | None:
        """The invitation on which a new player comes in. In an open game they need none, and a bad one is ignored."""
        self.refuse_if_closed()
        try:
            if not code.strip():
                raise Denied(_("This game is by invitation. Ask an admin for a code."))
            if isinstance(found := await self.look_up_code(code, address), Invitation):
                return found
            raise Denied(_("That code resets a password. It is not an invitation."))
        except Denied:
            if self.admission.registration == "open":
                return None
            raise

    async def create(self, name: str, password: str, address: str, code: str = "") -> Identity:
        """Create an account, and log in to it. `code` is an invitation's."""
        invitation = await self.invitation_for(code, address)
        name = normalize_name(name)
        if fault := name_error(name) or password_error(password):
            raise Denied(fault)
        taken = _("That name is taken. If it is yours, type: connect NAME PASSWORD")
        if await self.find(name):
            raise Denied(taken)
        self._count_new_player(address)
        try:
            with _database():
                account = await self._accounts.create(name, await self._passwords.hash(password), invitation)
        except NameTaken:
            raise Denied(taken) from None
        except InvitationSpent:
            if self.admission.registration == "open":
                return await self.create(name, password, address)
            raise Denied(USED_UP) from None
        if invitation:
            await self._note(account, "join", f"invitation {invitation.number}")
        log.info("An account was made", extra={"player": account.name, "address": address})
        return Identity.of(account, password)

    def guest(self, address: str) -> Identity:
        if not self.admission.allows_guests:
            raise Denied(_("This game has no guests. Log in with your name and password."))
        if self._committer.unavailable:
            raise Denied(TRY_LATER)
        self._count_new_player(address)
        return Identity.guest(next(self._guest_numbers))

    async def change_password(self, name: str, password: str) -> None:
        if fault := password_error(password):
            raise Denied(fault)
        with _database():
            await self._accounts.set_password(name, await self._passwords.hash(password))

    async def reset_password(self, code: str, password: str, address: str) -> Identity:
        """Spend a reset code on a new password, and log in with it."""
        account = await self.look_up_code(code, address)
        if isinstance(account, Invitation):
            raise Denied(_("That code is an invitation. It does not reset a password."))
        if fault := password_error(password):
            raise Denied(fault)
        identity = self.admit(Identity.of(account, password), address)
        with _database():
            for subscriber in self.before_reset:
                await subscriber()
            hashed = await self._passwords.hash(password)
            if not await self._accounts.finish_reset(account.name, normalize_code(code), hashed):
                raise Denied(WRONG_CODE)
        await self._note(account, "new-password")
        return identity

    def close(self) -> None:
        self._passwords.close()

    async def _note(self, account: Account, action: str, subject: str = "") -> None:
        with suppress(DatabaseUnavailable):  # Their code is spent by now, so they must not be turned away.
            await self._audit.note(account.name, action, subject)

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
