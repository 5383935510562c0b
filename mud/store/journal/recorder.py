"""Records finished turns: the new state, and the old values that a load needs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, case, delete, insert, update

from mud.engine.core.keys import Key, Value
from mud.engine.core.outcomes import TurnRecord
from mud.store.db import tables
from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.encoding import stored_key, stored_value
from mud.store.journal.entries import ChangeGroup, JournalEntry, touches_in, turn_owner

Row = dict[str, object]
TurnListener = Callable[[TurnRecord, Sequence[JournalEntry]], None]


def _shift_touch(offered: Any) -> list[tuple[str, ColumnElement[Any]]]:
    row = tables.touches.c
    again = row.character == offered.character
    return [  # MySQL assigns from left to right, so the earlier touch must come first.
        ("earlier_character", case((again, row.earlier_character), else_=row.character)),
        ("earlier_turn", case((again, row.earlier_turn), else_=row.turn)),
        ("character", offered.character),
        ("turn", offered.turn),
    ]


class _Statements:
    def __init__(self, database: Database) -> None:
        self.advance = update(tables.game)
        self.write = database.upsert(tables.state)
        self.erase = delete(tables.state).where(tables.state.c.digest == bindparam("digest"))
        self.keep_past = insert(tables.past)
        self.enter = insert(tables.journal)
        self.touch = database.upsert(tables.touches, _shift_touch)


@dataclass(slots=True)
class _TurnBatch:
    """The turns of one commit. A key that several of them wrote is written once."""

    statements: _Statements
    progress: Row = field(default_factory=dict)
    values: dict[Key, Value | None] = field(default_factory=dict)
    past: list[tuple[Key, int, Value | None]] = field(default_factory=list)
    entries: list[Row] = field(default_factory=list)
    touches: dict[Key, dict[str, int]] = field(default_factory=dict)

    def __call__(self, connection: Connection) -> None:
        connection.execute(self.statements.advance, self.progress)
        values = [_row(key, value) for key, value in self.values.items()]
        touches = [
            {"digest": stored_key(key)[0], "character": character, "turn": turn}
            for key, turns in self.touches.items()
            for character, turn in list(turns.items())[-2:]
        ]
        for statement, rows in (
            (self.statements.write, [row for row in values if row["value"] is not None]),
            (self.statements.erase, [{"digest": row["digest"]} for row in values if row["value"] is None]),
            (self.statements.keep_past, [_row(key, value) | {"turn": turn} for key, turn, value in self.past]),
            (self.statements.enter, self.entries),
            (self.statements.touch, touches),
        ):
            if rows:
                connection.execute(statement, rows)


def _row(key: Key, value: Value | None) -> Row:
    digest, text = stored_key(key)
    return {"digest": digest, "key": text, "value": stored_value(value)}


class Journal:
    """Queues each finished turn for the next commit, and passes it to `listeners`."""

    def __init__(self, database: Database, committer: Committer, turn: int) -> None:
        self._committer = committer
        self._statements = _Statements(database)
        self._in_past: set[Key] = set()
        self._undo_points: dict[str, Callable[[], str]] = {}
        self.listeners: list[TurnListener] = []
        self.turn = turn  # The last one recorded.

    def record(self, record: TurnRecord, groups: Sequence[ChangeGroup] | None = None) -> None:
        """Queue a turn. For a load, `groups` splits its changes into sets that can be undone independently."""
        self.turn = record.number
        turns = self._queued()
        turns.progress = {"turn": record.number, "clock": record.at}
        for key, (old, new) in record.changes.items():
            turns.values[key] = new
            if key not in self._in_past:
                self._in_past.add(key)
                turns.past.append((key, record.number, old))
        for key, toucher in touches_in(record):
            latest = turns.touches.setdefault(key, {})
            latest.pop(toucher, None)
            latest[toucher] = record.number
        entries = self._add_entries(record, [ChangeGroup.whole(record)] if groups is None else groups, turns)
        for listener in self.listeners:
            listener(record, entries)

    def note_clock(self, clock: float) -> None:
        self._queued().progress = {"turn": self.turn, "clock": clock}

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

    @contextmanager
    def listening(self, listener: TurnListener) -> Iterator[None]:
        self.listeners.append(listener)
        try:
            yield
        finally:
            self.listeners.remove(listener)

    def _add_entries(self, record: TurnRecord, groups: Sequence[ChangeGroup], turns: _TurnBatch) -> list[JournalEntry]:
        character = turn_owner(record)
        if character is None:
            return []
        affected = tuple(sorted(record.affected - {character}))
        serialise = self._undo_points.pop(character, None) if record.kind == "action" else None
        point = serialise() if serialise else None
        entries = []
        for part, group in enumerate(groups):
            entries.append(
                JournalEntry(
                    record.number,
                    part,
                    record.kind,
                    group.before,
                    affected,
                    group.summary,
                    bool(point),
                    group.amounts,
                    group.rests_on,
                )
            )
            row: Row = {"character": character, "turn": record.number, "part": part, "entry": entries[-1].to_text()}
            turns.entries.append(row | {"undo_point": point})
        return entries

    def _queued(self) -> _TurnBatch:
        return self._committer.gather(self, lambda: _TurnBatch(self._statements), essential=True)
