"""The table of fuzz targets, and what counts as a failure."""

import logging
import pkgutil
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class FuzzTarget:
    """A function to fuzz, with its sample inputs and a dictionary of words for mutations."""

    run: Callable[[str], None]
    seeds: Sequence[str]
    words: Sequence[str] = ()


@dataclass(frozen=True)
class TargetSpec:
    """Where a target is defined, and which code's coverage guides its fuzzing."""

    opener: str  # Imported by name, since atheris has to be watching when the product is first imported.
    instrumented: tuple[str, ...]  # Paths under mud/. Instrumenting a module makes it several times slower.

    def load(self) -> Callable[[Path], AbstractContextManager[FuzzTarget]]:
        """Import the function that sets the target up in a scratch folder."""
        opener: Callable[[Path], AbstractContextManager[FuzzTarget]] = pkgutil.resolve_name(
            f"scripts.fuzz.{self.opener}"
        )
        return opener


TARGETS = {
    "commands": TargetSpec(
        "commands:open_target", ("engine/parser", "engine/chinese", "engine/verbs", "engine/commands")
    ),
    "saves": TargetSpec("saves:open_target", ("saves", "session/commands")),
    "savegames": TargetSpec("savegames:open_target", ("saves", "character_memory", "engine/lifecycle", "engine/rules")),
    "replies": TargetSpec("replies:open_target", ("agent", "narrator/truth/claims.py", "narrator/tool_styles")),
    "circle": TargetSpec("importers:open_circle", ("building/importers",)),
    "rom": TargetSpec("importers:open_rom", ("building/importers",)),
    "worlds": TargetSpec("worlds:open_target", ("content",)),
}


class _ErrorCollector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.errors: list[BaseException] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.errors.append((record.exc_info and record.exc_info[1]) or AssertionError(record.getMessage()))


def try_input(target: FuzzTarget, data: bytes) -> None:
    """Run one input, and raise any error that the server caught and logged."""
    collector = _ErrorCollector()
    logging.getLogger().addHandler(collector)
    try:
        target.run(data.decode(errors="replace"))
    finally:
        logging.getLogger().removeHandler(collector)
    if collector.errors:
        raise collector.errors[0]
