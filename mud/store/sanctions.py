"""Bans and mutes. Like accounts, they are not game state, and can be changed while a server runs."""

import time
from dataclasses import asdict, dataclass
from typing import Literal

from sqlalchemy import delete, select

from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.tables import sanctions

SanctionKind = Literal["ban", "mute"]


@dataclass(frozen=True, slots=True)
class Sanction:
    """A ban or a mute. It is permanent if `until` is None."""

    kind: SanctionKind
    subject: str  # A character, or a network such as 203.0.113.0/24.
    name: str  # The subject as admins know it.
    reason: str = ""
    until: float | None = None

    @property
    def is_in_force(self) -> bool:
        return self.until is None or time.time() < self.until


class Sanctions:
    """Reads and writes the `sanctions` table."""

    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer

    async def in_force(self) -> list[Sanction]:
        async with self._database.reading() as connection:
            rows = await connection.execute(select(sanctions).order_by(sanctions.c.kind, sanctions.c.subject))
        return [sanction for row in rows if (sanction := Sanction(*row)).is_in_force]

    async def impose(self, sanction: Sanction) -> None:
        """Store a sanction, replacing any of the same kind on that subject."""
        async with self._database.writing() as connection:
            await connection.execute(delete(sanctions).where(sanctions.c.until <= time.time()))
            await connection.execute(self._database.upsert(sanctions), [asdict(sanction)])

    async def lift(self, kind: SanctionKind, subject: str) -> bool:
        """Remove a sanction. Returns False if there was none."""
        statement = delete(sanctions).where(sanctions.c.kind == kind, sanctions.c.subject == subject)
        async with self._database.writing() as connection:
            return (await connection.execute(statement)).rowcount > 0

    def forget(self, character: str) -> None:
        self._committer.execute(delete(sanctions).where(sanctions.c.subject == character))
