"""Exports a save from one game, and imports it into another."""

import json
import time
from collections.abc import Sequence

from mud.engine.core.keys import NAME, is_character
from mud.saves import slot_names
from mud.saves.engine_modules import CHARACTER, ENGINE_MODULE_IDS, WORLD
from mud.saves.export import world_state
from mud.saves.export.savegame import CHAT, BadSavegame, Savegame, SavegameHeader
from mud.saves.manager import SaveManager, attributing_errors, current_state
from mud.saves.saveable import (
    Module,
    Modules,
    Saveable,
    modules_from,
    modules_to_text,
    unclaimed_state_name,
    version_of,
)
from mud.store import GameStore
from mud.store.db.encoding import to_json
from mud.store.slots import Slot


async def export_save(
    store: GameStore, character: str, player: str, name: str, saveables: Sequence[Saveable]
) -> Savegame:
    """A save with its bookmarks expanded into contents.

    `saveables` are the character's, apart from the engine's own.
    """
    slot = slot_names.chosen(await store.slots.of(character), name)
    modules = modules_from(await store.slots.modules(character, slot.name))
    if WORLD in modules:
        modules |= world_state.expand(modules, character, *await store.history.world_at(slot.turn))
    for saveable in saveables:
        if saveable.save_id in modules and hasattr(saveable, "export_state"):
            bookmark = current_state(saveable, modules[saveable.save_id])
            with attributing_errors(saveable):
                modules[saveable.save_id] = Module(version_of(saveable), to_json(await saveable.export_state(bookmark)))
    return Savegame(SavegameHeader(name=slot.name, player=player, character=character), modules)


async def import_save(
    store: GameStore, savegame: Savegame, character: str, player: str, name: str, saveables: Sequence[Saveable]
) -> bool:
    """Add a savegame to the character's saves. Returns True if the character is new, and so also starts from it."""
    modules = dict(savegame.modules)
    has_world = any(module in modules for module in ENGINE_MODULE_IDS)
    if not has_world and CHAT not in modules:
        raise BadSavegame(f"It has neither {CHAT} nor a world's state.")
    slots = await store.slots.of(character)
    if slot_names.named(slots, slot_names.clean(name)):
        raise BadSavegame(f"{player} already has a save called {name}. Choose another with --name.")
    name = slot_names.for_saving(slots, name, most=len(slots) + 1)  # The limit is for players, not for the admin.
    present = await store.load_world()
    if has_world:
        if any(is_character(subject) for _kind, subject, _detail in present.values):
            raise BadSavegame(
                "It holds a world's state, which goes only into a fresh data folder, and this one has been played in. "
                "Choose a new --data, or take the chat and memory alone with --chat-only."
            )
        world, bookmarks = world_state.collapse(modules, savegame.header.character, character)
        modules |= bookmarks
    modules |= await _import_contents(modules, saveables)
    text = modules_to_text(modules)

    # Nothing from here on waits, so it all lands in one commit.
    is_new = NAME.key(character) not in present.values
    if is_new:
        _start_from(store, character, modules, saveables)
    if has_world:
        world.values[NAME.key(character)] = player
        store.replace_world(world)
    place = json.loads(modules[CHARACTER].text)["room_name"] if has_world else "chat only"
    store.slots.put(character, Slot(name, store.journal.bookmark(), time.time(), place), text, essential=True)
    return is_new


async def _import_contents(modules: Modules, saveables: Sequence[Saveable]) -> dict[str, Module]:
    bookmarks = {}
    for saveable in saveables:
        if saveable.save_id in modules and hasattr(saveable, "import_state"):
            contents = current_state(saveable, modules[saveable.save_id])
            with attributing_errors(saveable):
                bookmarks[saveable.save_id] = Module(
                    version_of(saveable), to_json(await saveable.import_state(contents))
                )
    return bookmarks


def _start_from(store: GameStore, character: str, modules: Modules, saveables: Sequence[Saveable]) -> None:
    manager = SaveManager(
        on_carry=lambda carried: store.values.set(unclaimed_state_name(character), modules_to_text(carried))
    )
    for saveable in saveables:
        manager.register(saveable)
    manager.restore({name: module for name, module in modules.items() if name not in ENGINE_MODULE_IDS})
