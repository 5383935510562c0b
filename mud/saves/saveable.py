"""The Saveable protocol, and the serialised form of a Saveable's state."""

import json
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from pydantic import JsonValue

from mud.store.db.encoding import to_json

LARGEST_SAVE = 4 * 2**20  # It is one row, which must fit in one of MySQL's packets.


class ModuleFailed(Exception):
    """A Saveable's state could not be captured, restored or stored."""

    def __init__(self, save_id: str, reason: str) -> None:
        super().__init__(f"{save_id}: {reason}")
        self.save_id = save_id


class ModuleTooNew(ModuleFailed):
    """The saved state has a higher version than its Saveable."""

    def __init__(self, save_id: str) -> None:
        super().__init__(save_id, "it was saved by a newer release")


class Saveable(Protocol):
    """One module of a character's saves. It may also have:

    - `version`, which is 1 if absent, and `migrate_state(state, version)`, which returns the state as of `version + 1`;
    - if what it captures is only a bookmark, `async export_state(bookmark)`, which returns the contents, and
      `async import_state(contents)`, which stores them without making them current and returns their bookmark.
    """

    @property
    def save_id(self) -> str:
        """The name that its state is stored under."""

    def capture_state(self) -> JsonValue:
        """The state as a JSON value. It is called before every typed line, for /undo, so it should be quick."""

    def restore_state(self, state: JsonValue) -> None:
        """Take up a state that `capture_state` gave."""


class Module(NamedTuple):
    """A Saveable's versioned state. It stays JSON text, so that an unknown module is passed on unchanged."""

    version: int
    text: str


Modules = Mapping[str, Module]


def version_of(saveable: Saveable) -> int:
    return int(getattr(saveable, "version", 1))


def modules_to_text(modules: Modules) -> str:
    text = to_json(dict(modules))
    if len(text) > LARGEST_SAVE:
        largest = max(modules, key=lambda save_id: len(modules[save_id].text))
        raise ModuleFailed(largest, f"it takes the save over {LARGEST_SAVE // 2**20} MiB")
    return text


def modules_from(text: str) -> dict[str, Module]:
    return {save_id: Module(*stored) for save_id, stored in json.loads(text).items()}


def unclaimed_state_name(character: str) -> str:
    """The name of the stored value that holds the modules which none of the character's Saveables has claimed."""
    return f"carried modules of {character}"
