"""Background garbage collection of the journal."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence

from mud.engine.core.outcomes import TurnRecord
from mud.saves.compaction import compact_entries
from mud.store import DatabaseUnavailable, GameStore
from mud.store.db.database import ROWS_PER_PAGE
from mud.store.journal.cleanup import delete_entries, replace_entries, sweep
from mud.store.journal.entries import JournalEntry, turn_owner
from mud.store.watermarks import TURN

log = logging.getLogger(__name__)

UNDO_DEPTH = 20
ENTRIES_BETWEEN_COMPACTIONS = 400
TURNS_BETWEEN_SWEEPS = 1000
SEPARATE_AMOUNT_CHANGES = 200  # So that a load which would overdraw an amount keeps no more of them than it must.


class JournalCollector:
    """Trims the journal to what saves and undo need.

    Its work is in proportion to the turns played since it last ran.
    """

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._new_entries: Counter[str] = Counter()
        self._entries_left: dict[str, int] = {}
        self._new_turns = 0
        self._rows_left = 0
        self._due: dict[str | None, None] = {}  # Characters in order, and None for a sweep.
        self._task: asyncio.Task[None] | None = None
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

    async def finish(self) -> None:
        """Wait until all scheduled work is done."""
        if self._task:
            await asyncio.wait([self._task])

    async def stop(self) -> None:
        self.is_enabled = False
        if self._task:
            self._task.cancel()
            await self.finish()

    def _count(self, record: TurnRecord, entries: Sequence[JournalEntry]) -> None:
        if character := turn_owner(record):
            self._add_entries(character, len(entries))
        self._new_turns += 1
        if self._new_turns >= max(TURNS_BETWEEN_SWEEPS, self._rows_left * 2):
            self.request(None)

    def _add_entries(self, character: str, count: int) -> None:
        self._new_entries[character] += count
        if self._new_entries[character] >= max(ENTRIES_BETWEEN_COMPACTIONS, self._entries_left.get(character, 0) // 4):
            self.request(character)

    async def _work(self) -> None:
        try:
            while self._due:
                character = next(iter(self._due))
                del self._due[character]
                try:
                    await (self._sweep() if character is None else self._compact(character))
                except DatabaseUnavailable:
                    pass  # Later turns will request it again.
                except Exception:
                    log.exception("The journal could not be compacted.")
        finally:
            self._task = None

    async def _sweep(self) -> None:
        self._new_turns = 0
        store, protected = self._store, await self._store.watermarks.get(TURN)
        counts = await sweep(store.database, store.committer, store.journal.bookmark(), protected)
        self._rows_left = counts.rows
        for character, count in counts.entries.items():
            if character not in self._entries_left:  # Some may be from before the server started.
                self._add_entries(character, max(0, count - self._new_entries[character]))

    async def _compact(self, character: str) -> None:
        store, last = self._store, self._store.journal.turn
        self._new_entries.pop(character, None)
        saves = [slot.turn for slot in await store.slots.of(character)]
        undoable = [point.turn for point in await store.history.undo_points(character, UNDO_DEPTH)]
        if undoable:
            store.history.drop_undo_points(character, 0, undoable[-1] - 1)
        bookmarks = sorted([*saves, *(turn - 1 for turn in undoable)])
        oldest = min(bookmarks[0], last) if bookmarks else last
        protected = await store.watermarks.get(TURN)
        await delete_entries(store.database, store.committer, character, after=protected, up_to=oldest)
        entries = [entry for entry in await store.history.entries(character, oldest) if entry.turn <= last]
        touches = await store.history.touches(
            {key for entry in entries for key in entry.touch_keys()}, besides=character
        )
        pinned = {*undoable, *[entry.turn for entry in entries if entry.amounts][-SEPARATE_AMOUNT_CHANGES:]}
        pinned.update(entry.turn for entry in entries if entry.turn <= protected)

        left = len(entries)
        gone: list[JournalEntry] = []
        changed: dict[tuple[int, int], JournalEntry] = {}
        for count, (absorbed, entry) in enumerate(compact_entries(character, entries, bookmarks, pinned, touches), 1):
            if absorbed:
                gone += absorbed
                changed[entry.turn, entry.part] = entry
            if count % ROWS_PER_PAGE == 0 or count == len(entries):
                for earlier in gone:
                    changed.pop((earlier.turn, earlier.part), None)
                await replace_entries(store.committer, character, gone, list(changed.values()))
                left -= len(gone)
                gone, changed = [], {}
                await asyncio.sleep(0)
        self._entries_left[character] = left
