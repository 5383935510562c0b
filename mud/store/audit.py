"""The audit log of admins' and builders' actions."""

import time
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, func, insert, select

from mud.store.db.database import Database
from mud.store.db.tables import audit_log

KEPT_ENTRIES = 100_000
LONGEST_FIELD = 500
CONSOLE = "(console)"  # Whoever runs `mud`. No account can have this name.


@dataclass(frozen=True, slots=True)
class AuditEntry:
    """One audited action: who did what, to what, and when."""

    number: int
    at: float
    actor: str
    action: str
    subject: str
    detail: str

    def __str__(self) -> str:
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(self.at))
        return f"{when} {self.actor} {self.action} {self.subject}".rstrip() + f": {self.detail}" * bool(self.detail)


class AuditLog:
    """Reads and writes the `audit_log` table, which keeps the newest KEPT_ENTRIES."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def note(self, actor: str, action: str, subject: str = "", detail: str = "") -> None:
        row = {"actor": actor, "action": action, "subject": _one_line(subject), "detail": _one_line(detail)}
        async with self._database.writing() as connection:
            number = (await connection.execute(insert(audit_log).values(at=time.time(), **row))).lastrowid
            await connection.execute(delete(audit_log).where(audit_log.c.number <= number - KEPT_ENTRIES))

    async def last_number(self) -> int:
        async with self._database.reading() as connection:
            return await connection.scalar(select(func.max(audit_log.c.number))) or 0

    def ends_at(self, number: int) -> bool:
        """Whether this is known to be the last entry. It is cheap, and answers no when in doubt."""
        return bool(self._database.peek("SELECT coalesce(max(number), 0) FROM audit_log") == number)

    async def newest(self, count: int) -> list[AuditEntry]:
        """The last `count` entries, oldest first."""
        return await self._read(count)

    async def after(self, number: int) -> list[AuditEntry]:
        return await self._read(None, audit_log.c.number > number)

    async def _read(self, count: int | None, *conditions: ColumnElement[bool]) -> list[AuditEntry]:
        query = select(audit_log).where(*conditions).order_by(audit_log.c.number.desc()).limit(count)
        async with self._database.reading() as connection:
            rows = await connection.execute(query)
        return [AuditEntry(*row) for row in reversed(rows.all())]


def _one_line(words: str) -> str:
    """Remove line breaks and control characters, so that an entry cannot pass for two or control a terminal."""
    return "".join(filter(str.isprintable, " ".join(words.split())))[:LONGEST_FIELD]
