"""The log entry, which is the only stored record. Everything else is derived from a list of entries."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

ROOT = 0  # The position before the first entry. It is on every path.


class Kind(StrEnum):
    """The type of a log entry. The values are stored, so they must never change.

    By kind, an entry's `data` has:

    - `user`, `assistant`, `tool`: `calls`, `call_id` and `witnesses`; `continues`, if the `routine` entry before it has
      the same typed line.
    - `event`: `witnesses`; `embed`, which is false if it is to be found by words alone.
    - `fact`: `key`, `basis` and `sources`. With no text, it deletes its key.
    - `history`: the `first` id of its batch.
    - `cut`: the `start` of the window.
    - `pin`: `id` and `pinned`.
    - `forget`: `ids`, `terms` and `since`.
    - `rewind`: `to`, the entry that later ones follow.
    """

    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"
    EVENT = "event"  # Something that happened and is worth finding again.
    ROUTINE = "routine"  # Logged, but never searched, embedded or held in RAM.
    FACT = "fact"
    HISTORY = "history"  # A summary of one batch of messages.
    SUMMARY = "summary"  # The long-term summary.
    CUT = "cut"  # Where the window starts from now on.
    EXTRACTED = "extracted"  # Facts have been extracted up to its anchor.
    PIN = "pin"
    FORGET = "forget"
    REWIND = "rewind"


MESSAGES = frozenset({Kind.USER, Kind.ASSISTANT, Kind.TOOL})
TOLD = frozenset({Kind.USER, Kind.ASSISTANT, Kind.EVENT})


@dataclass(frozen=True, slots=True)
class Entry:
    """A record in one owner's log. Ids count up from 1, whichever branch they are on.

    An entry is visible only while its `anchor` is on the current branch. A message is its own anchor; a fact or summary
    is anchored to the newest entry that it was made from.
    """

    id: int
    kind: Kind
    anchor: int
    at: float  # Seconds since the epoch.
    speaker: str
    text: str
    data: Mapping[str, Any]  # Anything that JSON can hold.

    @property
    def when(self) -> str:
        """The time in UTC, to the minute."""
        return time.strftime("%Y-%m-%d %H:%M", time.gmtime(self.at))

    @property
    def words(self) -> str:
        """The text, with its speaker if it has one."""
        return f"{self.speaker}: {self.text}" if self.speaker else self.text

    @property
    def labelled(self) -> str:
        """The time, speaker and text on one line, so that nothing in the text can pass for another entry."""
        return f"[{self.when}] {' '.join(self.words.split())}"
