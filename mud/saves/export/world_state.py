"""Converts the engine's four save modules between journal bookmarks and the full state that an export holds."""

import json
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, JsonValue, TypeAdapter, ValidationError

from mud.engine.core.keys import FOE, PLACE, TIMER, Key, Value, frozen, is_plugin_name, owner_of, storable
from mud.saves.engine_modules import CHARACTER, ENGINE_MODULE_IDS, FACTS, QUESTS, WORLD, module_for
from mud.saves.export.savegame import BadSavegame, first_problem
from mud.saves.export.value_types import VALUE_TYPES, Seconds
from mud.saves.saveable import Module, Modules
from mud.store.db.encoding import to_json
from mud.store.store import StoredWorld

Natural = Annotated[int, Field(ge=0, lt=2**62)]


class _ModuleValues(BaseModel):
    values: list[tuple[str, str, str, JsonValue]]


class _World(_ModuleValues):
    turn: Natural
    seed: Natural
    clock: Seconds


class _Character(_ModuleValues):
    room: str
    room_name: Annotated[str, Field(max_length=1000)]
    holding: dict[str, str]


class _Quests(_ModuleValues):
    quests: dict[str, str]


_MODELS: dict[str, type[_ModuleValues]] = {WORLD: _World, CHARACTER: _Character, QUESTS: _Quests, FACTS: _ModuleValues}


def expand(bookmarks: Modules, character: str, values: Mapping[Key, Value], seed: int) -> dict[str, Module]:
    """The four modules with the world's values at the save.

    Other characters are left out, and what they held is back where its author put it.
    """
    states = {name: json.loads(bookmarks[name].text) | {"values": []} for name in ENGINE_MODULE_IDS}
    states[WORLD]["seed"] = seed
    for key, value in _without_others(values, character):
        states[module_for(key, character)]["values"].append((*key, value))
    return {name: Module(bookmarks[name].version, to_json(state)) for name, state in states.items()}


def _without_others(values: Mapping[Key, Value], character: str) -> Iterator[tuple[Key, Value]]:
    def is_other(subject: object) -> bool:
        return owner_of(str(subject)) not in (None, character)

    dropped = {key[1] for key, value in values.items() if key[0] == PLACE.name and is_other(value)}
    for key, value in sorted(values.items()):
        if is_other(key[1]) or key[1] in dropped or (key[0] == FOE.name and is_other(value)):
            continue
        if key[0] == TIMER.name and isinstance(value, tuple) and is_other(value[1]):
            value = (value[0], "")
        yield key, value


def collapse(modules: Modules, was: str, becomes: str) -> tuple[StoredWorld, dict[str, Module]]:
    """Validate exported state and rename its character to `becomes`. Returns the world and the modules' bookmarks."""

    def renamed(part: Any) -> Any:
        if isinstance(part, list | tuple):
            return [renamed(inner) for inner in part]
        return part.removesuffix(was) + becomes if isinstance(part, str) and owner_of(part) == was else part

    shapes = {
        kind: TypeAdapter(shape, config=ConfigDict(strict=True, allow_inf_nan=False))
        for kind, shape in VALUE_TYPES.items()
    }
    parsed = {name: _parsed(name, modules) for name in ENGINE_MODULE_IDS}
    values: dict[Key, Value] = {}
    for name, module in parsed.items():
        for kind, subject, detail, value in map(renamed, module.values):
            if not (kind in shapes or is_plugin_name(kind)) or owner_of(subject) not in (None, becomes):
                raise BadSavegame(f"{name}: this release knows no {kind} of {subject}.")
            try:
                checked = frozen(shapes[kind].validate_json(to_json(value))) if kind in shapes else storable(value)
                values[kind, subject, detail] = checked
            except ValidationError as error:
                raise BadSavegame(f"{name}: the {kind} of {subject}: {first_problem(error)}") from None
            except ValueError as error:
                raise BadSavegame(f"{name}: the {kind} of {subject}: {error}") from None
    if PLACE.key(becomes) not in values:
        raise BadSavegame(f"{CHARACTER}: the character is nowhere.")
    world = parsed[WORLD]
    assert isinstance(world, _World)
    turn = world.turn + 1  # The import's own. Turns never repeat, since what play makes is named after them.
    bookmarks = {
        name: Module(1, to_json(module.model_dump(exclude={"values", "seed"}) | {"turn": turn}))
        for name, module in parsed.items()
    }
    return StoredWorld(values, turn, world.clock, world.seed), bookmarks


def _parsed(name: str, modules: Modules) -> _ModuleValues:
    if name not in modules:
        raise BadSavegame(f"It has part of a world's state, but no {name}.")
    if modules[name].version > 1:
        raise BadSavegame(f"{name}: it was saved by a newer release.")
    try:
        return _MODELS[name].model_validate_json(modules[name].text)
    except ValidationError as error:
        raise BadSavegame(f"{name}: {first_problem(error)}") from None
