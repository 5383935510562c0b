"""Background garbage collection of the journal."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from mud.engine.core.keys import Key
from mud.engine.core.outcomes import TurnRecord
from mud.saves.compaction import compact_entries
from mud.store import DatabaseUnavailable, GameStore
from mud.store.db.database import ROWS_PER_PAGE
from mud.store.db.pacing import paced
from mud.store.journal.cleanup import (
    ROWS_PER_WRITE,
    delete_entries,
    delete_undo_points,
    read_entries,
    replace_entries,
    sweep,
)
from mud.store.journal.entries import JournalEntry, Touch, turn_owner
from mud.store.watermarks import TURN

log = logging.getLogger(__name__)

UNDO_DEPTH = 20
ENTRIES_BETWEEN_COMPACTIONS = 400
TURNS_BETWEEN_SWEEPS = 5000
LOAD_PARTS_PER_TURN = 10  # A long load leaves many rows to sweep, so it counts as several turns.
SEPARATE_AMOUNT_CHANGES = 200  # So that a load which would overdraw an amount keeps no more of them than it must.
SECONDS_AFTER_A_LOAD = 0.25


class JournalCollector:
    """Trims the journal to what saves and undo need.

    Its work is in proportion to the turns played since it last ran, and is done a millisecond or so at a time.
    """

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._new_entries: Counter[str] = Counter()
        self._entries_left: dict[str, int] = {}
        self._new_turns = 0
        self._rows_left = 0
        self._due: dict[str | None, None] = {}  # Characters in order, and None for a sweep.
        self._task: asyncio.Task[None] | None = None
        self._forgotten: set[str] = set()  # Since the present job began.
        self._hold_until = 0.0
        self._is_awaited = asyncio.Event()
        self.is_enabled = True
        store.journal.listeners.append(self._count)

    def request(self, character: str | None) -> None:
        """Schedule compaction of a character's journal, or with None a sweep of the shared tables."""
        if self.is_enabled:
            self._due[character] = None
            self._task = self._task or asyncio.create_task(self._work())

    async def collect(self, character: str | None) -> None:
        """Request that, and wait for it."""
        self.request(character)
        await self.finish()

    def forget(self, character: str) -> None:
        self._new_entries.pop(character, None)
        self._entries_left.pop(character, None)
        self._due.pop(character, None)
        if self._task:
            self._forgotten.add(character)

    async def finish(self) -> None:
        """Wait until all scheduled work is done."""
        if self._task:
            self._is_awaited.set()
            await asyncio.wait([self._task])

    async def stop(self) -> None:
        self.is_enabled = False
        if self._task:
            self._task.cancel()
            await self.finish()

    def _count(self, record: TurnRecord, entries: Sequence[JournalEntry]) -> None:
        if record.kind == "load":
            self._hold_until = time.monotonic() + SECONDS_AFTER_A_LOAD
        if character := turn_owner(record):
            self._add_entries(character, len(entries))
        self._new_turns += 1 + len(entries) // LOAD_PARTS_PER_TURN
        if self._new_turns >= max(TURNS_BETWEEN_SWEEPS, self._rows_left * 2):
            self.request(None)

    def _add_entries(self, character: str, count: int) -> None:
        self._new_entries[character] += count
        if self._new_entries[character] >= max(ENTRIES_BETWEEN_COMPACTIONS, self._entries_left.get(character, 0) // 4):
            self.request(character)

    async def _work(self) -> None:
        try:
            await self._let_a_load_end()
            while self._due:
                character = next(iter(self._due))
                del self._due[character]
                self._forgotten.clear()
                try:
                    await (self._sweep() if character is None else self._compact(character))
                except DatabaseUnavailable:
                    pass  # Later turns will request it again.
                except Exception:
                    log.exception("The journal could not be compacted.")
        finally:
            self._task = None
            self._is_awaited.clear()

    async def _let_a_load_end(self) -> None:
        """A load makes work due before its own commit. Later loads don't add to the wait, or it might never end."""
        if (seconds := self._hold_until - time.monotonic()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_awaited.wait(), seconds)

    async def _sweep(self) -> None:
        self._new_turns = 0
        store, protected = self._store, await self._store.watermarks.get(TURN)
        counts = await sweep(store.database, store.committer, store.journal.bookmark(), protected)
        self._rows_left = counts.rows
        for character, count in counts.entries.items():
            # Some may be from before the server started.
            if character not in self._entries_left and character not in self._forgotten:
                self._add_entries(character, max(0, count - self._new_entries[character]))

    async def _compact(self, character: str) -> None:
        store, last = self._store, self._store.journal.turn
        self._new_entries.pop(character, None)
        saves = [slot.turn for slot in await store.slots.of(character)]
        points = [point.turn for point in await store.history.undo_points(character, UNDO_DEPTH + 1)]
        undoable = points[:UNDO_DEPTH]
        protected = await store.watermarks.get(TURN)
        bookmarks = sorted([*saves, *(turn - 1 for turn in undoable)])
        oldest = min(bookmarks[0], last) if bookmarks else last
        await delete_entries(store.database, store.committer, character, after=protected, up_to=oldest)
        if len(points) > UNDO_DEPTH and points[-1] > max(protected, oldest):
            await delete_undo_points(store.committer, character, after=protected, up_to=points[-1])
        entries = await read_entries(store.database, character, after=oldest, up_to=last)
        touches = await self._touches(character, entries)
        with_amounts = [entry.turn async for entry in paced(entries) if entry.amounts]
        pinned = {*undoable, *with_amounts[-SEPARATE_AMOUNT_CHANGES:]}
        pinned.update([entry.turn async for entry in paced(entries) if entry.turn <= protected])

        left = len(entries)
        gone: list[JournalEntry] = []
        changed: dict[tuple[int, int], JournalEntry] = {}
        async for absorbed, entry in paced(compact_entries(character, entries, bookmarks, pinned, touches)):
            if absorbed:
                left -= len(absorbed)
                gone += absorbed
                for earlier in absorbed:
                    changed.pop((earlier.turn, earlier.part), None)
                changed[entry.turn, entry.part] = entry
            if len(gone) + len(changed) >= ROWS_PER_WRITE:
                await replace_entries(store.database, store.committer, character, gone, list(changed.values()))
                gone, changed = [], {}
        if gone:
            await replace_entries(store.database, store.committer, character, gone, list(changed.values()))
        if character not in self._forgotten:
            self._entries_left[character] = left
        async for _ in paced(range(len(entries))):
            entries.pop()  # Freeing them all at once would be the longest stretch of all.

    async def _touches(self, character: str, entries: Sequence[JournalEntry]) -> dict[Key, Touch]:
        keys = list({key async for entry in paced(entries) for key in entry.touch_keys()})
        touches: dict[Key, Touch] = {}
        for start in range(0, len(keys), ROWS_PER_PAGE):
            touches |= await self._store.history.touches(keys[start : start + ROWS_PER_PAGE], besides=character)
        return touches
