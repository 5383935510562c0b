"""Opens the database for the subcommands that work on it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager
from typing import TypeVar

from mud.cli.failure import Failure
from mud.cli.settings import Settings
from mud.store import DatabaseError, GameStore, open_store
from mud.store.db.database import Database, locate

Result = TypeVar("Result")


@contextmanager
def errors_as_failures() -> Iterator[None]:
    """Turn database and file errors into a `Failure`."""
    try:
        yield
    except DatabaseError as error:
        raise Failure(str(error)) from None
    except OSError as error:
        raise Failure(f"Can't use {error.filename or 'the file'}: {error.strerror}.") from None


@asynccontextmanager
async def shared_store(settings: Settings) -> AsyncIterator[GameStore]:
    """Open the game's store without its lock, so that a server may be running on it."""
    store = await open_store(settings.db, settings.data, exclusive=False)
    try:
        yield store
    finally:
        await store.close()


def run_on_database(settings: Settings, work: Callable[[Database], Awaitable[Result]]) -> Result:
    """Open the database, run `work` in a new event loop, and return its result."""

    async def run() -> Result:
        async with aclosing(Database(locate(settings.db, settings.data))) as database:
            return await work(database)

    with errors_as_failures():
        return asyncio.run(run())
