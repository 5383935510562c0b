"""What the commands that work on a database share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager
from typing import TypeVar

from mud.cli.failure import Failure
from mud.cli.settings import Settings
from mud.store import DatabaseError
from mud.store.db.database import Database, locate

Result = TypeVar("Result")


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise Failure(str(error)) from None
    except OSError as error:
        raise Failure(f"Can't use {error.filename or 'the file'}: {error.strerror}.") from None


def on_database(settings: Settings, work: Callable[[Database], Awaitable[Result]]) -> Result:
    async def run() -> Result:
        async with aclosing(Database(locate(settings.db, settings.data))) as database:
            return await work(database)

    with plain_failures():
        return asyncio.run(run())
