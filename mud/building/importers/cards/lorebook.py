"""Converts a SillyTavern World Info file, or a card's book, to `lore` entries.

Keys, secondary keys, `constant`, `disable`, order and the decorators for activation and keys carry over. A pattern that
only lists words becomes those words; no pattern is ever run. Probability, position, groups, recursion, timed effects,
character filters, scan depth and a book's own budget have no counterpart.
"""

import re
from collections.abc import Iterator
from typing import Any

from mud.building.importers.cards.fields import LONGEST_NAME, PLAYER, Fields, Macros, leave_out_named, one_line
from mud.building.importers.report import ImportReport, WorldImportError

MOST_ENTRIES = 20_000
MOST_KEYS = 200
LONGEST_TEXT = 20_000
LARGEST_ORDER = 1_000_000
DEFAULT_ORDER = 100

_SECONDARY_LOGIC = {1: "not_all", 2: "not_any", 3: "all"}  # By SillyTavern's numbers; 0 is "any".
_SLASHED = re.compile(r"/(.+)/[gimsuy]*")
_PLAIN_CHOICES = re.compile(r"[\w '’|-]+")
_DECORATOR = re.compile(r"^@@@?(\w+)[ \t]*(.*)\n?", re.MULTILINE)
# Only for an editor's own use, or meaningless without another key that is reported.
_BOOKKEEPING = frozenset(
    {"uid", "id", "addMemo", "displayIndex", "display_index", "depth", "useProbability", "groupWeight", "group_weight"}
    | {"vectorized", "matchWholeWords", "match_whole_words", "use_regex"}
)
# These ask for what happens here anyway, since one entry never calls up another.
_NO_RECURSION = ("excludeRecursion", "preventRecursion", "exclude_recursion", "prevent_recursion")

Entry = dict[str, Any]


def is_lorebook(document: object) -> bool:
    return isinstance(document, dict) and isinstance(document.get("entries"), dict | list)


def convert_book(book: dict[str, Any], macros: Macros, report: ImportReport) -> list[Entry]:
    """The book's entries, as they are written under `lore`."""
    fields = Fields(book, report)
    written = fields.raw("entries") or []
    if len(written) > MOST_ENTRIES:
        raise WorldImportError(f"the book has over {MOST_ENTRIES:,} entries")
    fields.leave_out_unread("the book's", ignored=("name", "originalData"))
    entries = written.values() if isinstance(written, dict) else written
    return [part for entry in entries for part in in_parts(_converted(entry, macros, report))]


def in_parts(entry: Entry) -> Iterator[Entry]:
    """An entry, as several if its text is too long for one, and as none if it has no text."""
    text, at = entry["text"], 0
    while at < len(text):
        end = at + LONGEST_TEXT
        if end < len(text):
            end = max(text.rfind("\n", end - 2000, end), text.rfind(". ", end - 2000, end)) + 1 or end
        if part := text[at:end].strip():
            yield entry | {"text": part}
        at = end


def _converted(written: object, macros: Macros, report: ImportReport) -> Entry:
    own = written if isinstance(written, dict) else {}
    extensions = own.get("extensions")
    # A card's book keeps SillyTavern's own settings under `extensions`.
    merged = (extensions if isinstance(extensions, dict) else {}) | {k: v for k, v in own.items() if v is not None}
    fields = Fields(merged, report)
    content = fields.text("content")
    text = macros.fill(_DECORATOR.sub("", content))
    if not text:
        report.leave_out("entries with no text")
        return {"text": ""}
    keys = _keys(fields, ("keys", "key"), macros, report)
    secondary = _keys(fields, ("secondary_keys", "keysecondary"), macros, report)
    if not fields.flag("selective", default=True):
        report.leave_out("secondary keys that were switched off", len(secondary))
        secondary = []
    logic = _SECONDARY_LOGIC.get(int(fields.number("selectiveLogic") or 0))
    entry: Entry = {
        "name": one_line(macros.fill(fields.text("name", "comment"))),
        "keys": keys,
        "secondary_keys": secondary if keys else [],
        "secondary_logic": logic if secondary and keys else None,
        "case_sensitive": fields.flag("case_sensitive", "caseSensitive"),
        "always": fields.flag("constant"),
        "enabled": fields.flag("enabled", default=True) & (not fields.flag("disable")),
        "order": _order(fields),
        "text": text,
    }
    _apply_decorators(entry, _DECORATOR.findall(content), report)
    if entry["enabled"] and not (keys or entry["always"]):
        report.warn(
            "entries with no keys, which are found by their meaning alone", entry["name"] or "entry", one_line(text, 60)
        )
    chance = fields.number("probability")
    if chance is not None and chance < 100 and fields.flag("useProbability", default=True):
        entry["enabled"] &= chance > 0
        report.leave_out("an entry's probability (it comes whenever it is touched)", chance > 0)
    if fields.raw("position") not in (None, 0, 1, "before_char", "after_char"):
        report.leave_out("an entry's position in the prompt")
    filters = fields.raw("characterFilter", "character_filter")
    if isinstance(filters, dict) and (filters.get("names") or filters.get("tags")):
        report.leave_out("an entry's character filter (known_to does the like)")
    fields.leave_out_unread("an entry's", ignored={*_BOOKKEEPING, *_NO_RECURSION, "extensions"})
    return entry


def _order(fields: Fields) -> int | str | None:
    order = fields.number("insertion_order", "order")
    priority = fields.number("priority")
    # Editors write a priority of 10 for every entry, whether or not the author uses them.
    if priority is not None and (order is None or priority not in (0, 10)):
        order = priority
    if order is None or order == DEFAULT_ORDER:
        return None
    return max(-LARGEST_ORDER, min(LARGEST_ORDER, round(order))) or "0"  # The writer omits a bare 0.


def _keys(fields: Fields, names: tuple[str, str], macros: Macros, report: ImportReport) -> list[str]:
    written = fields.texts(*names)
    if isinstance(fields.raw(*names), str):
        written = re.split("[,，]", written[0]) if written else []
    keys = []
    for key in map(macros.fill, written[:MOST_KEYS]):
        slashed = _SLASHED.fullmatch(key)
        if PLAYER in key:
            report.leave_out("keys with {{user}} in them")
        elif slashed or (fields.flag("use_regex") and re.search(r"[|\\\[*^$]", key)):
            choices = _choices_in(slashed[1] if slashed else key)
            report.leave_out("keys that are regular expressions", not choices)
            keys += choices
        else:
            keys.append(key)
    report.leave_out(f"keys of an entry beyond the first {MOST_KEYS}", max(0, len(written) - MOST_KEYS))
    return _usable(keys, report)


def _usable(keys: list[str], report: ImportReport) -> list[str]:
    report.leave_out(f"keys of over {LONGEST_NAME} characters", sum(len(key) > LONGEST_NAME for key in keys))
    return list(dict.fromkeys(filter(None, (one_line(key) for key in keys if len(key) <= LONGEST_NAME))))


def _choices_in(pattern: str) -> list[str]:
    """The words of a pattern such as `\\b(eels?|lamprey)\\b`. No pattern is ever run, since one can hang the server."""
    bare = re.sub(r"^\((?:\?:)?(.*)\)$", r"\1", pattern.replace("\\b", "")).replace("s?", "")
    return bare.split("|")[:MOST_KEYS] if _PLAIN_CHOICES.fullmatch(bare) else []


def _apply_decorators(entry: Entry, decorators: list[tuple[str, str]], report: ImportReport) -> None:
    """Follow those of V3's decorators that have a counterpart."""
    is_forced = any(name == "activate" for name, _value in decorators)
    for name, value in decorators:
        if name == "activate":
            entry["always"] = True
        elif name == "dont_activate":
            entry["enabled"] &= is_forced
        elif name in ("additional_keys", "exclude_keys") and entry["keys"] and not entry["secondary_keys"]:
            entry["secondary_keys"] = _usable(value.split(",")[:MOST_KEYS], report)
            entry["secondary_logic"] = "not_any" if name == "exclude_keys" else None
        else:
            leave_out_named(report, "the decorator", f"@@{name}")
