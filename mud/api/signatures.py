"""Reads a plug-in's functions: the slots of a verb and the argument of an effect follow from their annotations."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import create_model

from mud.content.field_types import keys_of
from mud.content.values import Definition
from mud.engine.core.grammar import Noun, Words
from mud.engine.core.things import Character, Npc, Thing
from mud.engine.parser.nouns import number_in
from mud.engine.verbs.slots import SOMEONE

LONGEST_NAME = 40

_SLOT = re.compile(r"\{(\w+)\}\??")
_WORDS = re.compile(r"[\w']+(\|[\w']+)*\??")


def checked_name(name: str) -> str:
    """A name that is safe in stored keys and world files. A final `_`, as in `list_`, is dropped."""
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or len(name) > LONGEST_NAME:
        raise ValueError(
            f"{name!r} is not a name: use up to {LONGEST_NAME} of a-z, 0-9 and '_', starting with a letter"
        )
    return name.rstrip("_")


def help_of(function: Callable[..., object]) -> str:
    """The docstring, which players and the narrator depend on."""
    if not (text := inspect.getdoc(function)):
        raise ValueError(f"{function.__name__} needs a docstring, which is its help")
    return text


def parameters_of(function: Callable[..., object]) -> list[inspect.Parameter]:
    """Those after the turn or view."""
    parameters = list(inspect.signature(function).parameters.values())
    if inspect.iscoroutinefunction(function):
        raise TypeError(f"{function.__name__} cannot be async, since a turn never waits")
    if not parameters:
        raise TypeError(f"{function.__name__} needs a first parameter, for the turn or view")
    return parameters[1:]


def argument_type(function: Callable[..., object]) -> Any:
    """The type of an effect's or condition's value in world files."""
    parameters = parameters_of(function)
    if len(parameters) != 1:
        raise TypeError(f"{function.__name__} needs one parameter after the first, for the value in the world file")
    return checked_type(_hint(function, parameters[0].name), function.__name__)


def checked_type(hint: Any, owner: str) -> Any:
    """Raises `TypeError` unless world files can hold the type."""
    try:
        models, seen = [create_model("Value", __base__=Definition, value=(hint, ...))], set()
        while models:
            for shape in keys_of(models.pop()).values():
                while hasattr(shape, "entry") and not isinstance(shape, type):
                    shape = shape.entry
                if isinstance(shape, type) and shape not in seen:
                    seen.add(shape)
                    models.append(shape)
    except (TypeError, ValueError) as error:
        advice = "use str, int, float, bool, Literal, a Definition, X | None, tuple[X, ...] or dict[str, X]"
        raise TypeError(f"{owner} has a type that world files cannot hold: {advice}") from error
    return hint


def check_tool_parameters(function: Callable[..., object]) -> None:
    """A model's arguments are JSON, so it cannot pass an `Item` or any other object."""

    def is_plain(hint: Any) -> bool:
        if get_origin(hint) is Annotated:
            return is_plain(get_args(hint)[0])
        if get_origin(hint) in (Union, UnionType, tuple, list):
            return all(part is ... or is_plain(part) for part in get_args(hint))
        return get_origin(hint) is Literal or hint in (str, int, float, bool, NoneType)

    for name in (parameter.name for parameter in parameters_of(function)):
        if not is_plain(_hint(function, name)):
            raise TypeError(f"{function.__name__}'s {name} should be str, int, float, bool, Literal or a tuple")


def slots_of(
    function: Callable[..., object], phrasings: Sequence[str], given: Mapping[str, Noun | Words]
) -> dict[str, Noun | Words]:
    """Check a verb's phrasings against its function, and work out the slots that were not given."""
    parameters = {parameter.name: parameter for parameter in parameters_of(function)}
    required = {name for name, parameter in parameters.items() if parameter.default is parameter.empty}
    used: set[str] = set()
    if not phrasings or not all(isinstance(phrasing, str) for phrasing in phrasings):
        raise TypeError('a verb needs its phrasings, as in @plugin.verb("fish with {item}")')
    for phrasing in phrasings:
        parts = phrasing.split()
        if bad := next((part for part in parts if not (_SLOT.fullmatch(part) or _WORDS.fullmatch(part))), None):
            raise ValueError(f"{bad!r} in {phrasing!r} is neither a word, word|word, word? nor {{slot}}")
        if all(part.endswith("?") for part in parts):
            raise ValueError(f"{phrasing!r} needs a part that cannot be left out")
        named = set(_SLOT.findall(phrasing))
        if unknown := named - parameters.keys():
            raise TypeError(
                f"{phrasing!r} has the slot {{{min(unknown)}}}, which is no parameter of {function.__name__}"
            )
        if missing := required - {part.strip("{}") for part in parts if _SLOT.fullmatch(part)}:
            raise TypeError(f"{phrasing!r} does not fill {function.__name__}'s {min(missing)}; give that a default")
        used |= named
    if wrong := [name for name, slot in given.items() if name not in used or not isinstance(slot, Noun | Words)]:
        raise TypeError(f"{wrong[0]}= should be a Noun or Words, for a slot of {function.__name__}'s phrasings")
    return {name: given.get(name) or _slot_for(function, name) for name in parameters if name in used}


def _slot_for(function: Callable[..., object], name: str) -> Noun | Words:
    hint = _hint(function, name)
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kinds = tuple(option for option in options if option is not NoneType)
    if set(kinds) <= set(get_args(Thing)):
        return SOMEONE if set(kinds) == {Npc, Character} else Noun(kinds)
    if kinds == (str,):
        return Words()
    if kinds == (int,):
        return Words(lambda _view, text: number_in(text.casefold()))
    if len(kinds) == 1 and get_origin(kinds[0]) is Literal:
        choices = {str(choice).casefold(): choice for choice in get_args(kinds[0])}
        return Words(lambda _view, text: choices.get(text.casefold()))
    raise TypeError(f"{function.__name__}'s {name} should be Item, Npc, Character, Door, Thing, str, int or a Literal")


def _hint(function: Callable[..., object], name: str) -> Any:
    hints = get_type_hints(function, include_extras=True)
    if name not in hints:
        raise TypeError(f"{function.__name__}'s {name} needs a type annotation")
    return hints[name]
