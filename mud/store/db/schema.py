"""Checks a database's schema version, and creates or migrates its tables."""

import secrets
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, delete, insert, inspect, select

from mud.store.db import tables
from mud.store.db.database import Database
from mud.store.errors import DatabaseError

# Every revision in migrations/versions, oldest first. Listed here because importing Alembic would slow each start.
REVISIONS = ("0001", "0002", "0003", "0004")
REVISION = REVISIONS[-1]
MIGRATIONS = Path(__file__).parent / "migrations"

_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


async def revision_of(database: Database) -> str | None:
    """The schema revision, or None if there is no game yet. Raises, without writing, if this release can't open it."""
    if database.file and not database.file.exists():
        return None
    async with database.reading() as connection:
        names = await connection.run_sync(lambda plain: inspect(plain).get_table_names())
        if _version.name not in names:
            if taken := sorted(set(names) & {table.name for table in tables.ALL}):
                raise DatabaseError(f"The database {database} isn't Hearthwick's, and has a table named {taken[0]}.")
            return None
        revision: str | None = await connection.scalar(select(_version.c.version_num))
    if revision is not None and revision not in REVISIONS:
        raise DatabaseError(
            f"The database {database} was written by a newer release of Hearthwick (format {revision}; this release "
            f"reads up to {REVISION}). It was left untouched. Upgrade Hearthwick to open it."
        )
    return revision


async def require_current(database: Database) -> None:
    """Raise unless the schema is up to date. For callers that hold no lock, and so may not migrate."""
    revision = await revision_of(database)
    if revision is None:
        raise DatabaseError(f"There is no game in {database}. Check --data and --db.")
    if revision != REVISION:
        raise DatabaseError(f"The database {database} is from an older release. Run `mud serve` once to upgrade it.")


async def make_current(database: Database) -> None:
    """Create or upgrade the tables. The caller holds the lock."""
    revision = await revision_of(database)
    if revision != REVISION:
        async with database.transaction() as connection:
            await connection.run_sync(_create if revision is None else upgrade)


def _create(connection: Connection) -> None:
    # MySQL commits each CREATE by itself. The version table comes first and its row last, so a start that was
    # killed halfway is recognised and finished.
    for table in (_version, *tables.ALL):
        table.create(connection, checkfirst=True)
        for index in table.indexes:
            index.create(connection, checkfirst=True)
    connection.execute(delete(tables.game))
    connection.execute(insert(tables.game).values(seed=secrets.randbits(62), turn=0, clock=0))
    connection.execute(insert(_version).values(version_num=REVISION))


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, REVISION)
