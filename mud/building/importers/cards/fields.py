"""Reads the fields of a card's JSON objects as real files write them, and turns their macros into world text.

`{{char}}` becomes the name, and `{{user}}` becomes `{player}`. `{{random}}`, `{{pick}}` and `{{roll}}` take their first
value, and other macros are removed.
"""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from mud.building.importers.report import ImportReport, WorldImportError

PLAYER = "{player}"
LONGEST_NAME = 120
LONGEST_FIELD = 500_000
MOST_MACROS = 5000  # In one field.
MOST_UNKNOWN_KINDS = 40
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;]*+[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LINE_BREAK = re.compile("\r\n?|[\u2028\u2029]")
_NAMES = re.compile(r"\{\{? ?(char|user) ?\}\}?|<(char|bot|user)>", re.IGNORECASE)  # Authors drop braces.
_MACRO = re.compile(r"\{\{ *(//|[#/?]?\w{0,40}+)((?:[^{}]|\{player\}){0,2000}+)\}\}")
_PICTURE = re.compile(r"!\[[^\[\]\n]{0,200}\]\([^()\s]{1,2000}\)|<img\b[^<>]{0,2000}>", re.IGNORECASE)
_DEEPEST_MACRO = 4


def plain(text: str) -> str:
    """Text without control characters, which could drive a terminal, and with Unix line breaks."""
    return _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text)).strip()


def one_line(text: str, most: int = LONGEST_NAME) -> str:
    return " ".join(plain(text[: 4 * most]).split())[:most].strip()


def leave_out_named(report: ImportReport, kind: str, name: str) -> None:
    """List something that the file itself names. A file can name any number of things, so the list is bounded."""
    what = f"{kind} {one_line(name, 40)}"
    is_listed = what in report.left_out or len(report.left_out) < MOST_UNKNOWN_KINDS
    report.leave_out(what if is_listed else "other things")


class Fields:
    """A JSON object. It notes which keys were read, so that the rest can be reported."""

    def __init__(self, written: object, report: ImportReport) -> None:
        self._written: dict[str, Any] = written if isinstance(written, dict) else {}
        self._report = report
        self._read: set[str] = set()

    def raw(self, *keys: str) -> Any:
        """The value of the first of these keys that has one."""
        self._read.update(keys)
        return next((self._written[key] for key in keys if self._written.get(key) not in (None, "", [])), None)

    def texts(self, *keys: str) -> list[str]:
        """A list of texts, or a single one, without those that are empty."""
        value = self.raw(*keys)
        values = value if isinstance(value, list) else [] if value is None else [value]
        texts = [str(each) for each in values if isinstance(each, str | int | float)]
        if len(texts) < len(values) - values.count(None):
            self._report.leave_out(f"{keys[0]} that is not text")
        return list(filter(None, map(plain, texts)))

    def text(self, *keys: str) -> str:
        return "\n".join(self.texts(*keys))

    def flag(self, *keys: str, default: bool = False) -> bool:
        value = self.raw(*keys)
        return default if value is None else str(value).strip().lower() in ("true", "1", "yes")

    def number(self, *keys: str) -> float | None:
        try:
            number = float(self.raw(*keys))
        except (TypeError, ValueError, OverflowError):
            return None
        return number if math.isfinite(number) else None

    def leave_out_unread(self, kind: str, ignored: Collection[str] = ()) -> None:
        """Report each key that has a value and was never read."""
        for key, value in self._written.items():
            if value and key not in self._read and key not in ignored:
                leave_out_named(self._report, kind, key)


@dataclass(frozen=True, slots=True)
class Macros:
    """Fills in a card's macros. `{{user}}` becomes `{player}`, which the game fills in for each reader."""

    character: str
    report: ImportReport

    def fill(self, text: str) -> str:
        if len(text) > LONGEST_FIELD:
            raise WorldImportError(f"one of its texts is over {LONGEST_FIELD:,} characters")
        if text.count("{{") + len(_NAMES.findall(text.replace("{{", ""))) > MOST_MACROS:
            raise WorldImportError(f"one of its texts has over {MOST_MACROS:,} macros")
        text = _NAMES.sub(
            lambda found: PLAYER if found[found.lastindex or 0].lower() == "user" else self.character, text
        )
        for _depth in range(_DEEPEST_MACRO):
            text, count = _MACRO.subn(self._value, text)
            if not count:
                break
        text, pictures = _PICTURE.subn("", text)
        self.report.leave_out("pictures inside the text", pictures)
        return text.strip()

    def _value(self, macro: re.Match[str]) -> str:
        name, argument = macro[1].lower(), macro[2].lstrip(": ")
        if name in ("random", "pick"):
            self.report.leave_out("the choice in {{random}} and {{pick}} (the first is always taken)")
            return re.split("::" if "::" in argument else r"(?<!\\),", argument)[0].replace("\\,", ",").strip()
        if name == "roll":
            self.report.leave_out("the roll in {{roll}} (it is always 1)")
            return "1"
        if name == "reverse":
            return PLAYER.join(part[::-1] for part in reversed(argument.split(PLAYER)))
        if name == "newline":
            return "\n"
        leave_out_named(self.report, "the macro", f"{{{{{name}}}}}")
        return ""
