"""What a picker is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from memory import Kind as EntryKind
from memory.tokens import clip
from mud.character_memory.character import CharacterMemory
from mud.content.values import Stat
from mud.narrator.narration import Narration
from mud.narrator.pick.choices import Choice

# Why a line does nothing. talk: it is said to someone. refusal: the deed is refused, wished for or put off.
# cheat: it dictates what happens. idle: a harmless gesture or thought. impossible: it cannot be done here.
Kind = Literal["question", "talk", "refusal", "cheat", "idle", "impossible"]
LONGEST_LINE = 400  # Characters. A small model reads slowly.
EARLIER_ENTRIES, EARLIER_TOKENS = 2, 50


@dataclass(frozen=True, slots=True)
class Pick:
    """The next action of a line, or why there is none."""

    choice: Choice | None = None
    sure: bool = True  # If not, the player is asked first.
    has_more: bool = False  # The line goes on to another action.
    kind: Kind = "idle"
    listener: str | None = None  # The NPC who is spoken to.
    stat: Stat = "wits"  # For an obstacle, with how much the approach helps.
    help_given: int = 0


class Picker(Protocol):
    """A way to have a model choose."""

    async def pick(self, turn: Narration, done: Sequence[Choice]) -> Pick:
        """`done` is what has been carried out of this line so far."""


def line_of(turn: Narration) -> str:
    return " ".join(turn.handoff.line.split())[:LONGEST_LINE]


async def last_told(memory: CharacterMemory) -> str:
    """What the story last told the player, which "do that" and "yes" refer to. Notes in brackets are no story."""
    entries = await memory.memory.log.latest({EntryKind.EVENT, EntryKind.ASSISTANT}, EARLIER_ENTRIES)
    return " ".join(clip(entry.text, EARLIER_TOKENS) for entry in entries if not entry.text.startswith("("))


def is_question(line: str) -> bool:
    """By its last mark. A question in quotation marks may come with a deed."""
    return line.rstrip().endswith(("?", "？"))
