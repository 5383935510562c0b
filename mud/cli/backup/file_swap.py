"""Changes many files at once, in a way that can be undone."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


class FileSwap:
    """Prepares changes under a folder without touching what is there, then makes them by renaming."""

    def __init__(self, root: Path, staging: Path) -> None:
        self._root = root
        self._staging = staging
        self._new: dict[Path, Path] = {}
        self._old: list[Path] = []
        self._folder_modes: dict[Path, int] = {}

    def write(self, path: Path, content: bytes, mode: int) -> None:
        staged = self._new[path] = self._staging / f"new-{len(self._new)}"
        with staged.open("xb") as file:
            os.fchmod(file.fileno(), mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())

    def remove(self, path: Path) -> None:
        self._old.append(path)

    def set_mode_if_new(self, folder: Path, mode: int) -> None:
        self._folder_modes[folder] = mode

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Make the changes. If one fails, or the block raises, all are undone."""
        with ExitStack() as undo:
            for number, path in enumerate(self._old):
                _move(path, self._staging / f"old-{number}", undo)
            self._remove_emptied_folders(undo)
            for path, staged in self._new.items():
                for folder in reversed(path.parents):
                    if not folder.is_dir():
                        folder.mkdir(self._folder_modes.get(folder, 0o700))
                        undo.callback(folder.rmdir)
                if os.path.lexists(path):
                    raise FileExistsError(0, "something that is not the game's is in the way", str(path))
                _move(staged, path, undo)
            yield
            undo.pop_all()

    def _remove_emptied_folders(self, undo: ExitStack) -> None:
        """An empty folder under skills/ would be a broken skill."""
        folders = {folder for path in self._old for folder in path.parents if self._root in folder.parents}
        folders -= {folder for path in self._new for folder in path.parents}
        for folder in sorted(folders, reverse=True):
            mode = folder.stat().st_mode
            with suppress(OSError):
                folder.rmdir()
                undo.callback(folder.mkdir, mode)


@contextmanager
def file_swap(root: Path, mode: int) -> Iterator[FileSwap]:
    """A swap under `root`, which is made with this mode if it is missing."""
    root.mkdir(mode, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".restore-", dir=root) as staging:
        yield FileSwap(root, Path(staging))


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    shutil.move(source, target)
    undo.callback(shutil.move, target, source)
