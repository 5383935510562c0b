"""Warnings about valid YAML that does not say what its author meant, such as text that a `#` cuts short."""

import re
from collections.abc import Iterator
from typing import Any

from mud.content.extensions import WorldFormat
from mud.content.field_types import ListOf, MapOf, Scalar, Shape
from mud.content.problems import Problem, quoted
from mud.content.values import Definition
from mud.content.yaml_hints import in_quotes, shortened
from mud.content.yaml_source import NULLS, Trail, YamlSource

MOST_IN_A_FILE = 100

_SEPARATOR = re.compile(r"[,;，；、]\s*")
# People put a space after the # of a comment, and none in "bay #3".
_NO_COMMENT = re.compile(r"#(?:[^\s#]| \d+\b(?![.)] ))")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.000")


class MisreadFinder:
    """Looks at each scalar as a file is parsed. Only unquoted ones are doubted, so quoting settles any warning."""

    def __init__(self, source: YamlSource, model: type[Definition], world_format: WorldFormat) -> None:
        self.warnings: list[Problem] = []
        self._source, self._model, self._format = source, model, world_format
        self._lines = source.text_lines()

    def inspect(self, trail: Trail, key: Any, scalar: Any) -> None:
        """`scalar` is the parser's event for a value, and `key` that of its key, or None in a list."""
        if scalar.style or len(self.warnings) >= MOST_IN_A_FILE:
            return
        for line, message in self._doubts(trail, key, scalar):
            self.warnings.append(Problem(self._source.name, line + 1, message))
            return

    def _doubts(self, trail: Trail, key: Any, scalar: Any) -> Iterator[tuple[int, str]]:
        value, first, last = scalar.value, scalar.start_mark.line, scalar.end_mark.line
        if not value and key and not self._after(key).startswith(":"):
            advice = "inside {...} a comma ends an entry, so quote a key or text that has one"
            yield key.end_mark.line, f"{quoted(key.value)} has no value, and is ignored; {advice}"
        if _NO_COMMENT.match(rest := self._after(scalar)) and self._is_text(trail):
            whole = in_quotes(f"{value} {rest}".strip())
            advice = f"to keep it, write {whole}; if it is a comment, quote the text before it"
            yield last, f"{quoted(rest)} is read as a comment, which cuts the text short; {advice}"
        if not rest and (below := self._line(last + 1).strip())[:1] == "#" and self._runs_on(trail, key, scalar):
            yield last + 1, f"{quoted(below)} is read as a comment; to keep it, write the text as a >- block"
        if value in NULLS:
            return
        if scalar.anchor and f"*{scalar.anchor}".encode() not in self._source.content and self._is_text(trail):
            whole = in_quotes(f"&{scalar.anchor} {value}")
            yield first, f"{quoted('&' + scalar.anchor)} is read as an anchor, and not shown; to keep it, write {whole}"
        if (first != last or _SEPARATOR.search(value)) and self._is_list_of_text(trail if key else trail[:-1]):
            yield from self._joined_entries(trail, scalar, is_whole_list=bool(key))
        if not key and trail[-1:] != (0,) and value[0].islower() and self._is_split_passage(trail, scalar):
            yield first, f"{quoted(value)} is read as an entry of its own; inside [...], quote text that has a comma"
        if _THOUSANDS.fullmatch(value) and not self._is_text(trail):
            yield first, f"{quoted(value)} is read as {value[:-4]}; for thousands, write {value.replace('.', '')}"

    def _joined_entries(self, trail: Trail, scalar: Any, *, is_whole_list: bool) -> Iterator[tuple[int, str]]:
        value, first = scalar.value, scalar.start_mark.line
        if first != scalar.end_mark.line:
            yield first, f"{quoted(value)} is read as one entry; start each with '- ', and line the dashes up"
        elif is_whole_list:
            several = shortened(", ".join(filter(None, _SEPARATOR.split(value))))
            yield (
                first,
                f"{quoted(value)} is read as one entry; write {trail[-1]}: [{several}], or quote it if it is one",
            )

    def _runs_on(self, trail: Trail, key: Any, scalar: Any) -> bool:
        """Whether the comment on the next line looks like the rest of this text."""
        below = self._line(scalar.end_mark.line + 1)
        is_indented = len(below) - len(below.lstrip()) > (key or scalar).start_mark.column - (not key)
        return is_indented and below.lstrip()[1:2].isdigit() and self._is_text(trail)

    def _is_split_passage(self, trail: Trail, scalar: Any) -> bool:
        shape, mark = self._shape_at(trail), scalar.start_mark
        is_passage = isinstance(shape, type) and shape.shorthand == "text"
        return is_passage and self._line(mark.line)[: mark.column].rstrip().endswith(",")

    def _is_text(self, trail: Trail) -> bool:
        shape = self._shape_at(trail)
        shape = shape.entry if isinstance(shape, ListOf) else shape
        if isinstance(shape, type) and shape.shorthand:
            shape = self._format.keys_of(shape)[shape.shorthand]
        return isinstance(shape, Scalar) and shape.is_text

    def _is_list_of_text(self, trail: Trail) -> bool:
        shape = self._shape_at(trail)
        return isinstance(shape, ListOf) and isinstance(shape.entry, Scalar) and shape.entry.is_text

    def _shape_at(self, trail: Trail) -> Shape | None:
        shape: Shape | None = self._model
        for step in trail:
            if isinstance(shape, ListOf) and isinstance(step, str):
                shape = shape.entry  # A list of one, without its brackets.
            if isinstance(shape, ListOf | MapOf):
                shape = shape.entry
            else:
                shape = self._format.keys_of(shape).get(str(step)) if isinstance(shape, type) else None
        return shape

    def _after(self, event: Any) -> str:
        """The rest of the line on which the event ends."""
        mark = event.end_mark
        return self._line(mark.line)[mark.column : mark.column + 200].strip()

    def _line(self, index: int) -> str:
        return self._lines[index] if index < len(self._lines) else ""
