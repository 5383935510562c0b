"""Parses the rooms, mobiles, objects and scripts of CircleMUD 3 and tbaMUD.

tbaMUD writes four numbers for each set of flags.
"""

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
from mud.building.importers.readers.scanner import FormatError, Scanner, circle_flags, number

DIRECTIONS = dict(enumerate((*constants.DIRECTIONS, "northwest", "northeast", "southeast", "southwest")))
NOTHING = (-1, 65535)

_ROOM_TRAITS = {**constants.ROOM_TRAITS, 1: "deadly", 4: "safe", 10: "staff_only"}
_SECTORS = {constants.INSIDE: "indoors", constants.DEEP_WATER: "impassable", 8: "impassable", 9: "impassable"}
_MOBILE_TRAITS = {
    **constants.MOBILE_TRAITS,
    0: "special",
    8: "hates_evil",
    9: "hates_good",
    10: "aggressive",  # Towards the neutral, which every character here is.
    11: "vengeful",
    12: "helper",
    18: "unfightable",
}
_OBJECT_KINDS = {**constants.OBJECT_KINDS, 16: "note", 23: "fountain"}
_APPLIES = {**constants.APPLIES, 6: "charisma"}
_IDLE, _SPEECH, _GREETING = 0b10, 0b1000, 0b1100_0000

_EXIT = re.compile(r"D[ \t]*([0-9]{1,3}).*")
_ATTACHED = re.compile(r"T[ \t]+([0-9]{1,9})\b.*")
# The server looks only at a line's first letter. A word is more likely to be a local addition.
_EXTRA, _APPLY, _STOP = (re.compile(rf"{letter}(?![A-Za-z]).*") for letter in "EAS")


def read_room(scanner: Scanner, vnum: int) -> DikuRoom:
    where, name, description = scanner.where, scanner.string(), scanner.string()
    fields = scanner.fields(3)
    is_wide = len(fields) >= 6
    traits = traits_in(circle_flags(fields[1]), _ROOM_TRAITS)
    sector = _SECTORS.get(number(fields[5 if is_wide else 2]), "")
    room = DikuRoom(where, vnum, name, description, traits | {sector}, {}, [])
    while not scanner.take(_STOP):
        if scanner.at_heading():
            raise FormatError("the room has no S to end it")
        if heading := scanner.take(_EXIT):
            # tbaMUD's editor writes 0 for an exit that leads nowhere.
            way = _read_exit(scanner, (*NOTHING, 0) if is_wide else NOTHING)
            room.exits[DIRECTIONS.get(int(heading[1]), f"way {heading[1]}")] = way
        elif scanner.take(_EXTRA):
            room.extras.append((scanner.string(), scanner.string()))
        elif not scanner.take(_ATTACHED):
            scanner.skip_unknown_line()
    while scanner.take(_ATTACHED):
        pass
    return room


def _read_exit(scanner: Scanner, nowhere: tuple[int, ...]) -> DikuExit:
    description, keywords = scanner.string(), scanner.string()
    door, key, to = map(number, scanner.fields(3)[:3])
    return DikuExit(scanner.where, None if to in nowhere else to, description, keywords, door > 0, key)


def read_mobile(scanner: Scanner, vnum: int) -> tuple[DikuMobile, list[int]]:
    """The mobile, and the vnums of its scripts."""
    where = scanner.where
    keywords, name, presence, description = (scanner.string() for _ in range(4))
    fields = scanner.fields(4)
    traits = traits_in(circle_flags(fields[0]), _MOBILE_TRAITS)
    alignment = number(fields[8 if len(fields) >= 10 else 2])
    level = number(scanner.fields(5)[0])
    coins = number(scanner.fields(2)[0])
    sex = constants.SEXES.get(scanner.fields(3)[2], "")
    scripts = []
    while not scanner.at_heading():
        if attached := scanner.take(_ATTACHED):
            scripts.append(int(attached[1]))
        elif ":" in scanner.peek():
            scanner.line()
            scanner.report.leave_out("mobiles' attack words, abilities and saving throws")
        elif not scanner.take(_EXTRA):
            scanner.skip_unknown_line()
    return DikuMobile(where, vnum, keywords, name, presence, description, traits, alignment, level, coins, sex), scripts


def read_object(scanner: Scanner, vnum: int) -> DikuObject:
    where = scanner.where
    keywords, name, presence, action = (scanner.string() for _ in range(4))
    fields = scanner.fields(3)
    kind = _OBJECT_KINDS.get(number(fields[0]), "other")
    wear = circle_flags(fields[5 if len(fields) >= 9 else 2])
    if circle_flags(fields[1]):
        scanner.report.leave_out("objects' flags, such as glowing, cursed or barred to a class")
    written = scanner.fields(4)[:4]
    values = tuple(map(number, written))
    cost = number(scanner.fields(2)[1])
    extras: list[ExtraDescription] = []
    applies = []
    while not scanner.at_heading():
        if scanner.take(_EXTRA):
            extras.append((scanner.string(), scanner.string()))
        elif scanner.take(_APPLY):
            place, amount = map(number, scanner.fields(2)[:2])
            applies.append((_APPLIES.get(place, "other"), amount))
        elif not scanner.take(_ATTACHED):
            scanner.skip_unknown_line()
    if kind != "note" and action.strip():
        scanner.report.leave_out("objects' messages on being used")
    writing = action if kind == "note" else ""
    spells = constants.spells_in(written) if kind == "potion" else ()
    return DikuObject(where, vnum, keywords, name, presence, writing, kind, wear, values, spells, cost, extras, applies)


def read_script(scanner: Scanner, vnum: int) -> tuple[int, DikuScript]:
    scanner.string()
    events = circle_flags(scanner.fields(2)[1])
    cue, body = scanner.string(), scanner.string()
    if events & _GREETING:
        return vnum, DikuScript("greeting", cue, body)
    return vnum, DikuScript("speech" if events & _SPEECH else "idle" if events & _IDLE else "other", cue, body)
