"""Handles on a plug-in's data: its journalled state, its timers, and its sections of world files.

A handle holds only a name. The data is in the game that the view or turn belongs to, so one plug-in can serve many
games in one process.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from mud.content.values import LONGEST_DURATION, Definition, seconds_in
from mud.content.world import World
from mud.engine.core.keys import SAMPLE, TIMER, WORLD, KeyKind, Value, storable
from mud.engine.core.things import Thing
from mud.engine.core.turn import Turn
from mud.engine.core.view import View

LONGEST_KEY = 200

V = TypeVar("V", bound=Value)
Entry = TypeVar("Entry", bound=Definition)


class StateVar(Generic[V]):
    """A value that is stored, journalled and rewound like the rest of the world. `Plugin.state` makes one.

    There is a separate value for each subject and key. The subject is the acting character, or the world if the state
    is shared, unless `of` gives a thing or a room's id. An item's values are dropped when it is destroyed.
    """

    def __init__(self, name: str, default: V, shared: bool) -> None:
        self.default = cast("V", storable(default))
        self._kind = KeyKind[V](name)
        self._shared = shared

    def get(self, view: View, *, of: Thing | str | None = None, key: str = "") -> V:
        """The value, or the default if none has been set."""
        value = view.consult(self._kind, self._subject(view, of), key)
        return value if value is not None and self._fits(value) else self.default

    def set(self, turn: Turn, value: V, *, of: Thing | str | None = None, key: str = "") -> None:
        """Store a value of the default's type."""
        stored = storable(value)
        if not self._fits(stored):
            raise TypeError(f"{self._kind.name} holds {type(self.default).__name__}, not {type(value).__name__}")
        if not isinstance(turn, Turn):
            raise TypeError(f"{self._kind.name} can be changed only in a Turn, and this is a View")
        if (subject := self._subject(turn, of)).endswith(SAMPLE):
            raise ValueError("a sample has no state")
        turn.write(self._kind.key(subject, _checked_key(key)), None if stored == self.default else stored)

    def clear(self, turn: Turn, *, of: Thing | str | None = None, key: str = "") -> None:
        """Go back to the default."""
        self.set(turn, self.default, of=of, key=key)

    def all(self, view: View, *, of: Thing | str | None = None) -> dict[str, V]:
        """Every value that differs from the default, in the order of their keys."""
        stored = view.state.details(self._kind, self._subject(view, of))
        return {key: stored[key] for key in sorted(stored) if self._fits(stored[key])}

    def _subject(self, view: View, of: Thing | str | None) -> str:
        if of is None:
            return WORLD if self._shared else view.actor.id
        return of if isinstance(of, str) else of.id

    def _fits(self, value: Value) -> bool:
        """An earlier version of the plug-in, or an imported save, may have left a value of another type."""
        return type(value) is type(self.default) or (type(value) is int and type(self.default) is float)


@dataclass(frozen=True, slots=True)
class Timer:
    """A countdown on the game's clock, which stops with the server. It is journalled like state.

    `Plugin.timer` makes one. Each character has their own, unless it is shared, and is the actor when it rings. Timers
    with different keys run side by side.

    While its player is away, a timer's turn stands only if it changes something shared, and its text is kept for them.
    Otherwise the turn is taken back, and the function runs again when they return.
    """

    name: str
    shared: bool

    def start(self, turn: Turn, after: str | float, *, key: str = "") -> None:
        """Start or restart it. `after` is seconds, or a duration such as "10m"."""
        turn.start_timer(self._subject(turn), f"{self.name}:{_checked_key(key)}", seconds_of(after))

    def stop(self, turn: Turn, *, key: str = "") -> None:
        """Stop it, if it is running."""
        turn.stop_timer(self._subject(turn), f"{self.name}:{key}")

    def is_running(self, view: View, *, key: str = "") -> bool:
        """Whether it has yet to ring."""
        return view.consult(TIMER, self._subject(view), f"{self.name}:{key}") is not None

    def _subject(self, view: View) -> str:
        return WORLD if self.shared else view.actor.id


@dataclass(frozen=True, slots=True)
class Section(Generic[Entry]):
    """A top-level key of area files, such as `recipes`. `Plugin.section` makes one."""

    name: str

    def all(self, source: View | World) -> Mapping[str, Entry]:
        """The entries of every area file, by id."""
        world = source.world if isinstance(source, View) else source
        return cast("Mapping[str, Entry]", world.sections[self.name])


def seconds_of(duration: str | float) -> float:
    """The seconds in a duration. Less than one is refused, since a timer that restarts itself would never rest."""
    if isinstance(duration, str):
        return seconds_in(duration)
    if not 1 <= duration <= LONGEST_DURATION:
        raise ValueError(f"{duration!r} seconds is out of range: a duration is from 1s to 365d")
    return duration


def _checked_key(key: str) -> str:
    if not isinstance(key, str) or len(key) > LONGEST_KEY:
        raise ValueError(f"a key is a str of at most {LONGEST_KEY} characters, not {key!r:.60}")
    return key
