"""Plug-ins' additions to the world format: effects, conditions, sections of area files, and checks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field, create_model

from mud.content.definitions import Area
from mud.content.field_types import Shape, keys_of
from mud.content.rules import Condition, Effect
from mud.content.values import Definition

# Takes the `World`, and yields the id of each faulty definition with a message.
WorldCheck = Callable[[Any], Iterable[tuple[str, str]]]


class PluginError(Exception):
    """A plug-in cannot be loaded, or clashes with another. The message is one line for the admin."""


@dataclass(eq=False)
class FormatExtension:
    """One plug-in's additions to the world format. Each table maps a key of world files to the type of its value."""

    name: str
    effect_types: dict[str, Any] = field(default_factory=dict)
    condition_types: dict[str, Any] = field(default_factory=dict)
    section_types: dict[str, Any] = field(default_factory=dict)
    error_checks: list[WorldCheck] = field(default_factory=list)
    warning_checks: list[WorldCheck] = field(default_factory=list)


class WorldFormat:
    """The world format of one game: the standard keys, and those that its plug-ins add.

    The standard models are shared by every game in the process and never change. `added` maps each of them to a model
    of its additional keys, and is the context in which files are validated.
    """

    def __init__(self, extensions: Iterable[FormatExtension] = ()) -> None:
        self.extensions = tuple(extensions)
        self.sections = tuple(name for extension in self.extensions for name in extension.section_types)
        self.added: dict[type[Definition], type[Definition]] = {}
        self._keys: dict[type[Definition], dict[str, Shape]] = {}
        self._extend(Effect, "effect", [(each.name, each.effect_types) for each in self.extensions])
        self._extend(Condition, "condition", [(each.name, each.condition_types) for each in self.extensions])
        self._extend(Area, "section", [(each.name, each.section_types) for each in self.extensions])

    def keys_of(self, model: type[Definition]) -> dict[str, Shape]:
        """A model's keys as authors write them, with the added ones."""
        return self._keys.get(model) or keys_of(model)

    def _extend(self, model: type[Definition], what: str, tables: Sequence[tuple[str, Mapping[str, Any]]]) -> None:
        owners: dict[str, str] = {}
        fields: dict[str, Any] = {}
        for plugin, types in tables:
            for key, value_type in types.items():
                if key in keys_of(model) or hasattr(model, key):
                    raise PluginError(f"The plug-in {plugin} adds the {what} {key!r}, but that name is built in.")
                if owners.setdefault(key, plugin) != plugin:
                    raise PluginError(f"The plug-ins {owners[key]} and {plugin} both add the {what} {key!r}.")
                fields[key] = (value_type, Field(None))
        if fields:
            self.added[model] = create_model(f"Added{model.__name__}", __base__=Definition, **fields)
            self._keys[model] = keys_of(model) | keys_of(self.added[model])


STANDARD_FORMAT = WorldFormat()
