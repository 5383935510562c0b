"""Everything that play has changed, with the indexes that are derived from it."""

import heapq
from collections.abc import Collection, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import cast

from mud.engine.keys import PLACE, TIMER, Key, Kind, V, Value, is_character, owner_of

_NOTHING: Mapping[str, Mapping[str, Value]] = MappingProxyType({})


class State:
    def __init__(self, values: Iterable[tuple[Key, Value]], homes: Mapping[str, str]) -> None:
        """`homes` has the authored place of each shared instance."""
        self._values: dict[str, dict[str, dict[str, Value]]] = {}
        self._homes = homes
        # Keyed by place and owner, so that a look costs the same however many characters left private things there.
        self._contents: dict[tuple[str, str | None], set[str]] = {}
        self._present: dict[str, dict[str, None]] = {}
        self._timers: list[tuple[float, Key]] = []
        self.online: set[str] = set()
        for instance in homes:
            self._index(instance, add=True)
        for key, value in values:
            self.write(key, value)

    def get(self, kind: Kind[V], subject: str, detail: str = "") -> V | None:
        details = self._values.get(subject, _NOTHING).get(kind.name)
        return cast("V | None", details and details.get(detail))

    def details(self, kind: Kind[V], subject: str) -> Mapping[str, V]:
        return cast("Mapping[str, V]", self._values.get(subject, _NOTHING).get(kind.name, _NOTHING))

    def read(self, key: Key) -> Value | None:
        kind, subject, detail = key
        details = self._values.get(subject, _NOTHING).get(kind)
        return details.get(detail) if details else None

    def subjects(self) -> list[str]:
        return list(self._values)

    def keys_of(self, subject: str) -> list[Key]:
        kinds = self._values.get(subject, _NOTHING)
        return [(kind, subject, detail) for kind, details in kinds.items() for detail in details]

    def items(self) -> Iterator[tuple[Key, Value]]:
        for subject, kinds in self._values.items():
            for kind, details in kinds.items():
                for detail, value in details.items():
                    yield (kind, subject, detail), value

    def write(self, key: Key, value: Value | None) -> None:
        """For `Turn` alone, which notes what it overwrites."""
        kind, subject, _ = key
        if kind == PLACE.name:
            self._index(subject, add=False)
        self._store(key, value)
        if kind == PLACE.name:
            self._index(subject, add=True)
        elif kind == TIMER.name and isinstance(value, tuple):
            heapq.heappush(self._timers, (cast("float", value[0]), key))

    def place_of(self, subject: str) -> str | None:
        """Where it was put, or the home of a shared instance."""
        return self.get(PLACE, subject) or self._homes.get(subject)

    def placed_in(self, place: str, owner: str | None = None) -> Iterable[str]:
        return self._contents.get((place, owner), ())

    def present_in(self, room: str) -> Iterable[str]:
        """The characters there who are online."""
        return self._present.get(room, ())

    def set_online(self, character: str, online: bool) -> None:
        self._index(character, add=False)
        (self.online.add if online else self.online.discard)(character)
        self._index(character, add=True)

    def rehome(self, homes: Mapping[str, str], changed: Collection[str]) -> None:
        """Take the authored places of a reloaded world. `changed` has every instance whose place there differs."""
        for instance in changed:
            self._index(instance, add=False)
        self._homes = homes
        for instance in changed:
            self._index(instance, add=True)

    def next_timer(self) -> tuple[float, Key] | None:
        while self._timers:
            due, key = self._timers[0]
            timer = self.get(TIMER, key[1], key[2])
            if timer and timer[0] == due:
                return due, key
            heapq.heappop(self._timers)  # It was stopped or set anew.
        return None

    def _store(self, key: Key, value: Value | None) -> None:
        kind, subject, detail = key
        kinds = self._values.setdefault(subject, {})
        details = kinds.setdefault(kind, {})
        if value is not None:
            details[detail] = value
            return
        details.pop(detail, None)
        if not details:
            del kinds[kind]
        if not kinds:
            del self._values[subject]

    def _index(self, subject: str, *, add: bool) -> None:
        place = self.place_of(subject)
        if place is None:
            return
        if not is_character(subject):
            contents = self._contents.setdefault((place, owner_of(subject)), set())
            (contents.add if add else contents.discard)(subject)
            if not contents:
                del self._contents[place, owner_of(subject)]
        elif subject in self.online:
            present = self._present.setdefault(place, {})
            if add:
                present[subject] = None
            else:
                present.pop(subject, None)
            if not present:
                del self._present[place]
