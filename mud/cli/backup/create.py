"""Writes a backup that holds the game's files as well as its database."""

from pathlib import Path

from mud.cli.backup.archive import FilesError, pack
from mud.cli.backup.contents import GameFiles
from mud.content.loader import SUFFIXES
from mud.store.backups import back_up
from mud.store.db.database import Database

TRIES = 5


async def back_up_with_files(database: Database, path: Path, data: Path, world: Path | None) -> None:
    """The server may be running. The world's files are read again if they change meanwhile."""
    game = GameFiles(data, database)

    def list_world() -> dict[str, Path]:
        return game.of_world(world) if world else {}

    def add_files(backup: Path) -> None:
        try:
            for _ in range(TRIES):
                files = list_world()
                stamps = _stamps(files)
                pack(backup, files | game.of_data())
                if _stamps(list_world()) == stamps:
                    return
        except OSError as error:
            raise FilesError(f"Can't read {error.filename}: {error.strerror}.") from None
        raise FilesError(f"The files in {world} kept changing while they were read. Try again.")

    await back_up(database, path, add_files)


def _stamps(files: dict[str, Path]) -> dict[str, int | None]:
    """Only YAML has to be of one moment, since its files refer to each other. A log beside it may go on growing."""
    stamps: dict[str, int | None] = {}
    for name, path in files.items():
        if path.suffix.lower() in SUFFIXES:
            try:
                stamps[name] = path.stat().st_mtime_ns
            except FileNotFoundError:
                stamps[name] = None
    return stamps
