"""What either way of picking is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from memory import Embedder
from mud.content.values import Stat
from mud.engine.core.outcomes import Handoff
from mud.engine.core.things import Thing
from mud.engine.core.view import View
from mud.narrator.pick.choices import NOTHING, Choice, choices_for, things_named
from mud.narrator.pick.clues import Clues, clues_for

KINDS = ("action", "question", "refusal", "memory", "magic", "cheat", "idle")
LONGEST_LINE = 400  # Characters. A small model reads slowly, and several times over.


@dataclass(frozen=True, slots=True)
class Question:
    line: str
    named: Sequence[Thing]
    found: Sequence[Clues]


@dataclass(frozen=True, slots=True)
class Pick:
    choice: Choice = NOTHING
    sure: bool = True
    kind: str = "action"  # One of KINDS: why nothing is done, if nothing is.
    stat: Stat = "wits"  # For an obstacle, with how much the approach helps.
    help_given: int = 0


async def question_for(view: View, handoff: Handoff, embedder: Embedder | None) -> Question:
    line = " ".join(handoff.line.split())[:LONGEST_LINE]
    named = things_named(view, line)
    return Question(line, named, await clues_for(line, choices_for(view, handoff), named, embedder))
