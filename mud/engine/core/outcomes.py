"""The results of a turn: state changes for the journal, events for witnesses, and text for players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mud.engine.core.grammar import Command
from mud.engine.core.keys import Key, Value
from mud.text import Text, as_text

# action: a character did it, by typing, through the narrator or by following someone.
# timer: a timer ran out; its cause is whoever set it. world: NPCs acting by themselves, and repairs.
# upkeep: arriving, leaving, preferences and a game master's changes, which no load takes back.
# load: a rewind's net change.
TurnKind = Literal["action", "timer", "world", "upkeep", "load"]


class Refusal(Exception):
    """Raised when the rules forbid an action. The turn is rolled back, and the actor is told the reason."""

    def __init__(self, reason: Text | str) -> None:
        super().__init__(reason)
        self.reason = as_text(reason)


# Treat this and `Outcome` as immutable. Every turn makes them, and freezing would triple their cost.
@dataclass(slots=True)
class TurnRecord:
    """The journal entry of a turn that changed state."""

    number: int
    at: float  # Seconds on the game's clock.
    cause: str | None
    kind: TurnKind
    changes: Mapping[Key, tuple[Value | None, Value | None]]  # Old and new; None is "as authored".
    relied: frozenset[Key]
    affected: frozenset[str]  # Other characters whose own state or belongings changed.
    summary: str  # What happened, as the actor was told it.
    amounts: Mapping[Key, int] = field(default_factory=dict)  # For each change to an amount, how much was added.


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a turn. `verb` names it, and `actor`, `room`, `thing` and `other` are ids.

    | events | carry |
    |---|---|
    | `enter`, `leave` | `room`. A new character's first login is an `enter`. |
    | `take`, `drop`, `consume`, `equip`, `unequip`, `examine`, `read` | `thing` |
    | `open`, `close`, `lock`, `unlock`, `break` | `thing` |
    | `give`, `put`, `show`, `buy`, `sell` | `thing`, and the receiver, container or keeper as `other` |
    | `attack`, `defeat`, `talk`, `ask`, `attitude` | `other` |
    | `say`, `emote`, `social`, `interact` | `words`: what was said, or the social's or interaction's name |
    | `quest_start`, `quest_done`, `quit`, and any name that a plug-in gives to `report` | |
    """

    verb: str
    actor: str
    room: str
    thing: str | None  # What it was done to or with.
    other: str | None  # Whom or what else it involved: who was given it, what it was put in.
    account: Text | None  # As an onlooker would put it; None if there was nothing to see.
    witnesses: tuple[str, ...]  # Characters and NPCs who perceived it, without the actor.
    words: str = ""  # What was said, the topic asked about, or the way that was taken.


@dataclass(slots=True)
class Outcome:
    """The result of one turn: text for each character, events, and the journal record."""

    actor: str
    told: Mapping[str, Sequence[Text]]  # The lines for each character, in order.
    events: Sequence[Event] = ()
    record: TurnRecord | None = None  # None if nothing changed.
    refused: bool = False

    @property
    def report(self) -> Sequence[Text]:
        """What the actor was told."""
        return self.told.get(self.actor, ())


@dataclass(frozen=True, slots=True)
class Handoff:
    """A line that the engine passes to the narrator, with what the parser made of it."""

    line: str
    # free: not understood. speech: said to `listener`. scenery: an examined noun that nobody described.
    # narrated: a known verb that is better told by a narrator; `GameEngine.fall_back` runs its default rule.
    reason: Literal["free", "speech", "scenery", "narrated"] = "free"
    listener: str | None = None
    fallback: tuple[Text, ...] = ()  # What to say if there is no narrator,
    instead: str | None = None  # or a command to run then,
    command: Command | None = None  # which the parser has already resolved to this.
    is_greeting: bool = False  # The speech is only `talk to`, with no words of its own.


@dataclass(slots=True)
class LineResult:
    """The result of one typed line: the turns that ran, and perhaps a handoff."""

    outcomes: list[Outcome] = field(default_factory=list)
    handoff: Handoff | None = None
