"""The commit log's stream of turns, and how a batch of them is applied to the state and the journal's tables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, case, delete, insert, update

from mud.engine.core.keys import Key, Value
from mud.store.db import tables
from mud.store.db.bulk import BulkStatement, padded
from mud.store.db.commit_log import Stream
from mud.store.db.database import ROWS_PER_PAGE, Database
from mud.store.db.encoding import stored_key, stored_value

_ADVANCE = update(tables.game)
_ERASE = delete(tables.state).where(tables.state.c.digest.in_(bindparam("digests", expanding=True)))
_DROP_UNDO_POINTS = (
    update(tables.journal)
    .where(tables.journal.c.character == bindparam("whose"), tables.journal.c.undo_point.is_not(None))
    .where(tables.journal.c.turn.between(bindparam("first"), bindparam("last")))
    .values(undo_point=None)
)


class LoggedTurn(NamedTuple):
    """All that one turn writes."""

    number: int
    clock: float | None  # None leaves the stored turn and clock as they are.
    values: Sequence[tuple[Key, Value | None]] = ()
    past: Sequence[tuple[Key, Value | None]] = ()  # What it overwrote, for keys that are first written since a save.
    touches: Sequence[tuple[Key, str]] = ()
    entries: Sequence[tuple[Any, ...]] = ()  # Rows of the journal.
    undo_drops: Sequence[tuple[str, int, int]] = ()  # A character, and the first and last turn to lose their points.


def turn_stream(database: Database) -> Stream:
    write = BulkStatement(database.upsert(tables.state))
    keep_past = BulkStatement(insert(tables.past))
    enter = BulkStatement(insert(tables.journal))
    touch = BulkStatement(database.upsert(tables.touches, _shift_touch))

    def apply(connection: Connection, turns: Sequence[LoggedTurn]) -> None:
        if newest := next((turn for turn in reversed(turns) if turn.clock is not None), None):
            connection.execute(_ADVANCE, {"turn": newest.number, "clock": newest.clock})
        latest = {key: value for turn in turns for key, value in turn.values}
        rows = [(*stored_key(key), stored_value(value)) for key, value in latest.items()]
        write.execute(connection, [row for row in rows if row[2] is not None])
        erased = [row[0] for row in rows if row[2] is None]
        for start in range(0, len(erased), ROWS_PER_PAGE):
            connection.execute(_ERASE, {"digests": padded(erased[start : start + ROWS_PER_PAGE])})
        keep_past.execute(connection, [_past_row(turn.number, *old) for turn in turns for old in turn.past])
        enter.execute(connection, [row for turn in turns for row in turn.entries])
        touch.execute(connection, _touch_rows(turns))
        for character, first, last in (drop for turn in turns for drop in turn.undo_drops):
            connection.execute(_DROP_UNDO_POINTS, {"whose": character, "first": first, "last": last})

    return Stream("turns", apply, _decode, essential=True)


def _past_row(turn: int, key: Key, value: Value | None) -> tuple[Any, ...]:
    digest, text = stored_key(key)
    return digest, turn, text, stored_value(value)


def _touch_rows(turns: Sequence[LoggedTurn]) -> list[tuple[Any, ...]]:
    """For each key, the touches of the last two characters, in order."""
    touches: dict[Key, dict[str, int]] = {}
    for turn in turns:
        for key, character in turn.touches:
            latest = touches.setdefault(key, {})
            latest.pop(character, None)
            latest[character] = turn.number
    return [
        (stored_key(key)[0], character, number, None, None)
        for key, latest in touches.items()
        for character, number in list(latest.items())[-2:]
    ]


def _shift_touch(offered: Any) -> list[tuple[str, ColumnElement[Any]]]:
    row = tables.touches.c
    again = row.character == offered.character
    return [  # MySQL assigns from left to right, so the earlier touch must come first.
        ("earlier_character", case((again, row.earlier_character), else_=row.character)),
        ("earlier_turn", case((again, row.earlier_turn), else_=row.turn)),
        ("character", offered.character),
        ("turn", offered.turn),
    ]


def _decode(item: list[Any]) -> LoggedTurn:
    number, clock, *keyed, entries = item[:6]
    values, past, touches = ([(tuple(key), value) for key, value in pairs] for pairs in keyed)
    return LoggedTurn(number, clock, values, past, touches, list(map(tuple, entries)), *item[6:])
