"""One transaction that brings the tables up to date, and what becomes of writes that the database refuses."""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from mud.store.db.commit_log import Items, Stream
from mud.store.db.writer import DatabaseWriter, Work, empty_log
from mud.store.errors import WriteFailed, cause_of, is_permanent

log = logging.getLogger(__name__)

REFUSALS_TO_GIVE_UP = 3  # A dying connection can raise anything, but not on each new one.


@dataclass(slots=True, eq=False)
class Step:
    """A piece of work in a table update."""

    work: Work
    essential: bool = False
    done: asyncio.Future[None] | None = None
    refusals: int = 0


@dataclass(frozen=True, slots=True)
class _ApplyItems:
    stream: Stream
    items: Sequence[Any]

    def __call__(self, connection: Connection) -> None:
        self.stream.apply(connection, self.items)


class TableUpdate:
    """Applies streams' items and other work in order, and empties the commit log, all at once."""

    def __init__(self, parts: Iterable[Items | Step]) -> None:
        self._steps = [Step(empty_log, essential=True)]
        for part in parts:
            if isinstance(part, Step):
                self._steps.append(part)
            else:
                self._steps += (Step(_ApplyItems(stream, items), stream.essential) for stream, items in part.items())

    async def commit(self, writer: DatabaseWriter) -> None:
        """Raises WriteFailed if essential work can never succeed. After any other error, call it again."""
        failed_for_good: list[Step] = []

        def run_steps(connection: Connection) -> None:
            for step in self._steps:
                try:
                    step.work(connection)
                except Exception as error:
                    if is_permanent(error):
                        failed_for_good.append(step)
                    raise

        while True:
            try:
                return await writer.commit(run_steps)
            except Exception as error:
                if not failed_for_good:
                    raise
                self._handle_refusal(failed_for_good.pop(), error)

    def notify(self) -> None:
        """Tell whoever waits for a step that it is committed."""
        for step in self._steps:
            if step.done and not step.done.done():
                step.done.set_result(None)

    def _handle_refusal(self, step: Step, error: Exception) -> None:
        """Narrow down or drop work that the database refuses, since it would block every later write."""
        at = self._steps.index(step)
        if isinstance(work := step.work, _ApplyItems) and not step.essential and (half := len(work.items) // 2):
            halves = work.items[:half], work.items[half:]
            self._steps[at : at + 1] = (Step(_ApplyItems(work.stream, items)) for items in halves)
            return
        step.refusals += 1
        if step.refusals < REFUSALS_TO_GIVE_UP:
            return
        failure = WriteFailed(f"The database refuses a write ({cause_of(error)}).")
        if step.essential:
            raise failure from error
        log.error("%s It was dropped.", failure)
        del self._steps[at]
        if step.done:
            with suppress(asyncio.InvalidStateError):  # Whoever waited for it was cancelled.
                step.done.set_exception(failure)
                step.done.exception()  # It is logged, so asyncio needn't warn that nobody looked.
