"""What a target is, and what counts as its failing."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

# The code whose branches steer each target. Watching a module makes it several times slower.
TARGETS = {
    "commands": ("engine/parser", "engine/chinese", "engine/verbs", "engine/playing.py", "engine/unknown.py"),
    "saves": ("saves", "session/commands"),
    "savegames": ("saves", "remembering", "engine/repair.py", "engine/rules"),
    "replies": ("agent", "narrator/truth/claims.py", "narrator/json_commands.py"),
    "circle": ("building/importing",),
    "rom": ("building/importing",),
    "worlds": ("content",),
}


@dataclass(frozen=True)
class Target:
    run: Callable[[str], None]
    seeds: Sequence[str]
    words: Sequence[str] = ()


class _Faults(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.errors: list[BaseException] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.errors.append((record.exc_info and record.exc_info[1]) or AssertionError(record.getMessage()))


def try_input(target: Target, data: bytes) -> None:
    """The server catches a fault and logs it, so here it is raised again."""
    faults = _Faults()
    logging.getLogger().addHandler(faults)
    try:
        target.run(data.decode(errors="replace"))
    finally:
        logging.getLogger().removeHandler(faults)
    if faults.errors:
        raise faults.errors[0]
