"""The world's state: everything that play has changed, and the indexes derived from it."""

import heapq
from collections.abc import Collection, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, cast

from mud.engine.core.keys import FOE, NAME, PLACE, TIMER, Key, KeyKind, V, Value, is_character, owner_of
from mud.engine.core.things import Character, Listing

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class State:
    """A map from keys to values, indexed by place, owner and due time. Only a `Turn` writes to it."""

    def __init__(self, values: Iterable[tuple[Key, Value]], homes: Mapping[str, str]) -> None:
        """`homes` has the authored place of each shared instance."""
        self._values: dict[str, dict[str, dict[str, Any]]] = {}  # Each kind knows the type of its values.
        self._homes = homes
        # Keyed by place and owner, so that a look costs the same however many characters left private things there.
        self._contents: dict[tuple[str, str | None], set[str]] = {}
        self._present: dict[str, dict[str, None]] = {}
        self.private: dict[str, set[str]] = {}  # By owner, the subjects other than the owner that have any state.
        self._timers: list[tuple[float, Key]] = []
        self._held_timers: set[Key] = set()
        # For views to fill: the shared things that show in a place. Any write about a thing there removes its listing.
        self.listings: dict[str, Listing] = {}
        self.places: dict[str, str] = {}  # Every value of `PLACE`, which is read more than all the rest together.
        self.online: set[str] = set()
        self.characters: dict[str, Character] = {}  # Those who are online.
        self.fighters: set[str] = set()  # Those who have a foe.
        for instance in homes:
            self._index(instance, add=True)
        for key, value in values:
            self.write(key, value)

    def get(self, kind: KeyKind[V], subject: str, detail: str = "") -> V | None:
        kinds = self._values.get(subject)
        details = kinds.get(kind.name) if kinds else None
        return details.get(detail) if details else None

    def details(self, kind: KeyKind[V], subject: str) -> Mapping[str, V]:
        """The subject's values of this kind, by the last part of their keys."""
        kinds = self._values.get(subject)
        return kinds.get(kind.name, _NOTHING) if kinds else _NOTHING

    def read(self, key: Key) -> Value | None:
        kind, subject, detail = key
        kinds = self._values.get(subject)
        details = kinds.get(kind) if kinds else None
        return details.get(detail) if details else None

    def kinds_of(self, subject: str) -> Collection[str]:
        """The names of the kinds that the subject has any value of."""
        return self._values.get(subject, ())

    def subjects(self) -> list[str]:
        return list(self._values)

    def subjects_of(self, character: str) -> list[str]:
        """The character, and all that is private to them and has any state."""
        return [character, *sorted(self.private.get(character, ()))]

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
            if value is None:
                self.places.pop(subject, None)
            else:
                self.places[subject] = cast("str", value)
            self._index(subject, add=True)
            return
        self._store(key, value)
        if not is_character(subject):
            self.listings.pop(self.place_of(subject) or "", None)
        elif kind == NAME.name and subject in self.online:
            self.characters[subject] = self._character(subject)
        if kind == FOE.name:
            (self.fighters.discard if value is None else self.fighters.add)(subject)
        elif kind == TIMER.name and isinstance(value, tuple):
            heapq.heappush(self._timers, (cast("float", value[0]), key))

    def place_of(self, subject: str) -> str | None:
        """Where it was put, or the home of a shared instance."""
        return self.places.get(subject) or self._homes.get(subject)

    def placed_in(self, place: str, owner: str | None = None) -> Collection[str]:
        return self._contents.get((place, owner), ())

    def present_in(self, room: str) -> Collection[str]:
        """The characters there who are online."""
        return self._present.get(room, ())

    def set_online(self, character: str, online: bool) -> None:
        self._index(character, add=False)
        if online:
            self.online.add(character)
            self.characters[character] = self._character(character)
        else:
            self.online.discard(character)
            self.characters.pop(character, None)
        self._index(character, add=True)

    def rehome(self, homes: Mapping[str, str], changed: Collection[str]) -> None:
        """Take the authored places of a reloaded world. `changed` has every instance whose place there differs."""
        for instance in changed:
            self._index(instance, add=False)
        self._homes = homes
        self.listings.clear()
        for instance in changed:
            self._index(instance, add=True)

    def next_timer(self) -> tuple[float, Key] | None:
        """When the first timer is due, and its key."""
        while self._timers:
            due, key = self._timers[0]
            timer = self.get(TIMER, key[1], key[2])
            if timer and timer[0] == due and key not in self._held_timers:
                return due, key
            heapq.heappop(self._timers)  # It was stopped, held or set anew.
        return None

    def hold_timer(self, key: Key) -> None:
        """Leave a timer stored, but not due until it is released or the server restarts."""
        self._held_timers.add(key)

    def release_timers(self, subject: str) -> None:
        for name, (due, _setter) in self.details(TIMER, subject).items():
            if (key := TIMER.key(subject, name)) in self._held_timers:
                heapq.heappush(self._timers, (due, key))
        self._held_timers = {key for key in self._held_timers if key[1] != subject}

    def _character(self, character: str) -> Character:
        return Character(character, self.get(NAME, character) or "?")

    def _store(self, key: Key, value: Value | None) -> None:
        kind, subject, detail = key
        kinds = self._values.get(subject)
        if kinds is None:
            kinds = self._values[subject] = {}
            if (owner := owner_of(subject)) and owner != subject:
                self.private.setdefault(owner, set()).add(subject)
        details = kinds.setdefault(kind, {})
        if value is not None:
            details[detail] = value
            return
        details.pop(detail, None)
        if not details:
            del kinds[kind]
        if not kinds:
            del self._values[subject]
            if (owner := owner_of(subject)) and owner != subject:
                self.private[owner].remove(subject)
                if not self.private[owner]:
                    del self.private[owner]

    def _index(self, subject: str, *, add: bool) -> None:
        place = self.place_of(subject)
        if place is None:
            return
        if not is_character(subject):
            self.listings.pop(place, None)
            where = place, owner_of(subject)
            contents = self._contents.setdefault(where, set())
            (contents.add if add else contents.discard)(subject)
            if not contents:
                del self._contents[where]
        elif subject in self.online:
            present = self._present.setdefault(place, {})
            if add:
                present[subject] = None
            else:
                present.pop(subject, None)
            if not present:
                del self._present[place]
