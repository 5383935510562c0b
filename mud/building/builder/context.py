"""Context for the builder's prompt: the rooms that a request mentions, and the player whom the area is for."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from memory import Library
from mud.building.builder.draft import Draft
from mud.content.definitions import ItemDefinition, NpcDefinition
from mud.content.loader import WorldReport
from mud.content.world import World
from mud.engine.engine import GameEngine
from mud.engine.rules.character.health import most_health
from mud.engine.rules.character.progression import equipment_of, level_of, stat_of
from mud.engine.rules.character.quests import quests_at
from mud.engine.words import SMALL_WORDS, words_of
from mud.store import GameStore

MOST_NEIGHBOURS = 4
MOST_LISTED = 8


@dataclass(frozen=True, slots=True)
class PlayerProfile:
    """The level, gear, quests and remembered tastes of the player whom an area should suit."""

    name: str
    level: int
    health: int
    room: str
    details: dict[str, list[str]]
    remembered: list[str]


async def load_profile(character: str, engine: GameEngine, store: GameStore) -> PlayerProfile:
    """Build a character's profile. Their memory is opened separately from the game's, so they need not be online."""
    await store.committer.durable()
    library = Library(store.memory, language=engine.world.settings.language)
    try:
        remembered = (await (await library.open(character)).recall()).profile()
    finally:
        await library.shut_down()
    view = engine.view(character)
    player = view.actor
    details = {
        "stats": [f"{stat} {stat_of(view, player, stat)}" for stat in view.world.settings.stats],
        "equipment": [item.name for item in equipment_of(view, player)],
        "quests under way": [quest.name for quest in quests_at(view, "active")][:MOST_LISTED],
        "quests done": [quest.name for quest in quests_at(view, "done")][:MOST_LISTED],
    }
    level, health = level_of(view, character), most_health(view, player)
    return PlayerProfile(player.name, level, health, view.room, details, remembered.splitlines())


def rooms_named(world: World, request: str) -> list[str]:
    """The rooms that a request seems to name, the likeliest first."""
    asked = set(words_of(request)) - SMALL_WORDS
    shared = {id_: asked & {*words_of(room.name), id_.casefold()} for id_, room in world.rooms.items()}
    rooms_with = Counter(word for words in shared.values() for word in words)

    def fit(id_: str) -> float:
        rarity = sum(math.log(1 + len(shared) / rooms_with[word]) for word in shared[id_])
        return rarity + len(shared[id_]) / len(world.rooms[id_].name.split())

    return sorted(filter(shared.get, shared), key=fit, reverse=True)[:MOST_NEIGHBOURS]


def neighbours(report: WorldReport, draft: Draft, request: str, extra_rooms: Iterable[str]) -> list[str]:
    """A line for each room that the request seems to name, with its file, line and exits."""
    if (world := report.world) is None:
        return []
    lines = []
    for id_ in dict.fromkeys([*rooms_named(world, request), *extra_rooms, world.settings.start]):
        if room := world.rooms.get(id_):
            source = report.origins[id_].source
            where = f"{source.name.removeprefix(f'{draft.folder}/')}:{source.line_of(('rooms', id_))}"
            exits = ", ".join(f"{way} to {exit_.to}" for way, exit_ in room.exits.items()) or "none"
            lines.append(f"{id_} ({room.name}), at {where}. Exits: {exits}.")
    return lines


def things_to_reuse(world: World | None, profile: PlayerProfile | None) -> list[str]:
    """A line for each existing foe or piece of equipment that suits the player's level."""
    if world is None or profile is None:
        return []
    foes = sorted(
        (id_ for id_ in world.npcs if world.npcs[id_].hp), key=lambda id_: _strength_gap(world.npcs[id_], profile)
    )
    gear = (id_ for id_, item in world.items.items() if item.damage or item.armor or item.heals)
    suited = sorted(gear, key=lambda id_: abs((world.items[id_].value or 0) - 10 * profile.level))
    things: dict[str, ItemDefinition | NpcDefinition] = {**world.npcs, **world.items}
    shown = {"name", "hp", "damage", "armor", "heals", "value", "personal"}
    chosen = (*foes[:MOST_LISTED], *suited[:MOST_LISTED])
    return [f"{id_}: {things[id_].model_dump_json(include=shown, exclude_defaults=True)}" for id_ in chosen]


def _strength_gap(foe: NpcDefinition, profile: PlayerProfile) -> float:
    return abs((foe.hp or 0) - profile.health / 2)
