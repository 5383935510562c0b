"""Records finished turns: the new state, and the old values that a load needs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from mud.engine.core.keys import Key
from mud.engine.core.outcomes import TurnRecord
from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.journal.entries import ChangeGroup, JournalEntry, touches_in, turn_owner
from mud.store.journal.turn_stream import LoggedTurn, turn_stream

TurnListener = Callable[[TurnRecord, Sequence[JournalEntry]], None]


class Journal:
    """Queues each finished turn for the next commit, and passes it to `listeners`."""

    def __init__(self, database: Database, committer: Committer, turn: int) -> None:
        self._committer = committer
        self._stream = turn_stream(database)
        self._in_past: set[Key] = set()
        self._undo_points: dict[str, Callable[[], str]] = {}
        self.listeners: list[TurnListener] = []
        self.turn = turn  # The last one recorded.

    def record(self, record: TurnRecord, groups: Sequence[ChangeGroup] | None = None) -> None:
        """Queue a turn. For a load, `groups` splits its changes into sets that can be undone independently."""
        self.turn = record.number
        values, past = [], []
        for key, (old, new) in record.changes.items():
            values.append((key, new))
            if key not in self._in_past:
                self._in_past.add(key)
                past.append((key, old))
        entries, rows = [], []
        if character := turn_owner(record):
            point = self._take_undo_point(character, record)
            groups = [ChangeGroup.whole(record)] if groups is None else groups
            entries = _entries(record, character, groups, bool(point))
            rows = [(character, record.number, entry.part, entry.to_text(), point) for entry in entries]
        turn = LoggedTurn(record.number, record.at, values, past, list(touches_in(record)), rows)
        self._committer.append(self._stream, turn)
        for listener in self.listeners:
            listener(record, entries)

    def note_clock(self, clock: float) -> None:
        self._committer.append(self._stream, LoggedTurn(self.turn, clock))

    def bookmark(self) -> int:
        """The last turn's number, for a save. From now on, each key's value is kept when it is first overwritten."""
        self._in_past.clear()
        return self.turn

    def set_undo_point(self, character: str, point: Callable[[], str] | None) -> None:
        """Set the function that serialises an undo point. Its result is stored with the character's next action."""
        if point is None:
            self._undo_points.pop(character, None)
        else:
            self._undo_points[character] = point

    def drop_undo_points(self, character: str, first: int, last: int) -> None:
        """Drop the stored points of these turns, with the next commit."""
        drop = LoggedTurn(self.turn, None, undo_drops=[(character, first, last)])
        self._committer.append(self._stream, drop, urgent=False)

    @contextmanager
    def listening(self, listener: TurnListener) -> Iterator[None]:
        self.listeners.append(listener)
        try:
            yield
        finally:
            self.listeners.remove(listener)

    def _take_undo_point(self, character: str, record: TurnRecord) -> str | None:
        serialise = self._undo_points.pop(character, None) if record.kind == "action" else None
        return serialise() if serialise else None


def _entries(record: TurnRecord, character: str, groups: Sequence[ChangeGroup], opens_line: bool) -> list[JournalEntry]:
    number, kind, affected = record.number, record.kind, tuple(sorted(record.affected - {character}))
    return [
        JournalEntry(number, part, kind, each.before, affected, each.summary, opens_line, each.amounts, each.rests_on)
        for part, each in enumerate(groups)
    ]
