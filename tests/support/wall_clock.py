"""A wall clock that a test can move on, and what pruning tests read of a database."""

import time
from contextlib import aclosing

from sqlalchemy import select

from mud.store.db import tables
from mud.store.db.database import Database, locate

DAY = 24 * 3600


class Calendar:
    """Replaces `time.time`. It stands still until `wait`."""

    def __init__(self, monkeypatch):
        self.now = time.time()
        monkeypatch.setattr(time, "time", lambda: self.now)

    def wait(self, days=0, seconds=0):
        self.now += days * DAY + seconds


async def stored_keys(db_url, data):
    """Each table's primary keys, by its name."""
    async with aclosing(Database(locate(db_url, data))) as database, database.transaction() as connection:
        names = await connection.run_sync(lambda plain: plain.dialect.get_table_names(plain))
        return {
            table.name: set(map(tuple, await connection.execute(select(*table.primary_key))))
            for table in tables.CONTENTS
            if table.name in names
        }
