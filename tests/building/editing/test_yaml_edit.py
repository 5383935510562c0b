"""Seeded random edits to YAML in many styles: each gives the value that was meant, and keeps the rest as written."""

import random
import re

import pytest
import yaml

from mud.building.editing.yaml_edit import BOM, CannotEdit, value_of, with_value, without_key
from mud.content.loader import area_paths, starter_world_folder

PIECES = (
    *("null", "~", "no", "On", "007", "1e3", "0x1f", "1:30", "2024-01-02", ".inf", "<<", "=", "---", "...", "word"),
    *":#-?,[]{}&*!|>'\"%@`\\",
    *(": ", " #", " ", "  ", "雪", "é", "😀", "\xa0", "\u3000", "\u200d", "many plain words " * 5),
)
COMMENT = re.compile(r"# note \d+")


def some_text(dice):
    return "".join(dice.choices(PIECES, k=dice.randint(1, 6))).strip() or "word"


def some_value(dice, depth):
    kind = dice.random()
    if depth and kind < 0.5:
        return {f"key{dice.randrange(99)}": some_value(dice, depth - 1) for _each in range(dice.randint(1, 3))}
    return [some_text(dice) for _each in range(dice.randint(1, 3))] if kind > 0.85 else some_text(dice)


def some_document(dice):
    """A file in a random mix of styles, with numbered comments."""
    step, notes = dice.choice((2, 3, 4)), (f"# note {number}" for number in range(9999))

    def remark():
        return f"  {next(notes)}" if dice.random() < 0.3 else ""

    def lines(entries, margin):
        for key, value in entries.items():
            head, style = f"{' ' * margin}{key}:", dice.random()
            yield from dice.choice(([], [], [""], [" " * margin + next(notes)]))
            if isinstance(value, dict) and style < 0.6:
                yield head + remark()
                yield from lines(value, margin + step)
            elif isinstance(value, dict) and style < 0.8:
                yield head + " {"
                for index, (name, part) in enumerate(value.items(), 1):
                    comma = "," * (index < len(value) or dice.random() < 0.5)
                    yield f"{' ' * (margin + step)}{name}: {inline(part)}{comma}{remark()}"
                yield " " * (margin + 1) + "}"
            elif isinstance(value, list) and style < 0.5:
                yield head
                yield from (f"{' ' * margin}- {inline(part)}" for part in value)
            elif isinstance(value, str) and style < 0.3:
                yield f"{head} {dice.choice(('>-', '|-'))}{remark()}"
                yield " " * (margin + step) + value
            else:
                yield f"{head} {inline(value)}{remark()}"

    def inline(value):
        quotes = dice.choice((None, "'", '"'))
        dumped = yaml.safe_dump([value], default_flow_style=True, default_style=quotes, width=9999, allow_unicode=True)
        return dumped.strip()[1:-1]

    value = {f"section{number}": {"first": some_value(dice, 3), "last": some_value(dice, 2)} for number in range(2)}
    newline = dice.choice(("\n", "\r\n"))
    written = [*dice.choice(([], ["---"])), *lines(value, 0), *dice.choice(([], [""], [next(notes), ""]))]
    return dice.choice(("", BOM)) + newline.join(written), newline


def maps_in(value, keys=()):
    if isinstance(value, dict):
        yield keys, value
        for key, part in value.items():
            yield from maps_in(part, (*keys, key))


def in_order(value):
    return [(key, in_order(part)) for key, part in value.items()] if isinstance(value, dict) else value


@pytest.mark.parametrize("seed", range(10))
def test_random_edits_mean_what_was_asked_and_keep_comments_order_and_line_endings(seed):
    dice = random.Random(seed)
    for _document in range(25):
        text, newline = some_document(dice)
        meant = yaml.safe_load(text)
        for _edit in range(6):
            keys, entries = dice.choice(list(maps_in(meant)))
            key, before = dice.choice([*entries, f"new{dice.randrange(999)}", some_text(dice)[:40].strip()]), text
            old = entries.get(key)
            if is_removal := old is not None and len(entries) > 1 and dice.random() < 0.4:
                del entries[key]
                text = without_key(text, (*keys, key))
            elif isinstance(old, dict | list) or key == "<<":
                continue
            else:
                entries[key] = some_value(dice, 2) if old is None else some_text(dice)
                text = with_value(text, (*keys, key), entries[key])
            assert in_order(yaml.safe_load(text)) == in_order(meant), (before, text)
            assert value_of(text) == meant
            assert text.startswith(BOM) == before.startswith(BOM)
            assert set(re.findall(r"\r\n|\r|\n", text)) <= {newline} or newline not in before
            notes = COMMENT.findall(before)
            assert COMMENT.findall(text) == [note for note in notes if not is_removal or note in COMMENT.findall(text)]


def test_every_room_of_the_starter_world_takes_an_exit_and_gives_it_back_to_the_byte():
    rooms = 0
    for path in area_paths(starter_world_folder()):
        text = path.read_text()
        for id_, room in value_of(text).get("rooms", {}).items():
            keys = ("rooms", id_, "exits", "hatch") if room.get("exits") else ("rooms", id_, "hatch")
            assert without_key(with_value(text, keys, "loft"), keys) == text
            rooms += 1
    assert rooms > 30


def test_a_removal_keeps_the_comments_around_it():
    text = "a:\n  # Above.\n  b: 1  # Beside.\n  # Below.\n  c: 2\n"
    assert without_key(text, ("a", "b")) == "a:\n  # Above.\n  # Below.\n  c: 2\n"


@pytest.mark.parametrize("odd", ["\n", "\r", "\t", "\x00", "\x1b", "\x85", "\u2028", BOM])
def test_a_break_or_control_character_is_escaped(odd):
    edited = with_value("a: b\n", ("a",), f"c{odd}d: e")
    assert (yaml.safe_load(edited), len(edited.splitlines())) == ({"a": f"c{odd}d: e"}, 1)


def test_json_stays_json():
    edited = with_value('{"rooms": {"a": {"name": "A"}}}', ("rooms", "b"), {"name": "B"})
    assert edited == '{"rooms": {"a": {"name": "A"}, "b": {"name": "B"}}}'


def test_a_merged_map_is_overridden_and_its_source_is_not_touched():
    text = "a: &base {name: A}\nb:\n  <<: *base\n"
    assert with_value(text, ("b", "name"), "B") == text + "  name: B\n"
    with pytest.raises(CannotEdit):
        with_value(text, ("a", "name"), "C")
