"""Noticing that a world's files have changed.

The system's notifications only say when to look. What counts is the files' stamps, which are also compared every few
seconds, for what notifications miss: a linked file, a network drive, a folder that was swapped for another.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mud.content.loader import area_paths, settings_paths

SWEEP_SECONDS = 3

log = logging.getLogger(__name__)

Stamps = dict[Path, tuple[int, int, int]]


def stamps_of(folder: Path) -> Stamps:
    stamps = {}
    with suppress(OSError):  # A folder went while it was listed, and the next look will differ.
        skills = (path for path in folder.glob("skills/*/**/*") if path.name[0] not in ".#" and path.name[-1] != "~")
        for path in (*settings_paths(folder), *area_paths(folder), *filter(Path.is_file, skills)):
            stamps[path] = (0, 0, 0)
            with suppress(OSError):
                status = path.stat()
                stamps[path] = (status.st_ino, status.st_size, status.st_ctime_ns)
    return stamps


@contextmanager
def watching(folder: Path, look: Callable[[], object]) -> Iterator[None]:
    """Calls `look`, on another thread, whenever the files may have changed."""
    stop = threading.Event()
    threading.Thread(target=_watch, args=(folder, look, stop), name="watcher").start()
    try:
        yield
    finally:
        stop.set()


def _watch(folder: Path, look: Callable[[], object], stop: threading.Event) -> None:
    has_warned = False
    while not stop.is_set():
        try:
            _watch_until_replaced(folder, look, stop)
        except (OSError, RuntimeError) as error:
            if not has_warned and not stop.is_set() and folder.is_dir():
                has_warned = True
                log.warning(
                    "Edits to the world may take %d s to show, as it can't be watched: %s", SWEEP_SECONDS, error
                )
            if not stop.wait(SWEEP_SECONDS):
                look()


def _watch_until_replaced(folder: Path, look: Callable[[], object], stop: threading.Event) -> None:
    from watchfiles import watch  # Here, so that a start does not wait for it.

    root, identity = folder.resolve(), folder.stat().st_ino
    # The data folder or a repository may be in there too, and is written to all the time.
    watched = tuple(str(root / name) for name in ("world.", "areas", "skills"))
    for _changes in watch(
        root,
        watch_filter=lambda _change, path: path.startswith(watched),
        debounce=100,
        stop_event=stop,
        rust_timeout=SWEEP_SECONDS * 1000,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        look()
        if folder.stat().st_ino != identity:
            return
