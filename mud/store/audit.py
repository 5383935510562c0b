"""The audit log of admins' and builders' actions."""

import logging
import time
from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.tables import audit_log

KEPT_ENTRIES = 100_000
LONGEST_FIELD = 500
CONSOLE = "(console)"  # Whoever runs `mud`. No account can have this name.

log = logging.getLogger(__name__)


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

    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer

    async def note(self, actor: str, action: str, subject: str = "", detail: str = "") -> None:
        if actor != CONSOLE:  # That is another process, so the server logs its entries as it reads them.
            log_action(actor, action, subject, detail)
        async with self._database.writing() as connection:
            await connection.run_sync(partial(_insert, actor, action, subject, detail))

    def note_with_turn(self, actor: str, action: str, subject: str, detail: str) -> Awaitable[None]:
        """Queue an entry for the same commit as the turn just published, so that a crash keeps both or neither."""
        log_action(actor, action, subject, detail)
        return self._committer.submit(partial(_insert, actor, action, subject, detail))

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


def log_action(actor: str, action: str, subject: str, detail: str) -> None:
    """Put an audited action in the server's log."""
    log.info("An action was audited", extra={"by": actor, "action": action, "subject": subject, "detail": detail})


def _insert(actor: str, action: str, subject: str, detail: str, connection: Connection) -> None:
    row = {"actor": actor, "action": action, "subject": _one_line(subject), "detail": _one_line(detail)}
    number = connection.execute(insert(audit_log).values(at=time.time(), **row)).lastrowid
    connection.execute(delete(audit_log).where(audit_log.c.number <= number - KEPT_ENTRIES))


def _one_line(words: str) -> str:
    """Remove line breaks and control characters, so that an entry cannot pass for two or control a terminal."""
    return "".join(filter(str.isprintable, " ".join(words.split())))[:LONGEST_FIELD]
