"""Validates one world file against its model. Checks across files are in `checks`."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from mud.content.extensions import STANDARD_FORMAT, WorldFormat
from mud.content.field_types import ListOf, MapOf, Scalar, Shape
from mud.content.misreads import MisreadFinder
from mud.content.problems import Problem, WorldError, did_you_mean, quoted
from mud.content.rules import Extensible
from mud.content.values import Definition, Refers
from mud.content.yaml_hints import in_quotes, shortened
from mud.content.yaml_source import Trail, YamlSource

Model = TypeVar("Model", bound=Definition)


@dataclass(frozen=True, slots=True)
class Reference:
    """A use of an id in a file, and where it stands."""

    id: str
    refers: Refers
    trail: Trail


@dataclass(frozen=True)
class WorldFile(Generic[Model]):
    """One parsed file. Its ids and references are known even if errors left it without a model."""

    source: YamlSource
    problems: list[Problem]
    readable: bool = False
    model: Model | None = None
    ids: dict[str, list[str]] = field(default_factory=dict)
    referred: dict[tuple[str, ...], set[str]] = field(default_factory=dict)  # Ids, by the kinds that they may be.
    misreads: list[Problem] = field(default_factory=list)


def parse_file(
    source: YamlSource, model: type[Model], world_format: WorldFormat = STANDARD_FORMAT
) -> tuple[WorldFile[Model], object]:
    """Parse and validate a file. Also returns the plain data that its model was made from."""
    misreads = MisreadFinder(source, model, world_format)
    try:
        written, duplicates = source.parse(misreads.inspect)
    except WorldError as error:
        return WorldFile(source, list(error.problems)), None
    reader = _Reader(source, world_format)
    tidied = reader.tidy({} if written is None else written, model, ())
    validated = None
    try:
        validated = model.model_validate(tidied, context=world_format.added)
    except ValidationError as error:
        reader.add_mistakes(error.errors())
    sections = tidied.items() if isinstance(tidied, dict) else ()
    ids = {kind: list(entries) for kind, entries in sections if isinstance(entries, dict)}
    referred: dict[tuple[str, ...], set[str]] = {}
    for reference in reader.references:
        referred.setdefault(reference.refers.kinds, set()).add(reference.id)
    return WorldFile(source, duplicates + reader.problems, True, validated, ids, referred, misreads.warnings), tidied


def references_in(source: YamlSource, model: type[Definition], world_format: WorldFormat) -> list[Reference]:
    """Each reference with its position. Only broken ones need that, so the file is parsed again."""
    reader = _Reader(source, world_format)
    reader.tidy(source.parse()[0], model, ())
    return reader.references


class _Reader:
    """Normalises parsed YAML against its expected shape, and collects references and problems."""

    def __init__(self, source: YamlSource, world_format: WorldFormat) -> None:
        self._format = world_format
        self.problems: list[Problem] = []
        self.references: list[Reference] = []
        self._source = source
        self._misspelt: set[Trail] = set()

    def tidy(self, written: object, shape: Shape, trail: Trail) -> object:
        if isinstance(shape, Scalar):
            return self._word(written, shape, trail) if isinstance(written, str) else written
        if isinstance(shape, ListOf):
            if isinstance(written, str) and "," in written and self._is_id(shape.entry):
                written = written.replace(",", " ").split()  # No id has a comma or a space in it.
            if not isinstance(written, list):
                return [self.tidy(written, shape.entry, trail)]
            return [self.tidy(entry, shape.entry, (*trail, index)) for index, entry in enumerate(written)]
        if isinstance(shape, MapOf):
            return self._map(written, shape, trail) if isinstance(written, dict) else written
        if isinstance(written, str) and shape.shorthand:
            written = {shape.shorthand: written}
        return self._definition(written, shape, trail) if isinstance(written, dict) else written

    def _is_id(self, shape: Shape) -> bool:
        if isinstance(shape, type) and shape.shorthand:
            shape = self._format.keys_of(shape)[shape.shorthand]
        return isinstance(shape, Scalar) and shape.refers is not None

    def _word(self, written: str, shape: Scalar, trail: Trail) -> str:
        if shape.choices and written.casefold() in shape.choices:
            return written.casefold()
        if shape.refers:
            if written.casefold() in shape.refers.words:
                return written.casefold()
            written = written.casefold() if shape.refers.kinds == ("stats",) else written
            self.references.append(Reference(written, shape.refers, trail))
        elif shape.choices:
            advice = did_you_mean(written, shape.choices)
            self._report(trail, f"{quoted(written)} is not one of {', '.join(shape.choices)}{advice}")
        return written

    def _map(self, written: dict[str, object], shape: MapOf, trail: Trail) -> dict[object, object]:
        entries = {}
        spellings: dict[object, str] = {}
        for key, value in written.items():
            if value is None:
                continue
            tidy_key = self.tidy(key, shape.key, (*trail, key))
            first = spellings.setdefault(_meaning(tidy_key, shape.key_type), key)
            if first != key:
                self._report((*trail, key), f"duplicate key {quoted(key)}: it is the same as {quoted(first)}")
            entries[tidy_key] = self.tidy(value, shape.entry, (*trail, key))
        return entries

    def _definition(self, written: dict[str, object], model: type[Definition], trail: Trail) -> dict[str, object]:
        shapes = self._format.keys_of(model)
        entries = {}
        for key, value in written.items():
            if key not in shapes:
                self._report((*trail, key), _unknown_key(key, value, shapes, model))
                self._misspelt.add(trail)
            elif value is not None:
                entries[key] = self.tidy(value, shapes[key], (*trail, key))
        return entries

    def add_mistakes(self, mistakes: list[ErrorDetails]) -> None:
        for mistake in mistakes:
            trail = tuple(step for step in mistake["loc"] if step != "[key]")
            owner = trail[:-1] if mistake["type"] == "missing" else trail
            # A misspelt key also leaves its map incomplete, and one message is enough for one mistake.
            already_told = mistake["type"] == "literal_error" and isinstance(mistake["input"], str)
            already_told |= mistake["type"] == "too_short" and bool(mistake["input"])  # Its entries were faulty.
            if not already_told and owner not in self._misspelt:
                self._report(trail, _explained(mistake, trail))

    def _report(self, trail: Trail, message: str) -> None:
        self.problems.append(self._source.problem(trail, message))


@cache
def _adapter(key_type: Any) -> TypeAdapter[object]:
    return TypeAdapter(key_type)


def _meaning(key: object, key_type: Any) -> object:
    """A key's validated value, so that `n` and `north` are caught as duplicates."""
    try:
        return _adapter(key_type).validate_python(key)
    except ValidationError:
        return key


def _unknown_key(key: str, value: object, shapes: dict[str, Shape], model: type[Definition]) -> str:
    advice, is_extensible = did_you_mean(key, shapes), issubclass(model, Extensible)
    if value is None and key.partition(":")[0] in shapes:
        advice = f"; put a space after the colon: {shortened(key.replace(':', ': ', 1))}"
    elif model.shorthand == "text" and isinstance(value, str) and (not advice or " " in key):
        advice = f"; if this is text, quote it: {in_quotes(f'{key}: {value}')}"
    if not advice and value is None:
        advice = "; inside {...}, quote text that has a comma in it"
    if not advice:
        advice = f"; the keys here are {', '.join(shapes)}" + is_extensible * "; a plug-in's own need --plugins"
    return f"unknown key {quoted(key)}{advice}"


def _text_read_as_map(written: object) -> str | None:
    """The text that YAML took for a map of one entry: `Note: it is dark`, or `{player}`."""
    if not isinstance(written, dict) or len(written) != 1:
        return None
    ((key, value),) = written.items()
    return f"{{{key}}}" if value is None else f"{key}: {value}" if isinstance(value, str) else None


def _explained(mistake: ErrorDetails, trail: Trail) -> str:
    *owners, key = ["the file", *(quoted(step) for step in trail if isinstance(step, str))]
    match mistake["type"]:
        case "missing":
            return f"{owners[-1]} needs {key}"
        case "value_error":
            return f"{key}: {mistake['ctx']['error']}"
        case "model_type" | "dict_type":
            return f"{key} needs keys and values, such as 'key: value', not {quoted(mistake['input'])}"
        case "string_type" if meant := _text_read_as_map(mistake["input"]):
            return f"{key} should be text; quote text that has ': ' in it, or starts with {{: {in_quotes(meant)}"
        case "string_type":
            return f"{key} should be text; quote text that has ': ' in it, or starts with [, {{ or -"
        case "too_short":
            return f"{key} needs at least one entry"
        case "too_long":
            return f"{key} has over {mistake['ctx']['max_length']:,} entries"
        case "bool_parsing" | "bool_type":
            return f"{key} should be true or false, not {quoted(mistake['input'])}"
        case "int_parsing" | "int_type":
            return f"{key} should be a whole number, not {quoted(mistake['input'])}"
        case _:
            return f"{key} {mistake['msg'].partition(' ')[2]}, not {quoted(mistake['input'])}"
