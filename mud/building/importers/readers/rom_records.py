"""Parses the rooms, mobiles and objects of ROM and Merc, telling the two formats apart by each record's layout."""

import re

from mud.building.importers.diku import (
    DikuExit,
    DikuMobile,
    DikuObject,
    DikuRoom,
    DikuScript,
    ExtraDescription,
    traits_in,
)
from mud.building.importers.readers import constants
from mud.building.importers.readers.scanner import ROM_LETTERS, FormatError, Scanner, flags, is_number, number
from mud.building.importers.text import one_line

DIRECTIONS = dict(enumerate((*constants.DIRECTIONS, "northeast", "northwest", "southeast", "southwest")))

_ROOM_TRAITS = {**constants.ROOM_TRAITS, 10: "safe", 12: "pet_shop", 14: "staff_only", 15: "staff_only"}
_SECTORS = {constants.INSIDE: "indoors", constants.DEEP_WATER: "impassable", 9: "impassable"}
_MERC_TRAITS = {**constants.MOBILE_TRAITS, 8: "pet", 9: "teacher", 10: "teacher"}
_ROM_TRAITS = {
    **_MERC_TRAITS,
    14: "undead",
    16: "cleric",
    17: "mage",
    18: "thief",
    19: "warrior",
    26: "healer",
    27: "teacher",
    29: "changer",
}
_IMMUNE_TO_WEAPONS = 0b1000
_OBJECT_KINDS = {**constants.OBJECT_KINDS, 23: "container", 24: "container", 25: "fountain", 26: "pill", 29: "portal"}
_SILVER_IN_GOLD = 100

_END = re.compile("~")
_DICE = re.compile(r"[-+]?[0-9]+\s*[dD]\s*[-+]?[0-9]+(?:[ \t]*[-+][ \t]*-?[0-9]+)?")
_EXIT = re.compile(r"D\s*([0-9]{1,3})\b")
_EXTRA, _APPLY, _STOP, _FLAG, _PROGRAM = (re.compile(rf"{letter}(?!\S)") for letter in "EASFM")
_RECOVERY = re.compile(r"[HM]\s+-?[0-9]+")
_OWNER = re.compile(r"[CO](?!\S)[^~]{0,80}~")
_INLINE_PROGRAM = re.compile(r">\s*(\w+)")
_END_OF_PROGRAMS = re.compile(r"\|")


def text(scanner: Scanner) -> str:
    return scanner.string(_END)


def _flags(scanner: Scanner) -> int:
    return flags(scanner.word(), ROM_LETTERS)


def _skip_dice(scanner: Scanner, count: int) -> None:
    for _ in range(count):
        if not scanner.take(_DICE):
            raise FormatError(f"expected dice such as 2d6+10, not {scanner.word()[:40]!r}")


def read_room(scanner: Scanner, vnum: int) -> DikuRoom:
    where, name, description = scanner.where, text(scanner), text(scanner)
    scanner.word()
    traits = traits_in(_flags(scanner), _ROOM_TRAITS) | {_SECTORS.get(scanner.number(), "")}
    room = DikuRoom(where, vnum, name, description, traits, {}, [])
    while not scanner.take(_STOP):
        if scanner.at_heading():
            raise FormatError("the room has no S to end it")
        if heading := scanner.take(_EXIT):
            seen, keywords = text(scanner), text(scanner)
            door, key, to = _flags(scanner), scanner.number(), scanner.number()
            way = DikuExit(scanner.where, to if to > 0 else None, seen, keywords, door > 0, key)
            room.exits[DIRECTIONS.get(int(heading[1]), f"way {heading[1]}")] = way
        elif scanner.take(_EXTRA):
            room.extras.append((text(scanner), text(scanner)))
        elif scanner.take(_RECOVERY) or scanner.take(_OWNER):
            scanner.report.leave_out("rooms' healing rates, clans and owners")
        else:
            scanner.skip_unknown_line()
    return room


def read_mobile(scanner: Scanner, vnum: int) -> tuple[DikuMobile, list[DikuScript | tuple[int, DikuScript]]]:
    """Return the mobile and its MOBprograms. A program stored elsewhere is returned as its vnum and an empty script."""
    where = scanner.where
    keywords, name, presence, description = (text(scanner) for _ in range(4))
    is_rom = "~" in scanner.peek()
    race = one_line(text(scanner)).lower() if is_rom else ""
    traits = traits_in(_flags(scanner), _ROM_TRAITS if is_rom else _MERC_TRAITS)
    _flags(scanner)
    alignment, _group, level, _hitroll = scanner.number(), scanner.word(), scanner.number(), scanner.number()
    if is_rom:
        _skip_dice(scanner, 3)
        scanner.words(6)  # Its attack's name, four armour classes and its ways of fighting.
        if _flags(scanner) & _IMMUNE_TO_WEAPONS:
            traits |= {"unfightable"}
        sex = scanner.words(5)[-1].lower()
        coins = scanner.number()
        scanner.words(4)  # Form, parts, size and material.
    else:
        scanner.number()
        _skip_dice(scanner, 2)
        coins, sex = scanner.number(), scanner.words(4)[-1]
    sex = constants.SEXES.get(sex, sex)
    mobile = DikuMobile(where, vnum, keywords, name, presence, description, traits, alignment, level, coins, sex, race)
    return mobile, _read_programs(scanner)


def _read_programs(scanner: Scanner) -> list[DikuScript | tuple[int, DikuScript]]:
    programs: list[DikuScript | tuple[int, DikuScript]] = []
    while not scanner.at_heading():
        if scanner.take(_FLAG):
            scanner.words(2)
        elif scanner.take(_PROGRAM):
            event, vnum = scanner.word(), scanner.number()
            programs.append((vnum, _program(event, text(scanner), "")))
        elif inline := scanner.take(_INLINE_PROGRAM):
            cue = text(scanner).strip()
            programs.append(_program(inline[1], cue, "" if inline[1] == "in_file_prog" else text(scanner)))
            scanner.report.leave_out("scripts")
        elif not scanner.take(_END_OF_PROGRAMS):
            scanner.skip_unknown_line()
    return programs


def _program(event: str, cue: str, body: str) -> DikuScript:
    event = event.lower().removesuffix("_prog")
    if event in ("greet", "all_greet", "grall"):
        return DikuScript("greeting", "", body)
    if event == "speech":
        return DikuScript("speech", cue.strip().removeprefix("p "), body)
    return DikuScript("idle" if event in ("rand", "random") else "other", "", body)


def read_object(scanner: Scanner, vnum: int) -> DikuObject:
    where = scanner.where
    keywords, name, presence, _material = (text(scanner) for _ in range(4))
    written_kind = scanner.word().lower()
    kind = _OBJECT_KINDS.get(int(written_kind), "other") if is_number(written_kind) else written_kind
    if kind.endswith("_corpse"):
        kind = "container"
    if _flags(scanner):
        scanner.report.leave_out("objects' flags, such as glowing, cursed or barred to a class")
    wear = _flags(scanner)
    if "~" in scanner.peek():  # Envy, a child of Merc, writes the values as text.
        written, is_rom = [one_line(text(scanner)) for _ in range(4)], False
    else:
        is_rom = not is_number(written_kind) or len(scanner.peek().split()) == 5
        written = scanner.words(5 if is_rom else 4)
    cost = number(scanner.words(4 if is_rom else 3)[-2])
    values = [_value(word) for word in written[:4]]
    if kind == "money" and is_rom:
        values[0] += values[1] * _SILVER_IN_GOLD
    spells = constants.spells_in(written) if kind in ("potion", "pill") else ()
    extras: list[ExtraDescription] = []
    applies = []
    while not scanner.at_heading():
        if scanner.take(_EXTRA):
            extras.append((text(scanner), text(scanner)))
        elif scanner.take(_APPLY):
            applies.append((constants.APPLIES.get(scanner.number(), "other"), scanner.number()))
        elif scanner.take(_FLAG):
            scanner.words(4)
            applies.append(("other", 1))
        else:
            scanner.skip_unknown_line()
    return DikuObject(
        where, vnum, keywords, name, presence, "", kind, wear, tuple(values), spells, cost, extras, applies
    )


def _value(word: str) -> int:
    """Parse one of an object's values. Names of spells, liquids and weapons are never used as numbers, and give 0."""
    try:
        return flags(word, ROM_LETTERS)
    except FormatError:
        return 0
