"""The commit log's format. A commit is one row: a JSON object that holds each stream's new items.

Rows that a crash leaves behind are replayed by whichever release opens the database next, so a stream's name and the
form of its items are a stored format.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Connection, LargeBinary, Table

from memory.compact_json import json_encoder
from mud.store.db.bulk import BulkStatement

Items = dict["Stream", list[Any]]

_encode = json_encoder(default=bytes.hex)


@dataclass(frozen=True, slots=True, eq=False)
class Stream:
    """A kind of write that is logged first, and reaches its tables in batches. No two streams write one table."""

    name: str
    apply: Callable[[Connection, Sequence[Any]], object]  # It may run in another thread.
    decode: Callable[[Any], Any]  # Restores an item from its JSON form.
    essential: bool = False  # The game can't go on without it.


@cache
def inserts_into(table: Table) -> Stream:
    """The stream of a table's new rows, each a tuple in the order of the columns."""
    is_binary = [isinstance(column.type, LargeBinary) for column in table.columns]

    def decode(row: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(
            bytes.fromhex(value) if binary and value is not None else value
            for binary, value in zip(is_binary, row, strict=True)
        )

    return Stream(table.name, BulkStatement(table.insert()).execute, decode)


@cache
def column_names(table: Table) -> tuple[str, ...]:
    return tuple(table.columns.keys())


def encode(items: Items) -> str:
    return _encode({stream.name: of_stream for stream, of_stream in items.items()})


def decode(rows: Iterable[str], streams: Mapping[str, Stream]) -> Items:
    """The items of several rows, oldest first."""
    items: Items = {}
    for row in rows:
        for name, of_stream in json.loads(row).items():
            stream = streams[name]
            items.setdefault(stream, []).extend(map(stream.decode, of_stream))
    return items
