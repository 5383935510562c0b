"""Watermarks: how far the data went when a database was upgraded. Nothing up to one is pruned unless the admin asks."""

from sqlalchemy import ColumnElement, delete, func, select

from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.tables import accounts, watermarks

# The kinds of watermark. A log's has its character for a subject, and the others have none.
LOG, TURN, RUN = "log", "turn", "run"


def watermark(kind: str, subject: str = "") -> ColumnElement[int]:
    """An SQL expression for the last protected number, which is 0 if nothing is protected."""
    number = select(watermarks.c.number).where(watermarks.c.kind == kind, watermarks.c.subject == subject)
    return func.coalesce(number.scalar_subquery(), 0)


class Watermarks:
    """Reads and removes rows of the `watermarks` table. Only a migration adds any."""

    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer

    async def get(self, kind: str, subject: str = "") -> int:
        async with self._database.reading() as connection:
            return int((await connection.execute(select(watermark(kind, subject)))).scalar_one())

    async def any(self) -> bool:
        async with self._database.reading() as connection:
            return await connection.scalar(select(watermarks.c.kind).limit(1)) is not None

    async def remove_all(self) -> None:
        await self._committer.execute(delete(watermarks))

    def forget_deleted_characters(self) -> None:
        deleted = watermarks.c.kind == LOG, watermarks.c.subject.not_in(select(accounts.c.character))
        self._committer.execute(delete(watermarks).where(*deleted), urgent=False)
