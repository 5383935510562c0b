"""Sets and removes single keys in the text of a YAML file, and leaves every other character as it is.

A round trip through a YAML library would refold and respace the author's text, so the parser's positions are used to
splice instead. Each result is parsed again and must have exactly the value that was meant.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import yaml

from mud.content.problems import WorldError
from mud.content.yaml_source import YamlSource

BOM = "\ufeff"
WIDTH = 120

Keys: TypeAlias = tuple[str, ...]
Data: TypeAlias = str | list[str] | Mapping[str, "Data"]

_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # As the parser counts lines.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_COMMA_NEXT = re.compile(r"(?:\s|#[^\r\n]*+)*+,")
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")  # An anchor or a tag.


class CannotEdit(Exception):
    """The edit would change something else too, as where an anchor shares the value."""


def value_of(text: str) -> Any:
    """The file's value, as the world's loader reads it."""
    try:
        value, duplicates = YamlSource("", text.encode()).parse()
    except WorldError:
        raise CannotEdit from None
    if duplicates:
        raise CannotEdit
    return value


def with_value(text: str, keys: Keys, value: Data, *, after: str = "") -> str:
    """Set the value at these keys. A new key goes last in its map, or after the key `after`."""
    document, expected = _Document(text), _replaced(value_of(text), keys, value)
    # Folded text would swallow a comment that stands after or under it, so one line is the fallback.
    return _verified(expected, (document.set(keys, value, after, may_fold) for may_fold in (True, False)))


def without_key(text: str, keys: Keys) -> str:
    """Remove a key and its value. Comments on the lines above and below it stay."""
    return _verified(_replaced(value_of(text), keys, None), iter([_Document(text).remove(keys)]))


def _replaced(old: object, keys: Keys, value: Data | None) -> object:
    if not keys:
        return value
    entries = old if isinstance(old, dict) else {}
    return {**entries, keys[0]: _replaced(entries.get(keys[0]), keys[1:], value)}


def _verified(expected: object, attempts: Iterator[str]) -> str:
    for attempt in attempts:
        try:
            if _meaning(value_of(attempt)) == _meaning(expected):
                return attempt
        except CannotEdit:
            continue
    raise CannotEdit


def _meaning(value: object) -> object:
    """The value without what the world's models ignore: keys with no value, and the line break that ends a text."""
    if isinstance(value, Mapping):
        return {key: meant for key, part in value.items() if (meant := _meaning(part)) is not None} or None
    if isinstance(value, list):
        return list(map(_meaning, value))
    return value.rstrip("\n") if isinstance(value, str) else value


@dataclass(slots=True)
class _Node:
    """A value's span in the text."""

    start: int
    end: int
    is_map: bool = False
    is_flow: bool = False
    style: str = ""  # A scalar's quote or block indicator.
    word: str = ""  # A scalar's value.
    entries: list[tuple[_Node, _Node]] = field(default_factory=list)

    def index_of(self, name: str) -> int | None:
        return next((index for index, (key, _value) in enumerate(self.entries) if key.word == name), None)


class _Document:
    """A file's text and the span of each value in it. An edit returns the new text."""

    def __init__(self, text: str) -> None:
        self._bom, self._text = BOM * text.startswith(BOM), text.removeprefix(BOM)
        self._newline = max(("\n", "\r\n", "\r"), key=_BREAK.findall(text).count)
        self._line_starts = [0, *(found.end() for found in _BREAK.finditer(self._text))]
        self._events: Iterator[Any] = yaml.parse(self._text, yaml.CBaseLoader)
        roots = [self._node(next(self._events)) for each in self._events if isinstance(each, yaml.DocumentStartEvent)]
        if not (maps := [root for root in roots if root.is_map]):
            raise CannotEdit
        self._root = maps[0]
        self._is_json = self._root.is_flow and all(key.style == '"' for key, _value in self._root.entries)
        sections = (value for _key, value in self._root.entries if value.entries and not value.is_flow)
        steps = (
            self._column(each.entries[0][0].start) - self._column(self._root.entries[0][0].start) for each in sections
        )
        self._step = next(steps, 2)

    def set(self, keys: Keys, value: Data, after: str, may_fold: bool) -> str:
        parent = self._root
        for depth, name in enumerate(keys):
            inner: Any = _replaced(None, keys[depth + 1 :], value)
            if (index := parent.index_of(name)) is None:
                return self._add(parent, name, inner, after, may_fold)
            key, old = parent.entries[index]
            if depth == len(keys) - 1 or not old.is_map:
                return self._replace(parent, key, old, inner, may_fold)
            parent = old
        raise CannotEdit

    def remove(self, keys: Keys) -> str:
        parent = node = self._root
        index = None
        for name in keys:
            if (index := node.index_of(name)) is None:
                raise CannotEdit
            parent, node = node, node.entries[index][1]
        assert index is not None
        start, end = parent.entries[index][0].start, node.end
        cuts = []
        if parent.is_flow and (comma := _COMMA_NEXT.match(self._text, end)):
            if comma[0].strip(" \t") == ",":
                end = len(self._text) - len(self._text[comma.end() :].lstrip(" \t"))
            else:
                cuts.append((comma.end() - 1, comma.end(), ""))
        elif parent.is_flow and index and (comma := _COMMA_NEXT.match(self._text, parent.entries[index - 1][1].end)):
            if self._text[comma.end() : start].strip(" \t"):
                cuts.append((comma.end() - 1, comma.end(), ""))
            else:
                start = comma.end() - 1
        if self._begins_line(start) and self._rest_of_line(end).strip()[:1] in ("", "#"):
            # With the line break before it, so that a file that ends without one still does.
            before = self._text[: start - self._column(start)]
            start, end = len(before.removesuffix("\n").removesuffix("\r")), self._line_end(end)
        return self._spliced((start, end, ""), *cuts)

    def _add(self, parent: _Node, name: str, value: Data, after: str, may_fold: bool) -> str:
        if not parent.entries:
            return self._spliced((parent.end - 1, parent.end - 1, f"{self._inline(name)}: {self._inline(value)}"))
        index = parent.index_of(after) if after else None
        key, last = parent.entries[-1 if index is None else index]
        column, line_end = self._column(key.start), self._line_end(last.end)
        if not parent.is_flow:
            at = self._after_remarks(line_end, column)
            is_spaced = index is None and len(parent.entries) > 1 and self._has_gap_before(*parent.entries[-2:])
            lines = [""] * is_spaced + self._block(name, value, column, may_fold)
            return self._spliced((at, at, self._below(lines)))
        entry = f"{self._inline(name)}: {self._inline(value)}"
        if not self._begins_line(key.start):
            return self._spliced((last.end, last.end, f", {entry}"))
        line, comma = self._below([" " * column + entry]), _COMMA_NEXT.match(self._text, last.end)
        if not re.fullmatch(r"\s*,?\s*(?:#.*)?", self._rest_of_line(last.end)) or (comma and comma.end() > line_end):
            return self._spliced((last.end, last.end, f",{line}"))
        return self._spliced((last.end, last.end, "" if comma else ","), (line_end, line_end, line + "," * bool(comma)))

    def _replace(self, parent: _Node, key: _Node, old: _Node, value: Data, may_fold: bool) -> str:
        column, line_end = self._column(key.start), self._line_end(old.end)
        colon = self._text.find(":", key.end, old.start) + 1
        if not colon:
            raise CannotEdit
        if isinstance(value, Mapping) and not parent.is_flow:
            lines = self._block("", value, column, may_fold)[1:]
            return self._spliced((colon, old.end, ""), (line_end, line_end, self._below(lines)))
        if isinstance(value, str) and old.style in ("|", ">") and may_fold:
            # The header stays, with any comment on it.
            header_end = self._line_end(old.start)
            indent = re.search(r"[\r\n]( +)\S", self._text[header_end : old.end])
            margin = len(indent[1]) if indent else column + self._step
            lines = _folded(value, margin) if old.style == ">" else [" " * margin + value]
            return self._spliced((header_end, max(old.end, header_end), self._below(lines)))
        written = self._scalar(value, parent.is_flow, old.style) if isinstance(value, str) else self._inline(value)
        is_long = self._column(old.start) + len(written) > WIDTH and not (parent.is_flow or old.style)
        if isinstance(value, str) and may_fold and is_long and len(lines := _folded(value, column + self._step)) > 1:
            return self._spliced((colon, old.end, " >-"), (line_end, line_end, self._below(lines)))
        return self._spliced((old.start, old.end, " " * (old.start == colon) + written))

    def _block(self, name: str, value: Data, column: int, may_fold: bool) -> list[str]:
        head, inner = f"{' ' * column}{self._scalar(name)}:", column + self._step
        if isinstance(value, Mapping):
            return [head, *(line for key, part in value.items() for line in self._block(key, part, inner, may_fold))]
        if not isinstance(value, str):
            return [f"{head} {self._inline(value)}"]
        line, folded = f"{head} {self._scalar(value)}", _folded(value, inner)
        return [f"{head} >-", *folded] if may_fold and len(line) > WIDTH and len(folded) > 1 else [line]

    def _inline(self, value: Data) -> str:
        if isinstance(value, str):
            return self._scalar(value, is_flow=True)
        if isinstance(value, list):
            return f"[{', '.join(map(self._inline, value))}]"
        return "{" + ", ".join(f"{self._inline(key)}: {self._inline(part)}" for key, part in value.items()) + "}"

    def _scalar(self, text: str, is_flow: bool = False, style: str = "") -> str:
        """The text in the quotes that it had, or bare if no YAML reader could take it for anything else."""
        if text.isprintable() and not self._is_json and style != '"':
            if style == "'":
                return "'" + text.replace("'", "''") + "'"
            if _is_plain(text, is_flow):
                return text
        return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))

    def _node(self, event: Any) -> _Node:
        node = _Node(self._offset(event.start_mark), self._offset(event.end_mark))
        if isinstance(event, yaml.ScalarEvent):
            node.style, node.word = event.style or "", event.value
            span = self._text[node.start : node.end]
            node.end = node.start + len(span.rstrip(" \t\r\n"))  # A block's span runs over the blank lines under it.
            if properties := (event.anchor or event.tag) and _PROPERTIES.match(span):
                node.start = min(node.end, node.start + properties.end())
        elif isinstance(event, yaml.CollectionStartEvent):
            node.is_map, node.is_flow = isinstance(event, yaml.MappingStartEvent), bool(event.flow_style)
            children = []
            while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
                children.append(self._node(event))
            node.end = self._offset(event.end_mark) if node.is_flow else children[-1].end
            node.entries = list(zip(children[::2], children[1::2], strict=True)) if node.is_map else []
        return node

    def _offset(self, mark: Any) -> int:
        if mark.line >= len(self._line_starts):  # The parser ends a last line that has no break.
            return len(self._text)
        return int(self._line_starts[mark.line] + mark.column)

    def _column(self, at: int) -> int:
        return at - 1 - max(self._text.rfind("\n", 0, at), self._text.rfind("\r", 0, at))

    def _begins_line(self, at: int) -> bool:
        return not self._text[at - self._column(at) : at].strip()

    def _line_end(self, at: int) -> int:
        found = _BREAK.search(self._text, at)
        return found.start() if found else len(self._text)

    def _rest_of_line(self, at: int) -> str:
        return self._text[at : self._line_end(at)]

    def _after_remarks(self, line_end: int, column: int) -> int:
        """Past the comments that are indented under an entry, and so belong to it."""
        remarks = re.compile(rf"(?:(?:\r\n?|\n) {{{column + 1},}}#[^\r\n]*)*").match(self._text, line_end)
        return remarks.end() if remarks else line_end

    def _has_gap_before(self, earlier: tuple[_Node, _Node], later: tuple[_Node, _Node]) -> bool:
        between = _BREAK.split(self._text[earlier[1].end : later[0].start])[1:-1]
        return bool(between) and not any(map(str.strip, between))

    def _below(self, lines: list[str]) -> str:
        return "".join(self._newline + line for line in lines)

    def _spliced(self, *cuts: tuple[int, int, str]) -> str:
        """The text with each span replaced. Insertions at one place keep their order."""
        text = self._text
        for start, end, new in sorted(cuts, key=lambda cut: cut[0])[::-1]:
            text = text[:start] + new + text[end:]
        return self._bom + text


def _is_plain(text: str, is_flow: bool) -> bool:
    if not text[:1].isalnum() or text != text.strip() or re.search(r"[:#,?\[\]{}]" if is_flow else "[:#]", text):
        return False
    resolved = yaml.resolver.Resolver().resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
    # YAML 1.2, which editors use, has numbers that PyYAML lacks, such as 1e3 and 0o7.
    return resolved == "tag:yaml.org,2002:str" and not re.fullmatch(r"\d[\w.+-]*|[yYnN]", text)


def _folded(text: str, margin: int) -> list[str]:
    """The lines of a folded block. They break only at single spaces, which folding puts back."""
    lines: list[str] = []
    for word in re.split(r"(?<=\S) (?=\S)", text):
        if lines and len(lines[-1]) + 1 + len(word) <= WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(" " * margin + word)
    return lines
