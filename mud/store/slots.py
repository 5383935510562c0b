"""Save slots: each character's named saves."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise

from sqlalchemy import delete, select, update

from mud.store.accounts import name_key
from mud.store.db.committer import Committer
from mud.store.db.database import Database
from mud.store.db.encoding import digest_of
from mud.store.db.tables import slots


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

    def shift(self, character: str, names: Sequence[str]) -> None:
        """Give the save of each name the next name. That frees the first, and deletes the save that had the last."""
        self.delete(character, names[-1])
        for new, old in pairwise(reversed(names)):
            the_save = slots.c.character == character, slots.c.digest == _digest(old)
            self._committer.execute(update(slots).where(*the_save).values(name=new, digest=_digest(new)))

    def delete(self, character: str, name: str) -> None:
        self._committer.execute(delete(slots).where(slots.c.character == character, slots.c.digest == _digest(name)))

    def delete_all(self, character: str) -> None:
        self._committer.execute(delete(slots).where(slots.c.character == character))


def _digest(name: str) -> bytes:
    return digest_of(name_key(name))
