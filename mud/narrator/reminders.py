"""Detects, without a model, that play has drifted from the scene or that a player is stuck."""

import re
from dataclasses import dataclass
from functools import lru_cache

from mud.engine.core.keys import FLAG, OVERCOME, QUEST, SEEN, STATE
from mud.engine.core.outcomes import Handoff, Outcome
from mud.engine.core.view import View
from mud.engine.words import is_han, joined, keywords

LINES_ADRIFT = 3
LINES_STUCK = 6
SHORTEST_KEYWORD = 4
_PROGRESS = frozenset(kind.name for kind in (FLAG, OVERCOME, QUEST, SEEN, STATE))
_ASKS_THE_WAY = re.compile(
    r"\b(?:stuck|a hint|a clue|i(?:'m| am) lost|what (?:now|next)|(?:what|where) (?:should|do|can) i (?:do|go))\b"
    "|卡住了|迷路了|给点提示|该?怎么办|该做什么|该去哪",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Reminders:
    """Which reminders the next prompt should hold."""

    adrift: bool = False
    stuck: bool = False


@dataclass
class ReminderTracker:
    """Counts one character's lines that were off topic or made no progress."""

    _adrift: int = 0
    _without_progress: int = 0

    def note_line(self, view: View, handoff: Handoff) -> Reminders:
        """Count a narrated line, and return the reminders for its prompt."""
        is_about_here = handoff.reason != "free" or not _words_here(view).isdisjoint(keywords(handoff.line))
        self._adrift = 0 if is_about_here else self._adrift + 1
        self._without_progress += 1
        stuck = self._without_progress >= LINES_STUCK or bool(_ASKS_THE_WAY.search(handoff.line))
        if stuck:
            self._without_progress = 0  # A hint every turn would be nagging.
        return Reminders(self._adrift >= LINES_ADRIFT, stuck)

    def note_invention(self) -> None:
        """The model wrote something untrue, which counts as drifting."""
        self._adrift = LINES_ADRIFT

    def witness(self, outcome: Outcome) -> None:
        """Reset the counts if the outcome made progress."""
        if outcome.record and any(kind in _PROGRESS for kind, _subject, _detail in outcome.record.changes):
            self._adrift = self._without_progress = 0


def _words_here(view: View) -> set[str]:
    named = {word for thing in view.reach() for name in thing.names.whole for word in keywords(joined(name))}
    return named | _long_keywords(f"{view.here.name} {view.here.description}")


@lru_cache(maxsize=64)
def _long_keywords(description: str) -> frozenset[str]:
    return frozenset(word for word in keywords(description) if len(word) >= SHORTEST_KEYWORD or is_han(word))
