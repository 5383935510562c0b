"""Save slots: each character's named saves."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from mud.store.accounts import name_key
from mud.store.db.commit_log import Stream
from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.encoding import digest_of, to_json
from mud.store.db.tables import commit_log, slots


@dataclass(frozen=True, slots=True)
class Slot:
    """A save's name, journal bookmark, time and room name."""

    name: str
    turn: int  # The journal's bookmark.
    saved_at: float
    place: str


class Slots:
    """Reads and writes the `slots` table."""

    def __init__(self, database: Database, committer: Committer) -> None:
        self._database = database
        self._committer = committer
        self._put = database.upsert(slots)

    async def of(self, character: str) -> list[Slot]:
        """The character's saves, newest first."""
        await self._committer.durable()
        query = select(slots.c.name, slots.c.turn, slots.c.saved_at, slots.c.place).where(
            slots.c.character == character
        )
        async with self._database.reading() as connection:
            rows = await connection.execute(query.order_by(slots.c.turn.desc(), slots.c.saved_at.desc()))
        return [Slot(*row) for row in rows]

    async def may_lack_autosave(self, character: str) -> bool:
        """Whether an autosave of theirs may be only in the commit log, where another process's queries miss it."""
        marks = f'"{ROTATION_STREAM.name}":', to_json(character)  # A chance match costs only time.
        found = (commit_log.c.body.contains(mark, autoescape=True) for mark in marks)
        async with self._database.reading() as connection:
            return await connection.scalar(select(commit_log.c.number).where(*found).limit(1)) is not None

    async def modules(self, character: str, name: str) -> str:
        """The serialised state of every Saveable in a save."""
        query = select(slots.c.modules).where(slots.c.character == character, slots.c.digest == _digest(name))
        async with self._database.reading() as connection:
            text: str = (await connection.execute(query)).scalar_one()
        return text

    def put(self, character: str, slot: Slot, modules: str, *, essential: bool = False) -> asyncio.Future[None]:
        """Queue a save. The result is as for `Committer.submit`."""
        row = {"character": character, "digest": _digest(slot.name), "modules": modules, **asdict(slot)}
        return self._committer.execute(self._put, [row], essential=essential)

    def rotate(self, character: str, names: Sequence[str], slot: Slot, modules: str) -> None:
        """Queue a save under the first name. The save of each name takes the next, and that of the last is deleted."""
        self._committer.append(ROTATION_STREAM, (names, {"character": character, "modules": modules, **asdict(slot)}))

    def delete(self, character: str, name: str) -> None:
        self._committer.execute(delete(slots).where(slots.c.character == character, slots.c.digest == _digest(name)))

    def delete_all(self, character: str) -> None:
        self._committer.execute(delete(slots).where(slots.c.character == character))


def _rotate(connection: Connection, rotations: Sequence[tuple[Sequence[str], dict[str, Any]]]) -> None:
    for names, row in rotations:
        theirs = slots.c.character == row["character"]
        connection.execute(delete(slots).where(theirs, slots.c.digest == _digest(names[-1])))
        for new, old in pairwise(reversed(names)):
            the_save = update(slots).where(theirs, slots.c.digest == _digest(old))
            connection.execute(the_save.values(name=new, digest=_digest(new)))
        connection.execute(insert(slots), row | {"name": names[0], "digest": _digest(names[0])})


# A load keeps an autosave. Going through the log spares other players the wait for a table update.
ROTATION_STREAM = Stream("slot_rotations", _rotate, tuple)


def _digest(name: str) -> bytes:
    return digest_of(name_key(name))
