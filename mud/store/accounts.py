"""Player accounts. They are not game state, so each change is a transaction of its own."""

import json
import secrets
import time
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, delete, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from mud.store.db.database import Database
from mud.store.db.encoding import digest_of, to_json
from mud.store.db.tables import accounts, password_resets
from mud.store.invitations import Invitation, spend_invitation

Role = Literal["player", "builder", "admin"]
ROLES: tuple[Role, ...] = ("player", "builder", "admin")  # Each may do all that those before it may.


class NameTaken(Exception):
    """An account with that name already exists."""


@dataclass(frozen=True, slots=True)
class Account:
    """A player's login details, role and character id."""

    name: str
    character: str
    password_hash: str
    role: Role
    ssh_keys: tuple[str, ...]
    created_at: float

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"


def name_key(name: str) -> str:
    """The form in which names are compared. Letter case and width are ignored; accents are not."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def has_rank(role: Role, needed: Role) -> bool:
    """Whether `role` is `needed` or a higher one."""
    return ROLES.index(role) >= ROLES.index(needed)


def _named(name: str) -> ColumnElement[bool]:
    return accounts.c.digest == digest_of(name_key(name))


class Accounts:
    """Reads and writes the `accounts` and `password_resets` tables."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, name: str) -> Account | None:
        async with self._database.reading() as connection:
            found = await connection.execute(select(accounts).where(_named(name)))
        row = found.first()
        if row is None or row.password_hash is None:
            return None
        ssh_keys = tuple(json.loads(row.ssh_keys))
        return Account(row.name, row.character, row.password_hash, row.role, ssh_keys, row.created_at)

    async def character_of(self, name: str) -> str | None:
        """The character of an account, or of a name that is reserved."""
        async with self._database.reading() as connection:
            character: str | None = await connection.scalar(select(accounts.c.character).where(_named(name)))
        return character

    async def characters(self) -> set[str]:
        """Every character that belongs to an account or a reserved name."""
        async with self._database.reading() as connection:
            return set(await connection.scalars(select(accounts.c.character)))

    async def exist(self) -> bool:
        """Whether anyone has an account."""
        query = select(accounts.c.name).where(accounts.c.password_hash.is_not(None)).limit(1)
        async with self._database.reading() as connection:
            return await connection.scalar(query) is not None

    async def staff(self) -> dict[str, Role]:
        """The names of builders and admins."""
        query = select(accounts.c.name, accounts.c.role).where(accounts.c.role != "player")
        async with self._database.reading() as connection:
            return {row.name: row.role for row in await connection.execute(query)}

    async def reserve(self, name: str) -> str:
        """The character id for that name, created if it is new. Whoever first creates the account gets it."""
        with suppress(IntegrityError):
            async with self._database.writing() as connection:
                await connection.execute(
                    insert(accounts).values(
                        digest=digest_of(name_key(name)),
                        name=name,
                        character=f"@{secrets.token_hex(6)}",
                        role="player",
                        ssh_keys="[]",
                        created_at=time.time(),
                    )
                )
        return await self.character_of(name) or await self.reserve(name)

    async def create(self, name: str, password_hash: str, invitation: Invitation | None = None) -> Account:
        """Raises `NameTaken` or `InvitationSpent`. An invitation is spent only if the account is made."""
        await self.reserve(name)
        claim = update(accounts).where(_named(name), accounts.c.password_hash.is_(None))
        async with self._database.writing() as connection:
            if not (await connection.execute(claim.values(name=name, password_hash=password_hash))).rowcount:
                raise NameTaken(name)
            if invitation:
                await spend_invitation(connection, invitation)
        account = await self.find(name)
        if account is None:
            raise NameTaken(name)
        return account

    async def set_role(self, name: str, role: Role) -> bool:
        """Returns False if there is no such account."""
        async with self._database.writing() as connection:
            return await _change(connection, name, role=role)

    async def set_password(self, name: str, password_hash: str) -> bool:
        """Set a password, which also cancels the account's reset code."""
        async with self._database.writing() as connection:
            await _cancel_reset(connection, name)
            return await _change(connection, name, password_hash=password_hash)

    async def begin_reset(self, account: Account, password_hash: str, code: str, seconds: float) -> None:
        """Replace an account's password and remove its SSH keys, and let this code alone set the next password."""
        row = {"character": account.character, "name": account.name, "expires_at": time.time() + seconds}
        async with self._database.writing() as connection:
            await connection.execute(self._database.upsert(password_resets), [row | {"digest": digest_of(code)}])
            await _change(connection, account.name, password_hash=password_hash, ssh_keys="[]")

    async def find_by_reset_code(self, code: str) -> Account | None:
        async with self._database.reading() as connection:
            row = (await connection.execute(select(password_resets).where(*_resettable_with(code)))).first()
        account = await self.find(row.name) if row else None
        return account if row and account and account.character == row.character else None

    async def finish_reset(self, name: str, code: str, password_hash: str) -> bool:
        """Spend a reset code on a new password. Returns False if the code no longer works."""
        async with self._database.writing() as connection:
            spent = await connection.execute(delete(password_resets).where(*_resettable_with(code)))
            return spent.rowcount > 0 and await _change(connection, name, password_hash=password_hash)

    async def set_ssh_keys(self, name: str, keys: Iterable[str]) -> bool:
        async with self._database.writing() as connection:
            return await _change(connection, name, ssh_keys=to_json(list(keys)))

    async def delete(self, name: str) -> None:
        async with self._database.writing() as connection:
            await _cancel_reset(connection, name)
            await connection.execute(delete(accounts).where(_named(name)))


async def _change(connection: AsyncConnection, name: str, **columns: str) -> bool:
    statement = update(accounts).where(_named(name), accounts.c.password_hash.is_not(None))
    return (await connection.execute(statement.values(**columns))).rowcount > 0


def _resettable_with(code: str) -> tuple[ColumnElement[bool], ...]:
    return password_resets.c.digest == digest_of(code), password_resets.c.expires_at > time.time()


async def _cancel_reset(connection: AsyncConnection, name: str) -> None:
    character = select(accounts.c.character).where(_named(name)).scalar_subquery()
    await connection.execute(delete(password_resets).where(password_resets.c.character == character))
