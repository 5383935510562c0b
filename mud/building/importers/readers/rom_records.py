"""Parses the rooms, mobiles and objects of Merc, ROM and their offshoots, telling them apart by their layout."""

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
from mud.building.importers.readers.scanner import FormatError, Scanner, is_number, rom_flags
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

_DICE = re.compile(r"[-+]?[0-9]++(?:\s*[dD]\s*[-+]?[0-9]++(?:\s*\+\s*[-+]?[0-9]++|[ \t]*-[ \t]*-?[0-9]++(?![dD]))?)?")
_REST_OF_DICE = re.compile(r"(?<=[0-9])d[0-9]+(?:[-+][0-9]+)?")
_RACE = re.compile(r"[^\n~]*\s*~")
_SIMPLE = re.compile(r"S(?=[0-9])")
_EXIT = re.compile(r"D\s*([0-9]{1,3})(?![0-9])")
# The server reads one letter, whatever follows it. A whole word is more likely to be a local addition.
_EXTRA = re.compile(r"E(?!\S)|E(?=[^\n~]*~)")
_APPLY, _STOP, _PROGRAM = (re.compile(rf"{letter}(?![A-Za-z])") for letter in "ASM")
_FLAG = re.compile(r"F(?!\S)|F(?=[AIRV]\s|(?:act|aff|off|imm|res|vul|for|par)\s)")
_RECOVERY = re.compile(r"[HM]\s*-?[0-9]+")
# ACK!MUD has no area number in a room, no dice in a mobile, and no fourth text or cost in an object.
_ACK_ROOM = re.compile(r"[0-9|]+[ \t]+[0-9]+[ \t]*\n\s*[DES]")
_ACK_MOBILE = re.compile(r"[0-9]+[ \t]+[0-9][ \t]*\n(?:[ \t]*-?[0-9]++){3}[ \t]*\n\s*[!#>]")
_ACK_OBJECT = re.compile(r"(?:[ \t]*-?[0-9|]++){4}[ \t]*\n(?:[ \t]*-?[0-9]++){4}")
_ACK_SKILLS = re.compile(r"!.*")
_LEVEL = re.compile(r"L\s+[0-9]+")
_OWNER = re.compile(r"[CO](?!\S)[^~]{0,80}~")
_INLINE_PROGRAM = re.compile(r">\s*(\w+)")
_END_OF_PROGRAMS = re.compile(r"\|")


def _flags(scanner: Scanner) -> int:
    return rom_flags(scanner.value())


def _skip_dice(scanner: Scanner, count: int) -> None:
    for _ in range(count):
        if not scanner.take(_DICE):
            raise FormatError(f"expected dice such as 2d6+10, not {scanner.word()[:40]!r}")


def read_room(scanner: Scanner, vnum: int) -> DikuRoom:
    where, name, description = scanner.where, scanner.string(), scanner.string()
    if not scanner.is_at(_ACK_ROOM):
        scanner.value()
    traits = traits_in(_flags(scanner), _ROOM_TRAITS) | {_SECTORS.get(scanner.number(), "")}
    room = DikuRoom(where, vnum, name, description, traits, {}, [])
    while not scanner.take(_STOP):
        if scanner.at_heading():
            raise FormatError("the room has no S to end it")
        if heading := scanner.take(_EXIT):
            seen, keywords = scanner.string(), scanner.string()
            door, key, to = _flags(scanner), scanner.number(), scanner.number()
            way = DikuExit(scanner.where, to if to > 0 else None, seen, keywords, door > 0, key)
            room.exits[DIRECTIONS.get(int(heading[1]), f"way {heading[1]}")] = way
        elif scanner.take(_EXTRA):
            room.extras.append((scanner.string(), scanner.string()))
        elif scanner.take(_RECOVERY) or scanner.take(_OWNER):
            scanner.report.leave_out("rooms' healing rates, clans and owners")
        else:
            scanner.skip_unknown_line()
    return room


def read_mobile(scanner: Scanner, vnum: int) -> tuple[DikuMobile, list[DikuScript | tuple[int, DikuScript]]]:
    """Return the mobile and its MOBprograms. A program stored elsewhere is returned as its vnum and an empty script."""
    where = scanner.where
    keywords, name, presence, description = (scanner.string() for _ in range(4))
    is_rom = scanner.is_at(_RACE)
    race = one_line(scanner.string()).lower() if is_rom else ""
    has_shields = is_rom and len(scanner.peek().split()) == 5  # ROT adds a set of flags.
    traits = traits_in(_flags(scanner), _ROM_TRAITS if is_rom else _MERC_TRAITS)
    scanner.values(2 if has_shields else 1)
    alignment, _group = scanner.number(), scanner.take(_SIMPLE) or scanner.value()
    is_ack = not is_rom and scanner.is_at(_ACK_MOBILE)
    level, hitroll_or_sex = scanner.number(), scanner.number()
    if is_rom:
        _skip_dice(scanner, 3)
        scanner.values(6)  # Its attack's name, four armour classes and its ways of fighting.
        if _flags(scanner) & _IMMUNE_TO_WEAPONS:
            traits |= {"unfightable"}
        sex = scanner.values(5)[-1].lower()
        coins = scanner.number()
        scanner.take(_REST_OF_DICE)
        scanner.values(4)  # Form, parts, size and material.
    elif is_ack:
        coins, sex = 0, str(hitroll_or_sex)
        scanner.values(3)
        scanner.take(_ACK_SKILLS)
    else:
        scanner.number()
        _skip_dice(scanner, 2)
        coins, sex = scanner.number(), scanner.values(4)[-1]
    sex = constants.SEXES.get(sex, sex)
    mobile = DikuMobile(where, vnum, keywords, name, presence, description, traits, alignment, level, coins, sex, race)
    return mobile, _read_programs(scanner)


def _read_programs(scanner: Scanner) -> list[DikuScript | tuple[int, DikuScript]]:
    programs: list[DikuScript | tuple[int, DikuScript]] = []
    while not scanner.at_heading():
        if scanner.take(_FLAG):
            scanner.values(2)
        elif scanner.take(_PROGRAM):
            event, vnum = scanner.word(), scanner.number()
            programs.append((vnum, _program(event, scanner.string(), "")))
        elif inline := scanner.take(_INLINE_PROGRAM):
            cue = scanner.string().strip()
            programs.append(_program(inline[1], cue, "" if inline[1] == "in_file_prog" else scanner.string()))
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
    keywords, name, presence = (scanner.string() for _ in range(3))
    if not (is_ack := scanner.is_at(_ACK_OBJECT)):
        scanner.string()
    written_kind = scanner.value().lower()
    kind = _OBJECT_KINDS.get(int(written_kind), "other") if is_number(written_kind) else written_kind
    if kind.endswith("_corpse"):
        kind = "container"
    if _flags(scanner):
        scanner.report.leave_out("objects' flags, such as glowing, cursed or barred to a class")
    wear = _flags(scanner)
    if is_ack:
        _apply, *written, _weight = scanner.values(6)
        is_rom = False
    elif "~" in scanner.peek():  # Envy, a child of Merc, writes the values as text.
        written, is_rom = [one_line(scanner.string()) for _ in range(4)], False
    else:
        is_rom = not is_number(written_kind) or len(scanner.peek().split()) == 5
        written = scanner.values(5 if is_rom else 4)
    cost = 0 if is_ack else _read_cost(scanner, is_rom)
    values = [_value(word) for word in written[:4]]
    if kind == "money" and is_rom:
        values[0] = max(0, values[0]) + max(0, values[1]) * _SILVER_IN_GOLD
    spells = constants.spells_in(written) if kind in ("potion", "pill") else ()
    extras: list[ExtraDescription] = []
    applies = []
    while not scanner.at_heading():
        if scanner.take(_EXTRA):
            extras.append((scanner.string(), scanner.string()))
        elif scanner.take(_APPLY):
            applies.append((constants.APPLIES.get(scanner.number(), "other"), scanner.number()))
        elif scanner.take(_FLAG):
            scanner.values(4)
            applies.append(("other", 1))
        elif not (is_ack and scanner.take(_LEVEL)):
            scanner.skip_unknown_line()
    return DikuObject(
        where, vnum, keywords, name, presence, "", kind, wear, tuple(values), spells, cost, extras, applies
    )


def _read_cost(scanner: Scanner, is_rom: bool) -> int:
    """Read ROM's level, weight, cost and condition, or Merc's weight, cost and rent."""
    scanner.values(2 if is_rom else 1)
    cost = scanner.number()
    scanner.value()
    return cost


def _value(word: str) -> int:
    """Parse one of an object's values. Names of spells, liquids and weapons are never used as numbers, and give 0."""
    try:
        return rom_flags(word)
    except FormatError:
        return 0
