"""Opens the game's database."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import delete, select, update

from memory import SqlStore
from mud.engine.core.keys import Key, Value, frozen
from mud.engine.core.outcomes import TurnRecord
from mud.store.accounts import Accounts
from mud.store.audit import AuditLog
from mud.store.db import commit_log, schema, tables
from mud.store.db.committer import Committer
from mud.store.db.database import Database, locate
from mud.store.db.table_update import TableUpdate
from mud.store.db.writer import DatabaseWriter
from mud.store.invitations import Invitations
from mud.store.journal.history import JournalReader
from mud.store.journal.recorder import Journal
from mud.store.journal.turn_stream import turn_stream
from mud.store.logs import Logs
from mud.store.memory_queue import MemoryQueue
from mud.store.runs import RUN_STREAM, Runs
from mud.store.sanctions import Sanctions
from mud.store.slots import ROTATION_STREAM, Slots
from mud.store.values import NamedValues, value_stream
from mud.store.watermarks import Watermarks

FLUSH_SECONDS = 10


@dataclass(frozen=True, slots=True)
class StoredWorld:
    """The engine's state as it was last committed."""

    values: dict[Key, Value]
    turn: int
    clock: float
    seed: int


class GameStore:
    """An open game database, with an attribute for each group of tables."""

    def __init__(self, database: Database, writer: DatabaseWriter, turn: int, *, exclusive: bool) -> None:
        self.database = database
        self.committer = Committer(writer)
        self.memory = SqlStore(database.engine, MemoryQueue(self.committer))
        self.accounts = Accounts(database)
        self.invitations = Invitations(database)
        self.values = NamedValues(database, self.committer)
        self.journal = Journal(database, self.committer, turn)
        self.history = JournalReader(database, self.committer)
        self.slots = Slots(database, self.committer)
        self.runs = Runs(database, self.committer)
        self.sanctions = Sanctions(database, self.committer)
        self.logs = Logs(database, self.committer)
        self.watermarks = Watermarks(database, self.committer)
        self.audit = AuditLog(database, self.committer)
        self._writer = writer
        self._committing = asyncio.create_task(self.committer.run()) if exclusive else None

    async def load_world(self) -> StoredWorld:
        async with self.database.transaction() as connection:
            game = (await connection.execute(select(tables.game))).one()
            rows = await connection.execute(select(tables.state.c.key, tables.state.c.value))
        pairs = json.loads("[" + ",".join(f"[{key},{value}]" for key, value in rows) + "]")  # One parse is far quicker.
        values = {(kind, subject, detail): frozen(value) for (kind, subject, detail), value in pairs}
        return StoredWorld(values, game.turn, game.clock, game.seed)

    def replace_world(self, world: StoredWorld) -> None:
        """Queue a whole new state and delete the journal. Only for a game that has no characters."""
        for table in (tables.state, tables.past, tables.touches, tables.journal):
            self.committer.execute(delete(table), essential=True)
        self.committer.execute(update(tables.game).values(seed=world.seed), essential=True)
        changes = {key: (None, value) for key, value in world.values.items()}
        self.journal.record(TurnRecord(world.turn, world.clock, None, "upkeep", changes, frozenset(), frozenset(), ""))

    async def close(self) -> bool:
        """Flush and close.

        Returns whether every queued write was stored; none that wasn't was confirmed to a player.
        """
        if self._committing:
            with suppress(TimeoutError):
                async with asyncio.timeout(0 if self._committing.done() else FLUSH_SECONDS):
                    await self.committer.durable()
            self._committing.cancel()
            await asyncio.wait([self._committing])
        await self._writer.close()
        await self.database.aclose()
        return self.committer.idle


async def open_store(db: str | None, data: Path, *, exclusive: bool = True) -> GameStore:
    """Open the database, and with `exclusive` also lock it, create or upgrade its tables, and replay its log.

    Without `exclusive`, the game must exist and may be running, and writes queued on the committer are not stored.
    The tables may then lack the latest turns, though never a /save or anything that came before one.
    """
    database = Database(locate(db, data))
    writer = DatabaseWriter(database)
    try:
        if exclusive:
            await writer.claim()
            await _replay_log(database, writer)
        else:
            await schema.require_current(database)
        async with database.reading() as connection:
            turn = (await connection.execute(select(tables.game.c.turn))).scalar_one()
    except BaseException:
        await writer.close()
        await database.aclose()
        raise
    return GameStore(database, writer, turn, exclusive=exclusive)


async def _replay_log(database: Database, writer: DatabaseWriter) -> None:
    """Bring the tables up to date with the commits that a crash or a backup left in the log."""
    streams = [turn_stream(database), value_stream(database), RUN_STREAM, ROTATION_STREAM]
    streams += map(commit_log.inserts_into, tables.CONTENTS)
    if items := await writer.read_log({stream.name: stream for stream in streams}):
        with database.translating_errors():
            await TableUpdate([items]).commit(writer)
