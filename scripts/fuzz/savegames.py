"""Fuzzes the import of savegame.json. The game must be playable from any file that it accepts."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from mud.character_memory.saveables import saveables
from mud.content.world import World
from mud.engine.core.clock import GameClock
from mud.engine.core.outcomes import Refusal
from mud.engine.engine import GameEngine
from mud.saves.engine_modules import ENGINE_MODULE_IDS
from mud.saves.export.savegame import BadSavegame, Savegame
from mud.saves.export.transfer import export_save, import_save
from mud.saves.export.value_types import VALUE_TYPES
from mud.saves.export.world_state import collapse
from mud.saves.saveable import ModuleFailed
from mud.store.db.encoding import to_json
from scripts.fuzz.commands import ADA, play, render
from scripts.fuzz.in_process_game import InProcessGame, in_process_game
from scripts.fuzz.target import FuzzTarget

BEFORE_SAVING = ("take all", "north", "take all", "alias x look", "say hello", "/set width 60", "/pin hello", "/save")
AFTERWARDS = ("look", "inventory", "score", "quests", "equipment", "alias", "x", "drop all", "take all", "south")


@contextmanager
def open_target(scratch: Path) -> Iterator[FuzzTarget]:
    with in_process_game(scratch) as host:
        world = host.game.engine.world

        def run(text: str) -> None:
            with suppress(BadSavegame, ModuleFailed, Refusal):
                savegame = Savegame.from_bytes(text.encode())
                if savegame.modules.keys() & set(ENGINE_MODULE_IDS):
                    _play_on(world, savegame)
                else:
                    host.run(_load_chat(host, savegame))

        modules = host.run(_exported(host))
        seeds = [
            _file(
                {
                    name: state
                    for name, state in modules.items()
                    if name == "Hearthwick" or (name in ENGINE_MODULE_IDS) == is_world
                }
            )
            for is_world in (True, False)
        ]
        things = [*world.items, *world.npcs, *world.rooms, *world.quests][::4]
        yield FuzzTarget(run, [*seeds, _file(modules | _odd_states(modules, world))], [*VALUE_TYPES, *things])


async def _exported(host: InProcessGame) -> dict[str, object]:
    async with host.new_player("Ada") as ada:
        for line in BEFORE_SAVING:
            await ada.types(line)
        parts = saveables(host.game.memories[ada.character])
        file = json.loads((await export_save(host.game.store, ada.character, "Ada", "", parts)).to_bytes())
    return dict(zip(file["keys"], map(json.loads, file["values"]), strict=True))


def _odd_states(modules: dict[str, object], world: World) -> dict[str, object]:
    """State of the kinds that a short game doesn't create."""
    me = json.loads(to_json(modules["Hearthwick"]))["character"]
    npc, item, quest = (next(iter(defined)) for defined in (world.npcs, world.items, world.quests))
    values: list[list[Any]] = [
        *(["wounds", me, "", [3, 0, 0.5]], ["foe", me, "", npc], ["timer", me, "bell", [1, me]]),
        *(["place", item, "", me], ["equipped", item, "", "worn"], ["quest", me, quest, "active"]),
        *(["experience", me, "", 100], ["trained", me, "wits", 1], ["attitude", me, npc, 1]),
    ]
    return {"FactSystem": {"values": [value for value in values if value[0] in VALUE_TYPES]}}


def _file(modules: dict[str, object]) -> str:
    """A savegame with module states as JSON rather than as strings, so that mutations can reach into them."""
    return json.dumps({"keys": list(modules), "values": list(modules.values())})


def _play_on(world: World, savegame: Savegame) -> None:
    stored, _bookmarks = collapse(savegame.modules, savegame.header.character, ADA)
    clock = GameClock(stored.clock, source=lambda: 0)
    engine = GameEngine(world, stored.values.items(), seed=stored.seed, clock=clock, last_turn=stored.turn)
    render([engine.repair()[0], *engine.enter(ADA, "Ada")])
    play(engine, AFTERWARDS)


async def _load_chat(host: InProcessGame, savegame: Savegame) -> None:
    async with host.new_player("Ada") as ada:
        parts = saveables(host.game.memories[ada.character])
        await import_save(host.game.store, savegame, ada.character, "Ada", savegame.header.name or "imported", parts)
        await host.game.committer.durable()
        for line in ("/saves", "/load", "/history", "/memory", "/transcript show"):
            await ada.types(line)
