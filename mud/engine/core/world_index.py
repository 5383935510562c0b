"""Indexes over a world's definitions, so that a turn's cost follows the room and not the size of the world."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache, partial

from mud.content.definitions import ItemDefinition, NpcDefinition, Obstacle, Placement, Trigger
from mud.content.rules import CounterWithin, Gift, Pulse, Stowing, VerbUse
from mud.content.world import World
from mud.engine.core.keys import definition_of
from mud.engine.core.things import Item, Npc
from mud.engine.words import is_han, without_articles, words_of

ANYWHERE = ""
HANDLES_KEPT = 16_384

_SAME = {"using": "with", "into": "in", "inside": "in", "onto": "on", "upon": "on", "beneath": "under"}
_TRIFLES = {
    "bone button": "It has two holes and no coat.",
    "bent nail": "Somebody hit it crooked and gave up.",
    "length of twine": "It is frayed at both ends.",
    "glass bead": "A bubble is trapped inside it.",
}


class WorldIndex:
    """Lookup tables built once for a world: the homes of instances, and interactions, obstacles and triggers."""

    def __init__(self, world: World) -> None:
        self.world = world
        stock_trifles = {
            # No authored id starts with a dot.
            "." + name.replace(" ", "_"): ItemDefinition.model_validate({"name": name, "description": description})
            for name, description in _TRIFLES.items()
        }
        self.trifles = world.settings.trifles
        if self.trifles is None:
            self.trifles = tuple(stock_trifles) if world.settings.language.startswith("en") else ()
        self.things: dict[str, ItemDefinition | NpcDefinition] = {**world.items, **world.npcs, **stock_trifles}
        self.order = {name: position for position, name in enumerate(self.things)}
        # A handle keeps its names once they are worked out, so the same one is given again.
        self.thing = lru_cache(HANDLES_KEPT)(partial(_handle, self.things))

        self.homes: dict[str, str] = {}
        self.personal_homes: dict[str, str] = {}
        self.personal_in: dict[str, list[str]] = defaultdict(list)
        self.scheduled_in: dict[str, set[str]] = defaultdict(set)
        self.equipped: set[str] = set()  # Instances that their NPC wears or wields, while they are at home.
        for name, definition in self.things.items():
            self._place(name, definition)
        for name, authored in world.rooms.items():
            if authored.contents:
                self._stock(name, name, authored.contents, Counter())
        # The shared instances of each definition, and those that each place starts with.
        self.instances: dict[str, list[str]] = defaultdict(list)
        self.stocked: dict[str, list[str]] = defaultdict(list)
        for instance, home in self.homes.items():
            self.instances[definition_of(instance)].append(instance)
            self.stocked[home].append(instance)
        self.restless = {name for name, npc in world.npcs.items() if npc.wanders or npc.schedule}

        self.interactions_in: dict[str, list[str]] = defaultdict(list)
        # By room and first word: each phrasing, and the interactions that have it.
        self.phrasings: dict[str, dict[str, dict[tuple[str, ...], list[str]]]] = defaultdict(dict)
        for name, interaction in world.interactions.items():
            room = interaction.room or ANYWHERE
            self.interactions_in[room].append(name)
            for words in filter(None, map(plain_phrasing, map(words_of, interaction.commands))):
                self.phrasings[room].setdefault(words[0], {}).setdefault(words, []).append(name)
        self.authored_verbs = {word for by_word in self.phrasings.values() for word in by_word}
        self._all_phrasings = {words for room in self.phrasings.values() for table in room.values() for words in table}
        self.exit_names = {direction for room in world.rooms.values() for direction in room.exits}
        self.has_chinese_phrasings = any(map(is_han, self.authored_verbs))

        self.obstacles_in: dict[str, dict[str, Obstacle]] = defaultdict(dict)
        for name, obstacle in world.obstacles.items():
            self.obstacles_in[obstacle.room or ANYWHERE][name] = obstacle

        self.triggers: dict[tuple[str, str], dict[str, Trigger]] = defaultdict(dict)
        self.insteads: dict[tuple[str, str], dict[str, Trigger]] = defaultdict(dict)  # Those that replace a verb.
        for name, trigger in world.triggers.items():
            (self.insteads if trigger.instead else self.triggers)[_listens_for(trigger)][name] = trigger
        self.shown_counters = {name: each for name, each in world.settings.counters.items() if each.shown}

    def has_phrasing(self, words: tuple[str, ...]) -> bool:
        """Whether an interaction in any room is phrased so."""
        return plain_phrasing(words) in self._all_phrasings

    def _place(self, name: str, definition: ItemDefinition | NpcDefinition) -> None:
        for instance in (name, *(f"{name}#{serial}" for serial in range(2, definition.count + 1))):
            if definition.place and definition.personal:
                self.personal_homes[instance] = definition.place
                self.personal_in[definition.place].append(instance)
            elif definition.place:
                self.homes[instance] = definition.place
            self._schedule(instance, definition)

    def _stock(self, room: str, holder: str, placements: tuple[Placement, ...], counted: Counter[str]) -> None:
        for placement in placements:
            for _copy in range(placement.count):
                # Numbered within the room, so that no edit elsewhere changes which instance the state means.
                counted[placement.id] += 1
                instance = f"{placement.id}#{room}.{counted[placement.id]}"
                self.homes[instance] = holder
                self._schedule(instance, self.things[placement.id])
                if placement.equipped:
                    self.equipped.add(instance)
                self._stock(room, instance, placement.contents, counted)

    def _schedule(self, instance: str, definition: ItemDefinition | NpcDefinition) -> None:
        if isinstance(definition, NpcDefinition):
            for room in definition.schedule.values():
                self.scheduled_in[room].add(instance)


def _handle(definitions: Mapping[str, ItemDefinition | NpcDefinition], instance: str) -> Item | Npc | None:
    definition = definitions.get(definition_of(instance))
    if definition is None:
        return None
    return Item(instance, definition) if isinstance(definition, ItemDefinition) else Npc(instance, definition)


def plain_phrasing(words: tuple[str, ...]) -> tuple[str, ...]:
    """Normalise an interaction's phrasing: drop articles, and unify prepositions such as "into" and "in"."""
    return tuple(_SAME.get(word, word) for word in without_articles(words))


def _listens_for(trigger: Trigger) -> tuple[str, str]:
    kind, subject = trigger.event.chosen
    if isinstance(subject, Gift):
        return kind, f"{subject.item} {subject.to}"
    if isinstance(subject, Stowing):
        return kind, f"{subject.item} {subject.container}"
    if isinstance(subject, VerbUse | CounterWithin):
        return kind, subject.id
    if isinstance(subject, Pulse):
        return kind, subject.room
    return kind, ANYWHERE if kind == "say" else subject
