"""Invitations to a private game. Like accounts, they are not game state, and can be changed while a server runs."""

import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from mud.store.db.database import Database
from mud.store.db.encoding import digest_of
from mud.store.db.tables import invitations

KEPT_SECONDS = 30 * 24 * 3600  # After it expires, so that a latecomer is told so rather than that the code is wrong.


class InvitationSpent(Exception):
    """The invitation was used up, expired or was revoked after it was looked up."""


@dataclass(frozen=True, slots=True)
class Invitation:
    """An invitation, without its code, of which only a digest is stored."""

    number: int
    made_by: str
    note: str
    uses: int
    uses_left: int
    expires_at: float

    @property
    def has_expired(self) -> bool:
        return time.time() >= self.expires_at


def _is_usable() -> ColumnElement[bool]:
    return and_(invitations.c.uses_left > 0, invitations.c.expires_at > time.time())


class Invitations:
    """Reads and writes the `invitations` table."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, code: str, made_by: str, note: str, uses: int, seconds: float) -> Invitation:
        now = time.time()
        row = insert(invitations).values(
            digest=digest_of(code), made_by=made_by, note=note, uses=uses, uses_left=uses, expires_at=now + seconds
        )
        async with self._database.writing() as connection:
            number = (await connection.execute(row)).lastrowid
            await connection.execute(delete(invitations).where(invitations.c.expires_at < now - KEPT_SECONDS))
        return Invitation(number, made_by, note, uses, uses, now + seconds)

    async def find(self, code: str) -> Invitation | None:
        """The invitation with this code, whether or not it can still be used."""
        return next(iter(await self._read(invitations.c.digest == digest_of(code))), None)

    async def usable(self) -> list[Invitation]:
        return await self._read(_is_usable())

    async def revoke(self, number: int) -> bool:
        """Make an invitation expire now. Returns False if it could not be used anyway."""
        statement = update(invitations).where(invitations.c.number == number, _is_usable())
        async with self._database.writing() as connection:
            return (await connection.execute(statement.values(expires_at=time.time()))).rowcount > 0

    async def _read(self, condition: ColumnElement[bool]) -> list[Invitation]:
        columns = (column for column in invitations.columns if column is not invitations.c.digest)
        async with self._database.reading() as connection:
            rows = await connection.execute(select(*columns).where(condition).order_by(invitations.c.number))
        return [Invitation(*row) for row in rows]


async def spend_invitation(connection: AsyncConnection, invitation: Invitation) -> None:
    """Take one use, in the transaction that makes the account, so that both happen or neither does."""
    statement = update(invitations).where(invitations.c.number == invitation.number, _is_usable())
    if not (await connection.execute(statement.values(uses_left=invitations.c.uses_left - 1))).rowcount:
        raise InvitationSpent
