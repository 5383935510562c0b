"""Restores a backup's database and files together, or neither."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path

from mud.building.builder import proposals
from mud.building.world_files import is_linked
from mud.cli.backup.archive import members
from mud.cli.backup.contents import GameFiles, belongs
from mud.cli.backup.create import back_up_with_files
from mud.cli.backup.file_swap import file_swap
from mud.cli.failure import Failure
from mud.cli.settings import WORLD_IN_DATA
from mud.cli.startup.ssh_port import HOST_KEY_FILE
from mud.cli.startup.world_guard import UNFINISHED_RESTORE, last_world_folder, move_last_world
from mud.content.loader import settings_paths
from mud.store.backups import before_restore_path, open_backup
from mud.store.db.database import Database
from mud.store.db.writer import exclusive_access
from mud.store.game_copy import is_played, replace_contents

Digests = dict[str, bytes]


@dataclass(frozen=True, slots=True)
class Restored:
    """What a restore did."""

    world: Path | None  # None if the backup holds no world.
    other_world: Path | None  # A world that was in use, differs from the backup's, and was left alone.
    replaced: frozenset[str]  # Files that were there and differed, by their names in a backup.
    before: Path | None  # A backup of all that was replaced.


async def restore_with_files(
    database: Database, path: Path, data: Path, *, named_world: Path | None, usual_world: Path | None
) -> Restored:
    """`named_world` was given for this restore, and `usual_world` comes from the settings."""
    game = GameFiles(data, database)
    async with open_backup(path) as backup:
        assert backup.file
        wanted = _checked_digests(backup.file, path)
        data.mkdir(0o700, parents=True, exist_ok=True)
        async with exclusive_access(database):
            played = await last_world_folder(database)
            world = None
            if wanted_world := _under("world", wanted):
                world = named_world or _choose_folder(wanted_world, game, usual_world, played)
                _require_a_world_or_nothing(world, game)
            roots = {"data": data} | ({"world": world} if world else {})
            present = _digests(game.of_data() | (game.of_world(world) if world else {}))
            if f"data/{HOST_KEY_FILE}" not in wanted:  # Players' clients may know it already.
                present.pop(f"data/{HOST_KEY_FILE}", None)
            replaced = frozenset(name for name in present if present[name] != wanted.get(name))
            written = frozenset(name for name in wanted if present.get(name) != wanted[name])
            _refuse_links(replaced | written, roots)

            before = None
            if replaced or await is_played(database):
                before = before_restore_path(data)
                worlds = (folder for folder in (world, played) if folder and settings_paths(folder))
                await back_up_with_files(database, before, data, next(worlds, None))
            old_folder = await last_world_folder(backup)
            if world:
                await move_last_world(backup, world)
            with _files_swapped(backup.file, roots, replaced, written, old_folder):
                await replace_contents(backup, database)
    in_use = usual_world or played
    is_another = world and in_use and settings_paths(in_use) and not _holds(in_use, wanted_world, game)
    return Restored(world, in_use if is_another else None, replaced, before)


def _checked_digests(archive: Path, shown_as: Path) -> Digests:
    """Unpack everything once before anything is changed."""
    digests = {}
    try:
        for member in members(archive):
            if not belongs(member.name) or (member.name == "world" and member.content is not None):
                raise ValueError(f"{member.name!r} is not a file that a backup holds")
            if member.content is not None:
                digests[member.name] = sha256(member.content).digest()
    except ValueError as error:
        raise Failure(f"Can't restore {shown_as}: {error}. Nothing was changed.") from None
    return digests


def _choose_folder(wanted: Digests, game: GameFiles, usual: Path | None, played: Path | None) -> Path:
    """The usual folder is overwritten only if it is this game's: a rehearsal in another --data shares the settings."""
    if usual and (usual.resolve() == played or not _digests(game.of_world(usual)) or _holds(usual, wanted, game)):
        return usual
    return played if played and not usual and _holds(played, wanted, game) else game.data / WORLD_IN_DATA


def _holds(folder: Path, wanted: Digests, game: GameFiles) -> bool:
    return _digests(game.of_world(folder)) == wanted


def _require_a_world_or_nothing(folder: Path, game: GameFiles) -> None:
    if settings_paths(folder) or (game.data / UNFINISHED_RESTORE).exists():
        return
    if any(path.is_file() for path in game.of_world(folder).values()):
        raise Failure(f"{folder} is not empty, and is not a world. Name another with --world. Nothing was changed.")


def _refuse_links(names: frozenset[str], roots: dict[str, Path]) -> None:
    """A file that is a link is replaced itself, but a folder that is one would lead a write elsewhere."""
    data = roots["data"].resolve()
    for name in sorted(names):
        root, relative = name.split("/", 1)
        path = roots[root] / relative
        if "/" in relative and is_linked(roots[root], relative.rpartition("/")[0]):
            raise Failure(f"{path} is behind a symbolic link. Restore into another folder. Nothing was changed.")
        if root == "world" and roots[root].resolve() in data.parents and path.parent.resolve().is_relative_to(data):
            raise Failure(f"The world's {relative} would land in the data folder {data}. Nothing was changed.")


@contextmanager
def _files_swapped(
    archive: Path, roots: dict[str, Path], replaced: frozenset[str], written: frozenset[str], old_folder: Path | None
) -> Iterator[None]:
    """Swap the files, and swap them back if the block raises."""
    with ExitStack() as stack:
        # A world that needs no change may be read-only.
        changing = {name.partition("/")[0] for name in replaced | written}
        modes = {member.name: member.mode for member in members(archive) if member.name == "world"}
        swaps = {
            root: stack.enter_context(file_swap(folder, modes.get(root, 0) | 0o700))
            for root, folder in roots.items()
            if root in changing
        }
        for name in replaced:
            root, relative = name.split("/", 1)
            swaps[root].remove(roots[root] / relative)
        for member in members(archive):
            root, _slash, relative = member.name.partition("/")
            shared = member.mode & 0o775 if root == "world" else 0
            if member.content is None and root in swaps:
                swaps[root].set_mode_if_new(roots[root] / relative, shared | 0o700)
            elif member.content is not None and member.name in written:
                content = member.content
                if member.name.startswith(f"data/{proposals.FOLDER}/") and old_folder and "world" in roots:
                    content = proposals.moved(content, old_folder, roots["world"])
                swaps[root].write(roots[root] / relative, content, shared | 0o600)

        # A kill leaves this behind, and no server starts until a restore has finished.
        marker = roots["data"] / UNFINISHED_RESTORE
        if not marker.exists():
            marker.touch()
            stack.callback(marker.unlink, missing_ok=True)
        for swap in swaps.values():
            stack.enter_context(swap.applied())
        yield
    marker.unlink(missing_ok=True)


def _under(root: str, digests: Digests) -> Digests:
    return {name: digest for name, digest in digests.items() if name.startswith(f"{root}/")}


def _digests(paths: dict[str, Path]) -> Digests:
    digests = {}
    for name, path in paths.items():
        if path.is_file():
            with path.open("rb") as file:
                digests[name] = file_digest(file, "sha256").digest()
    return digests
