"""Watches a world's files for changes.

The operating system's notifications are only a hint to check. A change is detected by comparing file stamps, which are
also polled every few seconds to catch what notifications miss: a linked file, a network drive, or a folder that was
replaced.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mud.content.loader import area_paths, settings_paths

POLL_SECONDS = 3
STEP_MS = 200  # How often `watchfiles` wakes to look for notifications. Its 50 is most of an idle server's CPU.

log = logging.getLogger(__name__)

FileStamps = dict[Path, tuple[int, int, int]]


def file_stamps(folder: Path) -> FileStamps:
    """The inode, size and change time of each of a world's files."""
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
def watch_files(folder: Path, on_change: Callable[[], object]) -> Iterator[None]:
    """Call `on_change`, on another thread, whenever the files may have changed."""
    stop = threading.Event()
    threading.Thread(target=_watch, args=(folder, on_change, stop), name="watcher").start()
    try:
        yield
    finally:
        stop.set()


def _watch(folder: Path, on_change: Callable[[], object], stop: threading.Event) -> None:
    """The watcher thread. It falls back to polling while notifications are unavailable."""
    has_warned = False
    while not stop.is_set():
        try:
            _watch_until_replaced(folder, on_change, stop)
        except (OSError, RuntimeError) as error:
            if not has_warned and not stop.is_set() and folder.is_dir():
                has_warned = True
                log.warning("Edits to the world may take %d s to show, as it can't be watched: %s", POLL_SECONDS, error)
            if not stop.wait(POLL_SECONDS):
                on_change()


def _watch_until_replaced(folder: Path, on_change: Callable[[], object], stop: threading.Event) -> None:
    from watchfiles import watch  # Here, so that a start does not wait for it.

    root, inode = folder.resolve(), folder.stat().st_ino
    # The data folder or a repository may be in there too, and is written to all the time.
    watched = tuple(str(root / name) for name in ("world.", "areas", "skills"))
    stamps = None
    for changes in watch(
        root,
        watch_filter=lambda _change, path: path.startswith(watched),
        debounce=100,
        step=STEP_MS,
        stop_event=stop,
        rust_timeout=POLL_SECONDS * 1000,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        before, stamps = stamps, None if changes else file_stamps(folder)
        if changes or stamps != before:  # Compared here too, so that the event loop can sleep on.
            on_change()
        if folder.stat().st_ino != inode:
            return
