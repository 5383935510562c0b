"""`mud saves`: lists a player's saves, and moves one in or out as savegame.json."""

import argparse
import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from mud.character_memory.memories import open_memories
from mud.character_memory.saveables import saveables
from mud.cli.commands.play import CHARACTER_NAME, RESERVED_NAME
from mud.cli.databases import errors_as_failures, shared_store
from mud.cli.failure import Failure
from mud.cli.settings import Settings, add_settings, read_settings
from mud.content.loader import load_world, starter_world_folder
from mud.engine.core.clock import GameClock
from mud.engine.core.outcomes import Refusal
from mud.engine.engine import GameEngine
from mud.saves import Saveable
from mud.saves.engine_modules import ENGINE_MODULE_IDS
from mud.saves.export.savegame import LARGEST_FILE, BadSavegame, Savegame
from mud.saves.export.transfer import export_save, import_save
from mud.saves.saveable import ModuleFailed
from mud.saves.slot_names import AUTOSAVES
from mud.session.auth.identity import name_error, normalize_name
from mud.store import GameStore, name_key, open_store
from mud.store.backups import temporary_copy

DEFAULT_FILE = Path("savegame.json")
PLAYER_HELP = f"an account's name, or `{RESERVED_NAME}` for the character of `mud play`"


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="show a player's saves")
    listing.add_argument("player", metavar="PLAYER", help=PLAYER_HELP)
    listing.set_defaults(act=_list)

    out = actions.add_parser("export", help="write a save to a file, whether or not the server runs")
    out.add_argument("player", metavar="PLAYER", help=PLAYER_HELP)
    out.add_argument("name", nargs="?", default="", metavar="SAVE", help="default: the player's newest")
    out.add_argument("-o", "--output", type=Path, default=DEFAULT_FILE, metavar="FILE", help="default: %(default)s")
    out.set_defaults(act=_export)

    into = actions.add_parser("import", help="add a save from a file, with the server stopped")
    into.add_argument("file", nargs="?", type=Path, default=DEFAULT_FILE, metavar="FILE", help="default: %(default)s")
    into.add_argument("--player", default="", help=f"{PLAYER_HELP} (default: the one in the file)")
    into.add_argument("--name", default="", help="what to call the save (default: the name in the file, or imported)")
    into.add_argument("--chat-only", action="store_true", help="leave out the state of the world and the character")
    into.set_defaults(act=_import)
    for action in (listing, out, into):
        add_settings(action, "data", "db")


def run(arguments: argparse.Namespace) -> int:
    try:
        with errors_as_failures():
            asyncio.run(arguments.act(read_settings(arguments), arguments))
    except (BadSavegame, ModuleFailed) as error:
        raise Failure(f"The save can't be moved. {error}") from None
    except Refusal as refusal:
        raise Failure(str(refusal.reason)) from None
    return 0


async def _list(settings: Settings, arguments: argparse.Namespace) -> None:
    async with _reading_saves(settings, arguments.player) as (store, character):
        slots = await store.slots.of(character)
    for slot in slots:
        print(f"{time.strftime('%Y-%m-%d %H:%M', time.localtime(slot.saved_at))}  {slot.name}  ({slot.place})")
    if not slots:
        print(f"{arguments.player} has no saves.")


async def _export(settings: Settings, arguments: argparse.Namespace) -> None:
    path = arguments.output / DEFAULT_FILE if arguments.output.is_dir() else arguments.output
    if path.is_file():
        raise Failure(f"{path} already exists. Choose another --output, or delete it first.")
    async with (
        _reading_saves(settings, arguments.player) as (store, character),
        _memory_modules(store, settings, character, arguments.player) as modules,
    ):
        try:
            savegame = await export_save(store, character, arguments.player, arguments.name, modules)
        except Refusal:
            raise Failure(f"{arguments.player} has no such save. `mud saves list` shows what they have.") from None
    path.write_bytes(savegame.to_bytes())
    print(f"Exported {savegame.header.name} to {path}")


async def _import(settings: Settings, arguments: argparse.Namespace) -> None:
    savegame = _read(arguments.file, chat_only=arguments.chat_only)
    player = normalize_name(arguments.player or savegame.header.player)
    if not player:
        raise Failure(f"The file doesn't say whose save it is. Add --player with {PLAYER_HELP}.")
    is_for_play = name_key(player) == RESERVED_NAME
    if not is_for_play and (fault := name_error(player)):
        raise Failure(f"--player: {fault}")
    name = arguments.name or (savegame.header.name not in ("", *AUTOSAVES) and savegame.header.name) or "imported"
    async with _importing(settings) as store:
        account, character = await store.accounts.find(player), await store.accounts.reserve(player)
        shown = CHARACTER_NAME if is_for_play else account.name if account else player
        async with _memory_modules(store, settings, character, shown) as modules:
            is_new = await import_save(store, savegame, character, shown, name, modules)
    print(f"Imported as {name}. " + (f"{shown}'s game starts from it." if is_new else f"/load {name} brings it in."))
    if not account and not is_for_play:
        print(f"There is no such account yet. Whoever first types `create {player} PASSWORD` gets the character.")


def _read(path: Path, *, chat_only: bool) -> Savegame:
    with (path / DEFAULT_FILE if path.is_dir() else path).open("rb") as file:
        savegame = Savegame.from_bytes(file.read(LARGEST_FILE + 1))
    kept = {name: module for name, module in savegame.modules.items() if not (chat_only and name in ENGINE_MODULE_IDS)}
    return Savegame(savegame.header, kept)


@asynccontextmanager
async def _reading_saves(settings: Settings, player: str) -> AsyncIterator[tuple[GameStore, str]]:
    """A store whose tables have all of the player's saves, and their character. The server may be running."""
    async with shared_store(settings) as store:
        if not (character := await store.accounts.character_of(player)):
            raise Failure(f"No account is called {player}.")
        if not await store.slots.may_lack_autosave(character):
            yield store, character
            return
        async with temporary_copy(store.database, settings.data) as copy:
            replayed = await open_store(None, copy)
            try:
                yield replayed, character
            finally:
                await replayed.close()


@asynccontextmanager
async def _importing(settings: Settings) -> AsyncIterator[GameStore]:
    store = await open_store(settings.db, settings.data)
    try:
        yield store
    finally:
        is_stored = await store.close()
    if not is_stored:
        raise Failure(f"The database {store.database} can't be written, so the save was not imported.")


@asynccontextmanager
async def _memory_modules(
    store: GameStore, settings: Settings, character: str, name: str
) -> AsyncIterator[list[Saveable]]:
    # Memories belong to an engine, but moving them reads nothing of its world, so any will do.
    engine = GameEngine(load_world(starter_world_folder()), seed=0, clock=GameClock())
    stored = store.memory
    memories = open_memories(settings.model_copy(update={"embedder": "off"}), stored, None, engine, settings.data)
    try:
        await memories.open(character, name)
        yield saveables(memories[character])
    finally:
        await memories.shut_down()
