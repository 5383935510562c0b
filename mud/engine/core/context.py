"""The `GameContext`: the definitions, state, clock and registries that every view and turn of one game shares."""

from dataclasses import dataclass, field

from mud.engine.core.clock import GameClock
from mud.engine.core.grammar import Grammar
from mud.engine.core.registry import Registry
from mud.engine.core.state import State
from mud.engine.core.world_index import WorldIndex
from mud.engine.words import words_of

MARKS_PER_ROOM = 6


@dataclass(eq=False)
class Party:
    """Characters who have grouped together, and those who are invited to join."""

    members: list[str]
    invited: set[str] = field(default_factory=set)


@dataclass
class TransientState:
    """Ties between the characters who are online. Nothing here is stored, so no load takes it back."""

    called: dict[tuple[str, ...], set[str]] = field(default_factory=dict)  # By the words of their names.
    leaders: dict[str, str] = field(default_factory=dict)  # Follower to leader.
    parties: dict[str, Party] = field(default_factory=dict)  # Member to party.
    last_tellers: dict[str, str] = field(default_factory=dict)
    listeners: dict[str, tuple[str, float]] = field(default_factory=dict)  # The NPC last spoken to, and when.
    last_steps: dict[str, tuple[str, str]] = field(default_factory=dict)  # The room last left, and by which exit.
    narrating: set[str] = field(default_factory=set)  # Their fights wait for the narrator.
    link_dead: set[str] = field(default_factory=set)  # Still in the world, but with no connection.

    def leave_party(self, character: str) -> None:
        if party := self.parties.pop(character, None):
            party.members.remove(character)

    def welcome(self, character: str, name: str) -> None:
        self.called.setdefault(words_of(name), set()).add(character)

    def forget(self, character: str, name: str) -> None:
        if namesakes := self.called.pop(words_of(name), set()) - {character}:
            self.called[words_of(name)] = namesakes
        self.leave_party(character)
        self.narrating.discard(character)
        self.link_dead.discard(character)
        self.last_tellers.pop(character, None)
        self.listeners.pop(character, None)
        self.last_steps.pop(character, None)
        self.leaders = {
            follower: leader for follower, leader in self.leaders.items() if character not in (follower, leader)
        }


@dataclass
class GameContext:
    """The parts of one running game that rules read."""

    layout: WorldIndex
    state: State
    clock: GameClock
    seed: int
    grammar: Grammar
    plugins: Registry
    transient: TransientState = field(default_factory=TransientState)
    marks_per_room: int = MARKS_PER_ROOM
    # Authored text marked `generated`, and the model's version of it once there is one.
    retold: dict[str, str] = field(default_factory=dict)
    muted: set[str] = field(default_factory=set)  # No other player hears these characters.
