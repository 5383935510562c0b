"""A simplified description of the models' field types, which guides the reading of a file."""

from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from mud.content.values import Definition, Refers


@dataclass(frozen=True)
class Scalar:
    """A single value, which may be a reference to an id or one of fixed choices."""

    refers: Refers | None = None
    choices: tuple[str, ...] = ()
    is_text: bool = False


@dataclass(frozen=True)
class ListOf:
    """A list whose entries have one shape."""

    entry: "Shape"


@dataclass(frozen=True)
class MapOf:
    """A mapping whose keys have one shape, and whose entries have another."""

    key_type: Any
    key: "Shape"
    entry: "Shape"


Shape = Scalar | ListOf | MapOf | type[Definition]


@cache
def keys_of(model: type[Definition]) -> dict[str, Shape]:
    """The shape of each of a model's fields, by the key that authors write."""
    hints = get_type_hints(model, include_extras=True)
    model.model_rebuild()
    return {field.alias or name: _shape_of(hints[name]) for name, field in model.model_fields.items()}


def _shape_of(hint: Any) -> Shape:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        refers = next((mark for mark in arguments if isinstance(mark, Refers)), None)
        return Scalar(refers) if refers else _shape_of(arguments[0])
    if origin in (Union, UnionType):
        (present,) = (argument for argument in arguments if argument is not NoneType)
        return _shape_of(present)
    if origin is Literal:
        return Scalar(choices=arguments)
    if origin is tuple:
        return ListOf(_shape_of(arguments[0]))
    if origin is dict:
        return MapOf(arguments[0], _shape_of(arguments[0]), _shape_of(arguments[1]))
    return hint if issubclass(hint, Definition) else Scalar(is_text=hint is str)
