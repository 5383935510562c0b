"""Parses one YAML file into plain maps, lists and strings, with line numbers and readable syntax errors.

Scalars stay strings for the models to convert, so `no` can be a word and `007` a name. The tree is built from libyaml's
events rather than by its composer, so that limits on nesting and aliases apply during parsing.
"""

import codecs
import re
from collections import ChainMap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from mud.content.problems import Problem, WorldError, quoted
from mud.content.yaml_hints import with_quotes

LARGEST_FILE = 8 * 1024 * 1024
DEEPEST_NESTING = 64
MOST_REPEATED_VALUES = 100_000
CHARACTERS_TO_A_VALUE = 100  # Long text counts as several values when an alias repeats it.

NULLS = frozenset({"", "~", "null", "Null", "NULL"})
MERGE_KEY = "<<"
PLAIN_TAGS = frozenset({None, "!", *(f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "bool", "map", "seq"))})

# The keys and list positions that lead to a value.
Trail = tuple[str | int, ...]
# Called with a scalar's trail, the parser's event for its key (None in a list), and its own event.
ScalarObserver = Callable[[Trail, Any, Any], None]


@dataclass(frozen=True)
class YamlSource:
    """A file's bytes as they were read, so that line numbers stay right if the file is edited."""

    name: str
    content: bytes

    def parse(self, observe: ScalarObserver | None = None) -> tuple[object, list[Problem]]:
        """The file's value and its duplicate keys. Raises `WorldError` if it is not YAML."""
        tree = _Tree(self, observe)
        return tree.value, tree.duplicates

    def text_lines(self) -> list[str]:
        """The lines as the parser counts them."""
        is_utf16 = self.content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = self.content.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
        return text.splitlines()  # The further breaks that Python knows are not allowed in YAML.

    def line_of(self, trail: Trail) -> int:
        while trail and trail not in self._lines:
            trail = trail[:-1]
        return self._lines.get(trail, 1)

    def problem(self, trail: Trail, message: str) -> Problem:
        return Problem(self.name, self.line_of(trail), message)

    @cached_property
    def _lines(self) -> dict[Trail, int]:
        # Only a file with problems needs its lines, so it is parsed again rather than every file's being kept.
        return _Tree(self).lines


def read_source(path: Path) -> YamlSource:
    try:
        # Opening a named pipe would wait for ever.
        if path.exists() and not path.is_file():
            raise WorldError([Problem(str(path), 1, "this is not an ordinary file")])
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise WorldError([Problem(str(path), 1, f"cannot read this file: {error.strerror}")]) from error
    return source_with(path, content)


def source_with(path: Path, content: bytes) -> YamlSource:
    """A file as it would be read if it had this content."""
    if len(content) > LARGEST_FILE:
        raise WorldError([Problem(str(path), 1, f"this file is over {LARGEST_FILE >> 20} MiB; split it")])
    return YamlSource(str(path), content)


@dataclass(frozen=True)
class _Anchored:
    """An anchored value, with its size and depth for the limits on aliases."""

    value: object
    size: int
    height: int


class _Tree:
    """Builds a file's value from parser events, and records the line of each part."""

    def __init__(self, source: YamlSource, observe: ScalarObserver | None = None) -> None:
        self._observe = observe
        self.lines: dict[Trail, int] = {}
        self.duplicates: list[Problem] = []
        self._source = source
        self._anchors: dict[str, _Anchored] = {}
        self._size = self._repeated = self._deepest = 0
        self._events: Iterator[Any] = yaml.parse(source.content, yaml.CBaseLoader)
        try:
            self.value = self._document()
        except yaml.YAMLError as error:
            raise WorldError([_syntax_problem(source.name, source.content, error)]) from error

    def _document(self) -> object:
        found = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(self._events), ())
                if value is not None and found is not None:
                    raise self._refusal(event, "a file holds one document; remove this '---'")
                found = found if value is None else value
        return found

    def _value(self, event: Any, trail: Trail, key: Any = None) -> object:
        if isinstance(event, yaml.AliasEvent):
            return self._repeat(event, trail)
        if event.tag not in PLAIN_TAGS:
            raise self._refusal(event, f"the tag {quoted(event.tag)} means nothing here; quote text that starts with !")
        size_before, deepest_before = self._size, self._deepest
        self._size += 1
        self._deepest = len(trail)
        self._check_depth(event)
        value: object
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value) // CHARACTERS_TO_A_VALUE
            value = None if event.implicit[0] and event.value in NULLS else event.value
            if self._observe:
                self._observe(trail, key, event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(trail)
        else:
            value = self._map(trail)
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(value, self._size - size_before, self._deepest - len(trail))
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _list(self, trail: Trail) -> list[object]:
        entries: list[object] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            self.lines[*trail, len(entries)] = _line(event)
            if (entry := self._value(event, (*trail, len(entries)))) is not None:
                entries.append(entry)
        return entries

    def _map(self, trail: Trail) -> dict[str, object]:
        entries: dict[str, object] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._refusal(event, "a key must be plain text; quote text that starts with {, [ or *")
            key = event.value
            if key in entries:
                message = f"duplicate key {quoted(key)}; the first is on line {self.lines[*trail, key]}"
                self.duplicates.append(Problem(self._source.name, _line(event), message))
                self._value(next(self._events), (*trail, -1))
            else:
                self.lines[*trail, key] = _line(event)
                entries[key] = self._value(next(self._events), (*trail, key), event)
        merged = entries.get(MERGE_KEY)
        inherited = merged if isinstance(merged, list) else [merged]
        if merged is not None and all(isinstance(parent, dict) for parent in inherited):
            del entries[MERGE_KEY]
            return dict(ChainMap(entries, *inherited))
        return entries

    def _repeat(self, event: Any, trail: Trail) -> object:
        if (anchored := self._anchors.get(event.anchor)) is None:
            raise self._refusal(event, f"*{event.anchor} repeats no &{event.anchor}; quote text that starts with *")
        self._size += anchored.size
        self._repeated += anchored.size
        if self._repeated > MOST_REPEATED_VALUES:
            raise self._refusal(event, f"aliases repeat more than {MOST_REPEATED_VALUES:,} values in this file")
        self._deepest = max(self._deepest, len(trail) + anchored.height)
        self._check_depth(event)
        return anchored.value

    def _check_depth(self, event: Any) -> None:
        if self._deepest > DEEPEST_NESTING:
            raise self._refusal(event, f"this is nested more than {DEEPEST_NESTING} deep")

    def _refusal(self, event: Any, message: str) -> WorldError:
        return WorldError([Problem(self._source.name, _line(event), message)])


def _syntax_problem(name: str, content: bytes, error: yaml.YAMLError) -> Problem:
    """Explain a YAML error in terms that an author can act on."""
    if isinstance(error, yaml.reader.ReaderError):
        line = content.count(b"\n", 0, error.position) + 1
        return Problem(name, line, f"this is not plain UTF-8 text ({error.reason}); save the file as UTF-8")
    assert isinstance(error, yaml.MarkedYAMLError) and error.problem_mark
    mark = error.problem_mark
    lines = content.splitlines()
    written = lines[mark.line] if mark.line < len(lines) else b""
    message = f"not valid YAML at {quoted(written.strip().decode(errors='replace'))}: {error.problem}"
    if written.lstrip(b" ").startswith(b"\t"):
        message = "a tab is used for indentation; use spaces"
    elif written.strip().startswith(b"```"):
        message += "; remove the lines of ``` that were pasted with it"
    elif odd := _odd_space(lines, mark.line):
        return Problem(name, odd, "a no-break or wide space stands where YAML needs an ordinary one; retype it")
    elif mended := with_quotes(written.decode(errors="replace")):
        message = (
            f"not valid YAML; quote text that has ': ', a brace or a quotation in it, or starts with a sign: {mended}"
        )
    elif "mapping values are not allowed" in message:
        message += "; check the indentation, and quote text that has ': ' in it, or put >- after its key"
    elif error.context_mark and error.context_mark.line != mark.line:
        message += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    return Problem(name, min(mark.line + 1, len(lines)), message)


def _odd_space(lines: list[bytes], index: int) -> int | None:
    """The number of this or an adjacent line that has a no-break or wide space as indentation or after a key."""
    for number, line in enumerate(lines[max(0, index - 1) : index + 2], max(1, index)):
        if re.match(r"[ -]*(?:[\w-]+:)?[\xa0\u3000]", line.decode(errors="replace")):
            return number
    return None


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
