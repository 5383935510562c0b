"""The engine's state as four Saveables: the world, the character, their quests and their facts.

Each captures a bookmark into the journal. A turn can change all four, so one rewind is planned for them together; each
then restores its part of the plan, and all are written as one turn.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pydantic import JsonValue

from mud.engine.core.keys import FACT, QUEST, Key, definition_of, owner_of
from mud.engine.core.world_index import WorldIndex
from mud.engine.engine import GameEngine
from mud.saves.rewind.turn_selection import Values
from mud.store.journal.recorder import Journal
from mud.text import Text, _

WORLD, CHARACTER, QUESTS, FACTS = ENGINE_MODULE_IDS = ("WorldState", "CharacterState", "QuestSystem", "FactSystem")


def module_for(key: Key, character: str) -> str:
    """The id of the module that a state key belongs to."""
    if owner_of(key[1]) != character:
        return WORLD
    return {QUEST.name: QUESTS, FACT.name: FACTS}.get(key[0], CHARACTER)


@dataclass(slots=True)
class PendingLoad:
    """The values that a load is about to write. Each EngineModule copies its own from `offered` to `values`."""

    offered: dict[str, Values] = field(default_factory=dict)  # By module.
    values: Values = field(default_factory=dict)
    bookmarks: dict[str, Any] = field(default_factory=dict)

    @property
    def room(self) -> str:
        return str(self.bookmarks[CHARACTER]["room"])

    @property
    def clock(self) -> float:
        return float(self.bookmarks[WORLD]["clock"])

    def begin(self, offered: Values, character: str) -> None:
        self.offered, self.values, self.bookmarks = {save_id: {} for save_id in ENGINE_MODULE_IDS}, {}, {}
        for key, value in offered.items():
            self.offered[module_for(key, character)][key] = value


@dataclass(frozen=True, slots=True)
class EngineModule:
    """The Saveable for one part of the engine's state."""

    save_id: str
    journal: Journal
    pending: PendingLoad
    extra_state: Callable[[], dict[str, JsonValue]]  # What the journal does not hold.

    def capture_state(self) -> JsonValue:
        return {"turn": self.journal.turn, **self.extra_state()}

    def restore_state(self, state: JsonValue) -> None:
        self.pending.bookmarks[self.save_id] = state
        self.pending.values |= self.pending.offered.get(self.save_id, {})


def engine_saveables(engine: GameEngine, journal: Journal, character: str, pending: PendingLoad) -> list[EngineModule]:
    # Names are saved beside ids, since nothing else could name what an author later deletes.
    def of_character() -> dict[str, JsonValue]:
        view = engine.view(character)
        held: JsonValue = {definition_of(thing.id): thing.definition.name for thing in view.everything_in(character)}
        return {"room": view.room, "room_name": view.here.name, "holding": held}

    def of_quests() -> dict[str, JsonValue]:
        quests = engine.world.quests
        return {
            "quests": {name: quests[name].name for name in engine.state.details(QUEST, character) if name in quests}
        }

    extra_state: dict[str, Callable[[], dict[str, JsonValue]]] = {
        WORLD: lambda: {"clock": engine.clock.now()},
        CHARACTER: of_character,
        QUESTS: of_quests,
        FACTS: dict,
    }
    return [EngineModule(save_id, journal, pending, extra_state[save_id]) for save_id in ENGINE_MODULE_IDS]


def lost_since(bookmarks: dict[str, Any], layout: WorldIndex) -> dict[str, Text]:
    """A message, by id, for each room, item or quest in the save that the world's files no longer have."""
    world, character, lost = layout.world, bookmarks[CHARACTER], {}
    if (room := character["room"]) not in world.rooms:
        lost[room] = _("{Room} is no longer in this world, so you are at the start.", room=character["room_name"])
    for item, name in character["holding"].items():
        if item not in layout.things:
            lost[item] = _("The {item} that you carried is no longer in this world.", item=name)
    for quest, name in bookmarks[QUESTS]["quests"].items():
        if quest not in world.quests:
            lost[quest] = _("The quest {quest} is no longer in this world.", quest=name)
    return lost
