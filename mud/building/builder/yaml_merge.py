"""A three-way merge of YAML files by their structure, which keeps comments, order and layout.

The text is cut into a piece for each key and put together again, since parsing and dumping would rewrite the author's
file. The result must parse to the merge of the three files' values, so a layout that is cut wrongly gives a conflict
and never a wrong file.
"""

import re
from dataclasses import dataclass, field
from itertools import takewhile

import yaml

from mud.building.builder.merge import Conflict, merge_lines, merge_values, split_lines
from mud.content.problems import WorldError
from mud.content.yaml_source import YamlSource

BOM = "\ufeff"

_KEY = re.compile(r""" *(?:"([^"]*)"|'([^']*)'|(?!-\s)([^\s#{}\[\]'"].*?)) *:(?:\s|$)""")
_OPENS_BLOCK = re.compile(r"\s*(?:&\S+\s*)?(?:#.*)?\s*")  # What may follow a key whose value is on later lines.


@dataclass(slots=True)
class _Map:
    """The text of a map, cut into what comes before its entries, each entry, and what comes after."""

    head: str = ""
    entries: dict[str, str] = field(default_factory=dict)  # With the comments above each.
    tail: str = ""
    column: int | None = None  # Of the keys, unless it has none or is in braces.
    separators: dict[str, str] | None = None  # In braces, the comma and spaces before each entry but the first.


def merge_yaml(base: str, ours: str, theirs: str) -> str:
    """Merge two edits of one file, or raise Conflict. The result has the line endings of `ours`."""
    old, our, their = map(_value_of, (base, ours, theirs))
    if not (isinstance(our, dict) and isinstance(their, dict)):
        return merge_lines(base, ours, theirs)  # It is no world file, as the check of the result will say.
    expected = merge_values(old, our, their)
    merged = _merge_maps(*(_cut_block("", _normalised(text), is_file=True) for text in (base, ours, theirs)))
    if ours.count("\r\n") * 2 > ours.count("\n"):
        merged = merged.replace("\n", "\r\n")
    if _value_of(merged) != expected:
        raise Conflict
    return BOM * ours.startswith(BOM) + merged


def _value_of(text: str) -> object:
    """The file's value, or None if it has errors."""
    try:
        value, duplicates = YamlSource("", text.encode(errors="surrogateescape")).parse()
    except WorldError:
        return None
    return None if duplicates else value


def _normalised(text: str) -> str:
    return "".join(line.rstrip("\r\n") + "\n" for line in split_lines(text.removeprefix(BOM)))


def _merge_maps(base: _Map, ours: _Map, theirs: _Map) -> str:
    columns = [side.column for side in (ours, theirs, base) if side.column is not None]
    for side in (base, theirs):
        if side.column is not None and (shift := columns[0] - side.column):
            side.entries = {key: _shifted(text, shift) for key, text in side.entries.items()}
    pieces: list[str] = []
    for key in _merged_order(base, ours, theirs):
        text = _merge_entry(base.entries.get(key), ours.entries.get(key), theirs.entries.get(key))
        if text is not None and ours.separators is not None:
            separator = ours.separators.get(key) or (theirs.separators or {}).get(key, ", ")
            pieces.append(separator + text if pieces else text)
        elif text is not None:
            pieces.append(text)
    head, tail = merge_lines(base.head, ours.head, theirs.head), merge_lines(base.tail, ours.tail, theirs.tail)
    return head + "".join(pieces) + tail


def _merged_order(base: _Map, ours: _Map, theirs: _Map) -> list[str]:
    """The keys of both sides. They are in our order unless theirs is new, and an added key follows its neighbour."""
    is_reordered = [key for key in theirs.entries if key in base.entries] != [
        key for key in base.entries if key in theirs.entries
    ]
    first, second = (theirs, ours) if is_reordered else (ours, theirs)
    following: dict[str | None, list[str]] = {}
    for side, other in ((first, second), (second, first)):
        shared: str | None = None
        for key in side.entries:
            if key in other.entries:
                shared = key
            else:
                following.setdefault(shared, []).append(key)
    order = following.get(None, [])
    for key in first.entries:
        if key in second.entries:
            order += [key, *following.get(key, ())]
    return order


def _merge_entry(base: str | None, ours: str | None, theirs: str | None) -> str | None:
    """Merge the text of one key and its value. None stands for a key that is absent."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    cuts = {text: _cut_entry(text) for text in (base, ours, theirs) if text is not None}
    maps = {text: cut for text, cut in cuts.items() if cut}
    if len(maps) == len(cuts) and len({cut.separators is None for cut in maps.values()}) == 1:
        like = maps[base or theirs or ""]
        empty = _Map(like.head, tail=like.tail, separators=like.separators)
        return _merge_maps(*(empty if text is None else maps[text] for text in (base, ours, theirs)))
    if ours is None or theirs is None:
        raise Conflict
    return merge_lines(base or "", ours, theirs)


def _cut_entry(text: str) -> _Map | None:
    """Cut up an entry's value, or return None if that is not a map."""
    lines = split_lines(text)
    above = len(list(takewhile(_is_remark, lines)))
    key = _KEY.match(lines[above]) if above < len(lines) else None
    if key is None:
        return None
    if not _OPENS_BLOCK.fullmatch(lines[above], key.end()):
        return _cut_braces(text)
    block = _cut_block("".join(lines[: above + 1]), "".join(lines[above + 1 :]))
    return block if all(map(_is_remark, split_lines(block.head)[above + 1 :])) else None


def _cut_block(head: str, body: str, *, is_file: bool = False) -> _Map:
    cut, key, remarks = _Map(head), None, ""
    for line in split_lines(body):
        column = len(line) - len(line.lstrip(" "))
        # A line that is indented further belongs to the value, even if it starts with a #.
        if not line.strip() or (_is_remark(line) and (cut.column is None or column <= cut.column)):
            remarks += line
            continue
        is_outermost = cut.column == column or (cut.column is None and (is_file or cut.head == head))
        if is_outermost and (match := _KEY.match(line)):
            if key is None and is_file:  # The comments at the top are the file's own.
                cut.head, remarks = cut.head + remarks, ""
            key, cut.column = match[1] or match[2] or match[3] or "", column
        if key is None:
            cut.head += remarks + line
        else:
            cut.entries[key] = cut.entries.get(key, "") + remarks + line
        remarks = ""
    cut.tail = remarks
    return cut


def _cut_braces(text: str) -> _Map | None:
    try:
        entry = yaml.compose(text, yaml.BaseLoader)
    except yaml.YAMLError:
        return None
    value = entry.value[0][1] if isinstance(entry, yaml.MappingNode) else None
    if not isinstance(value, yaml.MappingNode):
        return None
    end = value.value[0][0].start_mark.index if value.value else value.end_mark.index - 1
    head, entries, separators = text[:end], dict[str, str](), dict[str, str]()
    for key, inner in value.value:
        if entries:
            separators[key.value] = text[end : key.start_mark.index]
        end = inner.end_mark.index
        entries[key.value] = text[key.start_mark.index : end]
    return _Map(head, entries, text[end:], separators=separators)


def _is_remark(line: str) -> bool:
    """Whether a line is blank or a comment."""
    return line.strip()[:1] in ("", "#")


def _shifted(text: str, columns: int) -> str:
    if columns > 0:
        return re.sub(r"(?m)^(?=.*\S)", " " * columns, text)
    return re.sub(rf"(?m)^ {{0,{-columns}}}", "", text)
