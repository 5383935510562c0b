"""The file `savegame.json`: `{"keys": [module, ...], "values": [its state as JSON text, ...]}`.

`ChatSystem` has `logs`, a list of `role` and `content`. `MemorySystem` has summaries, events, facts and pins.
`WorldState`, `CharacterState`, `QuestSystem` and `FactSystem` have the engine's state. `Hearthwick` has the file's
format, each module's version, and the names of the save and the player. Any other module is kept to the letter.
"""

import json
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field, JsonValue, ValidationError

from mud.saves.saveable import Module, Modules
from mud.store.db.encoding import to_json

FORMAT = 1
CHAT = "ChatSystem"
HEADER = "Hearthwick"  # Stored as one more module, so that the file keeps its two lists.
LARGEST_FILE = 256 * 2**20


class BadSavegame(Exception):
    """A savegame can't be imported. Its text is a complete message for the admin."""


class SavegameHeader(BaseModel):
    """A savegame's format version, names, and the version of each module."""

    format: int = FORMAT
    name: str = ""
    player: str = ""
    character: str = ""
    versions: dict[str, Annotated[int, Field(ge=1)]] = {}


class _File(BaseModel):
    keys: list[str]
    values: list[JsonValue]


@dataclass(frozen=True, slots=True)
class Savegame:
    """The contents of a `savegame.json`."""

    header: SavegameHeader
    modules: Modules

    def to_bytes(self) -> bytes:
        names = sorted(self.modules, key=lambda name: name != CHAT)
        header = self.header.model_copy(update={"versions": {name: self.modules[name].version for name in names}})
        values = [self.modules[name].text for name in names]
        return json.dumps({"keys": [*names, HEADER], "values": [*values, header.model_dump_json()]}, indent=1).encode()

    @staticmethod
    def from_bytes(content: bytes) -> "Savegame":
        if len(content) > LARGEST_FILE:
            raise BadSavegame(f"It is over {LARGEST_FILE // 2**20} MiB.")
        try:
            file = _File.model_validate(json.loads(content))
        except ValidationError:
            raise BadSavegame('It is not a save. One looks like {"keys": [...], "values": [...]}.') from None
        except (ValueError, RecursionError) as error:
            raise BadSavegame(f"It is not JSON in UTF-8: {error}.") from None
        if len(file.keys) != len(file.values):
            raise BadSavegame(f"It has {len(file.keys)} keys but {len(file.values)} values.")
        # Someone who writes the file by hand may well leave a state as JSON, rather than as text.
        texts = dict(zip(file.keys, (v if isinstance(v, str) else to_json(v) for v in file.values), strict=True))
        if len(texts) < len(file.keys):
            raise BadSavegame("It has the same key twice.")
        header = _header(texts.pop(HEADER, "{}"))
        return Savegame(header, {name: Module(header.versions.get(name, 1), text) for name, text in texts.items()})


class _Format(BaseModel):
    format: int = FORMAT


def _header(text: str) -> SavegameHeader:
    try:
        if _Format.model_validate_json(text).format > FORMAT:
            raise BadSavegame("It was written by a newer release of Hearthwick. Upgrade to import it.")
        return SavegameHeader.model_validate_json(text)
    except ValidationError as error:
        raise BadSavegame(f"{HEADER}: {first_problem(error)}") from None


def first_problem(error: ValidationError) -> str:
    """The first validation error, as one sentence."""
    problem = error.errors()[0]
    where = ".".join(map(str, problem["loc"]))
    return f"{where}: {problem['msg']}." if where else f"{problem['msg']}."
