"""Refuses to run a stored game on another world, whose first repair would move every character to its start."""

import os
from pathlib import Path

from mud.cli.failure import Failure
from mud.content.world import World
from mud.engine.core.keys import PLACE, SEEN, is_character
from mud.store import GameStore, StoredWorld
from mud.store.db import schema
from mud.store.db.database import Database
from mud.store.values import read_value, write_value

LAST_WORLD_KEY = "last_world"
UNFINISHED_RESTORE = ".unfinished-restore"


def refuse_unfinished_restore(data: Path) -> None:
    """Raise `Failure` if a restore was killed between changing the files and changing the database."""
    if os.path.lexists(data / UNFINISHED_RESTORE):
        raise Failure(
            "A restore was cut short, so the world's files and the database may not match. Run `mud restore` again, "
            f"or delete {data / UNFINISHED_RESTORE} to start as things are."
        )


async def refuse_another_world(world: World, stored: StoredWorld, store: GameStore) -> None:
    """Raise `Failure` if the stored characters have been playing in some other world.

    Authors retitle, move and rewrite their worlds, so no one of title, folder and rooms decides it.
    """
    visited = {room for kind, _subject, room in stored.values if kind == SEEN.name}
    visited |= {str(room) for (kind, who, _), room in stored.values.items() if kind == PLACE.name and is_character(who)}
    missing = visited - world.rooms.keys()
    last = await store.values.get(LAST_WORLD_KEY)
    if isinstance(last, dict) and "title" in last:
        differences = sum(last.get(name) != value for name, value in _identity_of(world).items())
        is_another = bool(missing) and (differences == 2 or (differences == 1 and missing == visited))
        played = f"{last.get('title')} ({last.get('folder')})"
    else:  # Release 0.1.0 kept no record.
        is_another, played = len(missing) > len(visited) / 2, "another world"
    if is_another:
        raise Failure(
            f"This game was last played in {played}. {world.settings.title} ({world.folder}) lacks {len(missing)} of "
            f"the {len(visited)} rooms that its characters have been in, so nothing was started or changed.\n"
            "Name the right world with --world, or start a new game with another --data or --db. "
            "To move the characters into this world, add --change-world."
        )


def record_world(world: World, store: GameStore) -> None:
    store.values.set(LAST_WORLD_KEY, {**_identity_of(world)})


async def last_world_folder(database: Database) -> Path | None:
    """Where the world was when this game was last served or restored, if that is known."""
    last = await read_value(database, LAST_WORLD_KEY) if await schema.revision_of(database) else None
    return Path(str(last["folder"])) if isinstance(last, dict) and "folder" in last else None


async def move_last_world(database: Database, folder: Path) -> None:
    """Record that a stopped game's world is now in this folder."""
    last = await read_value(database, LAST_WORLD_KEY)
    known = last if isinstance(last, dict) else {}
    await write_value(database, LAST_WORLD_KEY, known | {"folder": _storable(folder)})


def _storable(folder: Path) -> str:
    return str(folder.resolve()).encode(errors="replace").decode()


def _identity_of(world: World) -> dict[str, str]:
    return {"title": world.settings.title, "folder": _storable(world.folder)}
