"""Refuses to run a stored game on another world, whose first repair would move every character to its start."""

from mud.cli.failure import Failure
from mud.content.world import World
from mud.engine.core.keys import PLACE, SEEN, is_character
from mud.store import GameStore, StoredWorld

LAST_WORLD_KEY = "last_world"


async def refuse_another_world(world: World, stored: StoredWorld, store: GameStore) -> None:
    """Raise `Failure` if the stored characters have been playing in some other world.

    Authors retitle, move and rewrite their worlds, so no one of title, folder and rooms decides it.
    """
    visited = {room for kind, _subject, room in stored.values if kind == SEEN.name}
    visited |= {str(room) for (kind, who, _), room in stored.values.items() if kind == PLACE.name and is_character(who)}
    missing = visited - world.rooms.keys()
    last = await store.values.get(LAST_WORLD_KEY)
    if isinstance(last, dict):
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


def _identity_of(world: World) -> dict[str, str]:
    return {"title": world.settings.title, "folder": str(world.folder.resolve()).encode(errors="replace").decode()}
