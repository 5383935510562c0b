"""world-format.md: every key of a world's files, from the models that read them."""

import inspect
import json
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic.fields import FieldInfo

from mud.content import definitions, rules, values, world
from mud.content.values import Definition, Refers
from scripts.docs.field_bounds import range_of
from scripts.docs.markdown import codes, link, table

# Any other model is shown in the table of the one that holds it, under dotted keys.
SECTIONS: dict[type[Definition], str] = {
    world.WorldSettings: "world.yaml",
    world.Counter: "Counters",
    world.Origin: "Origins",
    definitions.Area: "Area files",
    definitions.RoomDefinition: "Rooms",
    definitions.Placement: "Placements",
    definitions.Passage: "Passages",
    definitions.DoorDefinition: "Doors",
    definitions.ThingDefinition: "Items and NPCs",
    definitions.ItemDefinition: "Items",
    definitions.NpcDefinition: "NPCs",
    definitions.Quest: "Quests",
    definitions.Interaction: "Interactions",
    definitions.VerbDefinition: "Verbs",
    definitions.Trigger: "Triggers",
    rules.TriggerEvent: "Trigger events",
    definitions.Obstacle: "Obstacles",
    definitions.LoreEntry: "Lore",
    rules.Condition: "Conditions",
    rules.Effect: "Effects",
    rules.Ending: "Endings",
}
VALUE_NAMES = {
    values.Id: "id",
    values.Name: "name",
    values.Prose: "text",
    values.PicturePath: "path",
    values.Duration: "duration",
    values.Dice: "dice",
    values.Change: "number or dice",
    values.Direction: "direction",
    values.Hour: "hour",
    values.CounterValue: "number",
    bool: "`true` or `false`",
}


def page() -> Iterator[str]:
    yield "# World format"
    yield (
        "Every key of a world's files. [Write a world](../guides/write-a-world.md) explains how they fit together, "
        "and [how values are written](../guides/write-a-world.md#values). Sizes are in [Limits](limits.md#world-files)."
        "\n\nA dotted key is a nested one: `shop.sells` is `shop: {sells: ...}`. A value such as *room* is an id."
    )
    for model, title in SECTIONS.items():
        summary, _, details = inspect.cleandoc(model.__doc__ or "").partition("\n\n")
        rows = list(_rows(model))
        yield f"## {title}"
        yield summary
        if issubclass(model, definitions.ThingDefinition) and model is not definitions.ThingDefinition:
            yield f"It also takes the keys of {link(SECTIONS[definitions.ThingDefinition])}."
        yield table(("key", "value", "default", "meaning"), rows)
        yield details


def _rows(model: type[Definition], prefix: str = "") -> Iterator[tuple[str, str, str, str]]:
    model.model_rebuild()
    hints = get_type_hints(model, include_extras=True)
    is_a_thing = definitions.ThingDefinition in model.__bases__
    for name, field in model.model_fields.items():
        if is_a_thing and name in definitions.ThingDefinition.model_fields:
            continue
        key = prefix + (field.alias or name)
        if not field.description:
            raise ValueError(f"{model.__name__}.{name} needs a description.")
        yield f"`{key}`", _value(hints[name]), _default(field, hints[name]), field.description
        if (inner := _model_in(hints[name])) and inner not in SECTIONS:
            yield from _rows(inner, f"{key}.*." if get_origin(field.annotation) is dict else f"{key}.")


def _model_in(hint: Any) -> type[Definition] | None:
    if get_origin(hint) is None:
        return hint if isinstance(hint, type) and issubclass(hint, Definition) else None
    return next(filter(None, map(_model_in, get_args(hint))), None)


def _value(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if known := next((name for alias, name in VALUE_NAMES.items() if hint == alias), None):
        return known
    if origin in (Union, UnionType):
        return " or ".join(_value(argument) for argument in arguments if argument is not NoneType)
    if origin is Literal:
        return codes(arguments)
    if origin is tuple:
        return f"list of {_value(arguments[0])}"
    if origin is dict:
        return f"{_value(arguments[0])} → {_value(arguments[1])}"
    if origin is Annotated:
        return _annotated_value(arguments[0], arguments[1:])
    if hint in SECTIONS:
        return link(SECTIONS[hint])
    keys = f"`{{{', '.join(field.alias or name for name, field in hint.model_fields.items())}}}`"
    return f"{keys}, or `{hint.shorthand}` alone" if hint.shorthand else keys


def _annotated_value(base: Any, marks: tuple[Any, ...]) -> str:
    if refers := next((mark for mark in marks if isinstance(mark, Refers)), None):
        kinds = (kind.removesuffix("s").replace("npc", "NPC") for kind in refers.kinds)
        return ", ".join([*kinds, *(f"`{word}`" for word in refers.words)])
    if base is int:
        return range_of(marks)
    # A known kind of value with a further check.
    return _value(Annotated[base, *marks[:-1]] if marks[:-1] else base)


def _default(field: FieldInfo, hint: Any) -> str:
    if field.is_required():
        return "required"
    default = field.default
    if field.default_factory or default in (None, "", (), {}):
        return ""
    if hint == values.Duration:
        return f"`{default}s`" if default % 60 else f"`{default // 60}m`"
    return f"`{json.dumps(default)}`".replace('"', "")
