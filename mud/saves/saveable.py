"""What takes part in a save, and the form in which its state is kept."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from pydantic import JsonValue

from mud.store.encoding import to_json


class Saveable(Protocol):
    """One module of a character's saves. It may also have:

    - `version`, which is 1 if absent, and `migrate_state(state, version)`, which returns the state as of `version + 1`;
    - if what it captures is only a bookmark, `async export_state(bookmark)`, which returns the contents, and
      `async import_state(contents)`, which stores them without making them current and returns their bookmark.
    """

    @property
    def save_id(self) -> str: ...

    def capture_state(self) -> JsonValue:
        """Called before every typed line, for /undo, so it should be quick."""

    def restore_state(self, state: JsonValue) -> None: ...


@dataclass(frozen=True, slots=True)
class Module:
    """A Saveable's state. It stays text, so that one which nothing here knows is passed on to the letter."""

    version: int
    text: str


Modules = Mapping[str, Module]


def version_of(saveable: Saveable) -> int:
    return int(getattr(saveable, "version", 1))


def modules_to_text(modules: Modules) -> str:
    return to_json({save_id: (module.version, module.text) for save_id, module in modules.items()})


def modules_from(text: str) -> dict[str, Module]:
    return {save_id: Module(*stored) for save_id, stored in json.loads(text).items()}
