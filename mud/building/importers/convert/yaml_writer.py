"""Writes YAML that is easy to read and edit: block text, short lists inline, and no default values."""

from collections.abc import Iterable
from typing import Any

import yaml

WIDTH = 110
_SHORT_TEXT = 70
_TRUE_BY_DEFAULT = ("buys", "enabled")


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    is_drawn = "\n" in text and max(map(len, text.split("\n"))) <= WIDTH
    style = "|" if is_drawn else ">" if len(text) > _SHORT_TEXT else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _list(dumper: _Dumper, entries: list[Any]) -> yaml.Node:
    return dumper.represent_sequence("tag:yaml.org,2002:seq", entries, _fits_a_line(entries))


def _map(dumper: _Dumper, entries: dict[str, Any]) -> yaml.Node:
    is_inline = _fits_a_line(entries.values()) and len(entries) <= 3 and not entries.keys() & {"name", "north"}
    return dumper.represent_mapping("tag:yaml.org,2002:map", entries.items(), is_inline)


def _fits_a_line(values: Iterable[Any]) -> bool:
    return all(
        isinstance(value, int) or (isinstance(value, str) and value.isprintable() and " " not in value)
        for value in values
    )


_Dumper.add_representer(str, _text)
_Dumper.add_representer(list, _list)
_Dumper.add_representer(dict, _map)


def _without_defaults(value: Any) -> Any:
    if isinstance(value, dict):
        entries = ((key, _without_defaults(entry)) for key, entry in value.items())
        return {key: entry for key, entry in entries if entry or (entry is False and key in _TRUE_BY_DEFAULT)}
    return list(map(_without_defaults, value)) if isinstance(value, list) else value


def as_yaml(document: dict[str, Any], comments: Iterable[str] = ()) -> str:
    body = yaml.dump(_without_defaults(document), Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=WIDTH)
    return "".join(f"# {comment}\n" for comment in comments if comment) + body
