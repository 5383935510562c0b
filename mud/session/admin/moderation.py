"""Moderation actions, shared by the slash commands and `mud admin`.

An action only writes to the database. A running game's `Enforcer` finds it in the audit log and applies it.
"""

import secrets
import time
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field

from mud.content.values import seconds_in
from mud.session.admin.invitations import show_code
from mud.session.auth.admission import Admission
from mud.session.auth.bans import Bans, describe_terms, network_of
from mud.session.auth.codes import grouped, new_code
from mud.session.auth.identity import normalize_name
from mud.session.auth.passwords import Passwords
from mud.session.errors import Denied
from mud.session.terminal.text import plain
from mud.store import Account, GameStore, Role, name_key
from mud.store.audit import CONSOLE, LONGEST_FIELD
from mud.store.sanctions import Sanction, SanctionKind
from mud.text import Text, _

LONGEST_REASON = 200
RESET_HOURS = 24


@dataclass(frozen=True, slots=True)
class ModerationTarget:
    """A character or network that an action applies to. `subject` is its key in the sanctions table."""

    subject: str
    name: str
    guest_address: str | None = None


@dataclass(frozen=True, slots=True)
class Moderation:
    """One admin's actions. Each returns a message for that admin, or raises `Denied`."""

    store: GameStore
    by: str = CONSOLE
    address: str = ""  # The admin's own address.
    guests: Mapping[str, ModerationTarget] = field(default_factory=dict)  # By `name_key`.

    async def set_role(self, name: str, role: Role) -> Text:
        account = await self._account(name)
        await self.store.accounts.set_role(account.name, role)
        await self.store.audit.note(self.by, "role", account.name, role)
        return _("{name}'s role is now {role}.", name=account.name, role=role)

    async def announce(self, words: str) -> Text:
        if not 0 < len(plain(words).strip()) <= LONGEST_FIELD:
            raise Denied(_("An announcement is 1 to {longest} characters.", longest=LONGEST_FIELD))
        await self.store.audit.note(self.by, "announce", detail=plain(words))
        return _("Announced.")

    async def kick(self, name: str, reason: str) -> Text:
        target = await self._person(name)
        await self.store.audit.note(self.by, "kick", target.name, _clean_reason(reason))
        return _("{name} is disconnected, and may come back.", name=target.name)

    async def mute(self, name: str, terms: str) -> Text:
        sanction = _sanction("mute", await self._person(name), terms)
        await self._impose(sanction)
        return _("{name} is muted{terms}", name=sanction.name, terms=describe_terms(sanction))

    async def ban(self, whom: str, terms: str) -> Text:
        target = _network(whom) or await self._person(whom)
        if target.guest_address is not None:  # They would be back at once under another name.
            target = _network(target.guest_address) or target
        sanction = _sanction("ban", target, terms)
        if Bans([sanction]).on("", self.address):
            raise Denied(_("That would ban your own address, and all who share it. If you mean to, use `mud admin`."))
        await self._impose(sanction)
        return _("{name} is banned{terms}", name=sanction.name, terms=describe_terms(sanction))

    async def lift(self, kind: SanctionKind, whom: str) -> Text:
        target = _network(whom) or await self._person(whom)
        if not await self.store.sanctions.lift(kind, target.subject):
            raise Denied(_("There is no {kind} on {name}.", kind=kind, name=target.name))
        await self.store.audit.note(self.by, f"un{kind}", target.name)
        return _("The {kind} on {name} is lifted.", kind=kind, name=target.name)

    async def reset_password(self, name: str) -> Text:
        """The password is generated here, so that none is ever typed into a command or a shell's history."""
        account = await self._account(name)
        password = grouped(new_code())
        with closing(Passwords()) as passwords:
            await self.store.accounts.set_password(account.name, await passwords.hash(password))
        await self.store.accounts.set_ssh_keys(account.name, ())  # Whoever stole the account may have added one.
        await self.store.audit.note(self.by, "reset-password", account.name)
        told = _(
            "{name}'s SSH keys are removed. Their new password, which /password changes, is: {password}",
            name=account.name,
            password=password,
        )
        return told.styled("art")  # Never wrapped, so that it can be copied.

    async def begin_reset(self, name: str) -> tuple[str, str]:
        """Lock an account until its owner chooses a password. Returns its name, and the code for doing so."""
        account, code = await self._account(name), new_code()
        with closing(Passwords()) as passwords:
            known_to_nobody = await passwords.hash(secrets.token_hex())
        await self.store.accounts.begin_reset(account, known_to_nobody, code, RESET_HOURS * 3600)
        await self.store.audit.note(self.by, "reset-link", account.name)
        return account.name, code

    async def reset_link(self, name: str, admission: Admission) -> list[Text]:
        name, code = await self.begin_reset(name)
        told = _(
            "{name}'s password and SSH keys no longer work. This sets a new password, once, within {hours} hours:",
            name=name,
            hours=RESET_HOURS,
        )
        return [told, *show_code(admission, "reset", code)]

    async def sanctions(self) -> list[Text]:
        lines = [
            _("{kind}: {name}{terms}", kind=each.kind, name=each.name, terms=describe_terms(each))
            for each in await self.store.sanctions.in_force()
        ]
        return lines or [_("Nobody is banned or muted.")]

    async def _impose(self, sanction: Sanction) -> None:
        await self.store.sanctions.impose(sanction)
        await self.store.audit.note(self.by, sanction.kind, sanction.name, str(describe_terms(sanction)).lstrip(". "))

    async def _person(self, name: str) -> ModerationTarget:
        if guest := self.guests.get(name_key(name)):
            return guest
        account = await self._account(name)
        return ModerationTarget(account.character, account.name)

    async def _account(self, name: str) -> Account:
        name = plain(name).strip()
        account = await self.store.accounts.find(normalize_name(name))
        if account is None:
            raise Denied(_("No account is called {name}.", name=name))
        # Or one stolen admin's password would be enough to take or lock out every other admin.
        if account.is_admin and self.by != CONSOLE:
            raise Denied(_("{name} is an admin. Only `mud admin`, on the server, can do that.", name=account.name))
        return account


def _network(written: str) -> ModerationTarget | None:
    network = network_of(written)
    return (
        ModerationTarget(str(network), str(network).removesuffix("/32" * (network.version == 4))) if network else None
    )


def _sanction(kind: SanctionKind, target: ModerationTarget, terms: str) -> Sanction:
    first, _space, rest = terms.strip().partition(" ")
    # "2w" or "10 minutes" must not pass as the reason for a ban without end.
    if not first[:1].isdecimal():
        return Sanction(kind, target.subject, target.name, _clean_reason(terms))
    try:
        return Sanction(kind, target.subject, target.name, _clean_reason(rest), time.time() + seconds_in(first))
    except ValueError:
        raise Denied(_("Write how long as 30m, 12h or 7d, up to 365d, or leave it out for no end.")) from None


def _clean_reason(reason: str) -> str:
    if len(reason) > LONGEST_REASON:
        raise Denied(_("A reason is at most {longest} characters.", longest=LONGEST_REASON))
    return " ".join(plain(reason).split())
