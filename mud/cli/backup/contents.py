"""Which files of the world and the data folder a backup holds. Their names in it start with world/ and data/."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from mud.agent.api.factory import USAGE_FILE
from mud.building import hot_reload
from mud.building.builder import proposals
from mud.character_memory import exports
from mud.cli.backup.archive import MOST_FILES, FilesError
from mud.cli.settings import DEFAULT_FILE
from mud.cli.startup.ssh_port import HOST_KEY_FILE
from mud.media import settings as media
from mud.narrator.background import generated_text
from mud.narrator.lore import vectors
from mud.store.backups import BACKUPS, SNAPSHOTS
from mud.store.db.database import SQLITE_FILE, Database

# The data folder may be shared with anything, so only what the game itself keeps there is taken.
KEPT_DATA = (HOST_KEY_FILE, exports.FOLDER, proposals.FOLDER, USAGE_FILE, generated_text.CACHE_FILE)
_CACHES = (hot_reload.CACHE_FILE, vectors.CACHE_FILE, media.FOLDER)
_GAMES_OWN = (*KEPT_DATA, *_CACHES, BACKUPS, SNAPSHOTS)
_BESIDE_A_DATABASE = ("-wal", "-shm", "-journal", ".lock")
_DATABASE_SUFFIXES = (".db", *(f".db{ending}" for ending in _BESIDE_A_DATABASE))
_SQLITE_HEADER = b"SQLite format 3\0"
# A folder that has one of these is another game's data, or a virtual environment.
_NOT_OF_THE_WORLD = (SQLITE_FILE, HOST_KEY_FILE, hot_reload.CACHE_FILE, "pyvenv.cfg")


def belongs(name: str) -> bool:
    """Whether a backup may hold this name. Settings never travel: they hold keys, and say what code to run."""
    root, *parts = name.split("/")
    if any(part.startswith(".") or part == "__pycache__" for part in parts) or name.endswith(_DATABASE_SUFFIXES):
        return False
    if root == "data":
        return bool(parts) and parts[0] in KEPT_DATA and parts != [proposals.FOLDER, proposals.LOCK_FILE]
    return root == "world" and parts[-1:] != [DEFAULT_FILE.name]


class GameFiles:
    """Lists a game's files and folders by their names in a backup."""

    def __init__(self, data: Path, database: Database) -> None:
        self.data = data
        # Never opened, since closing a file would drop SQLite's locks on it.
        endings = ("", *_BESIDE_A_DATABASE)
        self._database_files = {Path(f"{database.file.resolve()}{end}") for end in endings if database.file}

    def of_data(self) -> dict[str, Path]:
        walks = (_walk(f"data/{name}", self.data / name, frozenset(self._database_files)) for name in KEPT_DATA)
        return dict(chain.from_iterable(walks))

    def of_world(self, world: Path) -> dict[str, Path]:
        """Everything in the folder but hidden files, settings, databases and the game's data."""
        skipped = {self.data.resolve(), *((self.data / name).resolve() for name in _GAMES_OWN), *self._database_files}
        files = dict(islice(_walk("world", world, frozenset(skipped - {world.resolve()})), MOST_FILES + 1))
        if len(files) > MOST_FILES:
            raise FilesError(f"There are over {MOST_FILES:,} files in {world}. Move some away, or use --database-only.")
        return files

    def unknown_data(self, world: Path | None, backup: Path) -> list[str]:
        """The names in the data folder that the game did not put there, and that a backup therefore lacks."""
        if not self.data.is_dir() or (world and world.resolve() == self.data.resolve()):
            return []
        accounted_for = [*self._database_files, backup.resolve(), *([world.resolve()] if world else [])]
        return sorted(
            path.name
            for path in self.data.iterdir()
            if not (path.name in _GAMES_OWN or path.name.startswith(".") or path.name.endswith(_DATABASE_SUFFIXES))
            and not any(inner.is_relative_to(path.resolve()) for inner in accounted_for)
        )


def _walk(name: str, path: Path, skipped: frozenset[Path]) -> Iterator[tuple[str, Path]]:
    """Links are followed, as the game follows them, since what they lead to won't be on another machine."""
    if not belongs(name) or not path.exists() or (real := path.resolve()) in skipped:
        return
    if path.is_file():
        if not _is_database(path):
            yield name, path
    elif path.is_dir() and not ("/" in name and any((path / marker).exists() for marker in _NOT_OF_THE_WORLD)):
        try:
            children = sorted(path.iterdir())
        except FileNotFoundError:  # A running server's temporary folder.
            return
        yield name, path
        for child in children:
            yield from _walk(f"{name}/{child.name}", child, skipped | {real})


def _is_database(path: Path) -> bool:
    """An earlier backup may have any name, and each would otherwise hold all those before it."""
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    except FileNotFoundError:
        return False
