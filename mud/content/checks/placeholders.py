"""Warnings about braces in an author's text that look meant to be filled in, and will not be."""

import re
from collections.abc import Iterator

from mud.content.checks.consistency import RULE_SECTIONS, Finding, has_slot, slots_under
from mud.content.field_types import ListOf, MapOf, Scalar, Shape, keys_of
from mud.content.placeholders import filled_in
from mud.content.problems import MOST_SUGGESTIONS, did_you_mean, quoted
from mud.content.values import PLAYER, Definition
from mud.content.verb_syntax import SLOTS
from mud.content.world import World
from mud.content.yaml_source import Trail

_BRACED = re.compile(r"[{｛]+ ?(\w[\w.-]*)(?: ?[}｝]+)?")
# Text that is matched against what players type, or names some state, and so is never filled in.
_PLAIN_KEYS = ("aliases", "plural", "title", "set", "unset", "set_state", "unset_state", "flag", "state", "say")


def find_slips(world: World) -> Iterator[Finding]:
    texts = [*_texts_in(world.settings, type(world.settings), ())]
    for section in (*(each for each in RULE_SECTIONS if each != "origins"), "doors"):
        for id_, definition in world.definitions(section).items():
            texts += _texts_in(definition, type(definition), (section, id_))
    known = [PLAYER, *world.settings.counters]
    count = 0
    for trail, text in texts:
        slots = slots_under(world, trail)
        names = [*known, *(slot for slot in SLOTS if has_slot(slots, slot))]
        for braced in _BRACED.finditer(text) if "commands" not in trail[2:3] else ():
            if count < MOST_SUGGESTIONS and (advice := _advice(braced[0], braced[1], names, _is_plain(trail))):
                count += 1
                yield trail, f"{quoted(braced[0])} is shown as it is written{advice}"


def _is_plain(trail: Trail) -> bool:
    key = next(step for step in reversed(trail) if isinstance(step, str))
    is_a_noun = trail[0] in ("items", "npcs", "doors", "counters", "origins") and trail[2:] == ("name",)
    return is_a_noun or (key in _PLAIN_KEYS and not {"end", "details", "topics"} & set(trail[-2:-1]))


def _advice(written: str, name: str, known: list[str], is_plain: bool) -> str:
    if not filled_in(written, lambda each: "" if each in known else None):
        return "; nothing is filled in here" if is_plain else ""
    is_closed = written.endswith(("}", "｝"))
    if name.casefold() in SLOTS and name.casefold() not in known and is_closed:
        return "; only a verb with that slot, or a trigger on one, fills it in"
    near = did_you_mean(f"{{{name}}}", [f"{{{each}}}" for each in known])
    if not is_closed:
        return near if name.casefold() in known else ""
    is_a_word = name[0].isalpha() and (len(name) > 2 or not name.isascii())
    return (near or "; only {player} and the counters of world.yaml are filled in") if is_a_word else ""


def _texts_in(value: object, shape: Shape, trail: Trail) -> Iterator[tuple[Trail, str]]:
    """The text with a brace in it, at any depth."""
    if isinstance(value, Definition):
        fields, shapes = type(value).model_fields, keys_of(type(value))
        for name in value.model_fields_set & fields.keys():
            part, key = getattr(value, name), fields[name].alias or name
            if not isinstance(part, str) or "{" in part or "｛" in part:
                yield from _texts_in(part, shapes[key], (*trail, key))
    elif isinstance(shape, ListOf | MapOf) and isinstance(value, dict | tuple):
        for step, entry in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts_in(entry, shape.entry, (*trail, step))
    elif isinstance(shape, Scalar) and shape.is_text and isinstance(value, str) and ("{" in value or "｛" in value):
        yield trail, value
