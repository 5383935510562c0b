"""Reads a CircleMUD or tbaMUD `lib/world` folder."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from mud.building.importers.diku import DikuShop, DikuWorld, Reset, Zone
from mud.building.importers.readers.circle_records import (
    DIRECTIONS,
    read_mobile,
    read_object,
    read_room,
    read_script,
)
from mud.building.importers.readers.constants import LOAD_RESETS
from mud.building.importers.readers.files import SourceFiles, entries_of
from mud.building.importers.readers.scanner import (
    FormatError,
    Scanner,
    circle_flags,
    is_number,
    leading_numbers,
    number,
)
from mud.building.importers.report import ImportReport, WorldImportError
from mud.building.importers.text import one_line, without_circle_colours

T = TypeVar("T")

# CircleMUD's text ends at the first tilde, whatever follows it on the line. tbaMUD's may have tildes within a line.
_CIRCLE_STRING_END = re.compile("~.*")
_TBA_STRING_END = re.compile(r"~(?:[ \t]*+|[.'\"`][ \t]*+|[ \t]++\* [^~\n]*+)$", re.MULTILINE)
_LINE_AFTER_TEXT = re.compile(r"~[ \t]*+\n(?=(.*))")
_SHOP_BANNER = re.compile(r"[^#$\n]*~.*")
_MARKUP = re.compile(r"[0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+")
_NEXT_QUEST = re.compile(r"^#[0-9]+[ \t]*$", re.MULTILINE)
_OLD_LIST_LENGTH = 5
_SHOP_MESSAGES = 7


def read_circle(folder: Path, encoding: str, report: ImportReport) -> DikuWorld:
    """Read a world's zones, rooms, mobiles, objects, shops and scripts."""
    root = _world_folder(folder)
    files = SourceFiles(root, encoding, report, without_circle_colours)

    def scanners(kind: str) -> Iterator[Scanner]:
        # Zones that are passed around have all their files in one folder.
        subfolder = entries_of(root).get(kind)
        for scanner in files.scanners(subfolder or root, "index" if subfolder else "", f".{kind}"):
            is_tba = kind == "trg" or _has_wide_flags(scanner.text)
            scanner.string_end = _TBA_STRING_END if is_tba else _CIRCLE_STRING_END
            yield scanner

    def every(kind: str, read: Callable[[Scanner, int], T]) -> list[T]:
        return [
            record
            for scanner in scanners(kind)
            for record in scanner.records(_unless_last(_either_way(read)))
            if record
        ]

    ranged = sorted(every("zon", _read_zone), key=lambda entry: entry[0]) or [(0, Zone("0", "World"))]
    source = DikuWorld("CircleMUD", [zone for _top, zone in ranged])
    tops = [top for top, _zone in ranged]

    def zone_of(vnum: int) -> Zone:
        return source.zones[min(bisect_left(tops, vnum), len(tops) - 1)]

    for room in every("wld", read_room):
        zone_of(room.vnum).rooms.append(room)
    for thing in every("obj", read_object):
        zone_of(thing.vnum).objects.append(thing)
    scripts = dict(every("trg", read_script))
    report.leave_out("scripts", len(scripts))
    for mobile, attached in every("mob", read_mobile):
        zone_of(mobile.vnum).mobiles.append(mobile)
        source.scripts[mobile.vnum] = [scripts[vnum] for vnum in attached if vnum in scripts]
    source.shops = [shop for scanner in scanners("shp") for shop in _read_shops(scanner)]
    for scanner in scanners("qst"):
        report.leave_out("quests", sum(scanner.records(lambda quest, _vnum: bool(quest.skip_to(_NEXT_QUEST)))))
    return source


def _world_folder(folder: Path) -> Path:
    for root in (folder, folder / "world", folder / "lib" / "world"):
        if any(name == "wld" or name.endswith(".wld") for name in entries_of(root)):
            return root
    raise WorldImportError(f"{folder} has no wld folder or .wld file; name a CircleMUD or tbaMUD lib/world folder")


def _has_wide_flags(text: str) -> bool:
    """Whether a file has tbaMUD's four numbers for a set of flags."""
    lines = (found[1].split() for found in _LINE_AFTER_TEXT.finditer(text))
    return any(len(words) >= 6 and sum(map(is_number, words)) >= 4 for words in lines)


def _either_way(read: Callable[[Scanner, int], T]) -> Callable[[Scanner, int], T]:
    """Wrap a record reader to try the other server's way of ending text too, since each loads the other's files."""

    def read_either_way(scanner: Scanner, vnum: int) -> T:
        start, usual = scanner.at, scanner.string_end
        for end in (usual, _CIRCLE_STRING_END if usual is _TBA_STRING_END else _TBA_STRING_END):
            with suppress(FormatError), scanner.on_trial(end):
                return read(scanner, vnum)
            scanner.at = start
        return read(scanner, vnum)  # Raises the error of the usual way.

    return read_either_way


def _unless_last(read: Callable[[Scanner, int], T]) -> Callable[[Scanner, int], T | None]:
    """Wrap a record reader to skip the end marker of older files, a vnum followed only by `$~`."""
    return lambda scanner, vnum: None if scanner.peek() in ("$", "$~") else read(scanner, vnum)


def _read_zone(scanner: Scanner, vnum: int) -> tuple[int, Zone]:
    """Return the zone's highest vnum, and the zone."""
    builders, name = "", scanner.string()
    if "~" in scanner.peek():
        builders, name = name, scanner.string()
    fields = scanner.fields(3)
    numbers = leading_numbers(" ".join(fields))
    if len(numbers) < 3:
        raise FormatError("expected the zone's top room, lifespan and reset mode")
    # CircleMUD 3.1 put the lowest vnum in front.
    top, minutes, mode = numbers[1:4] if len(numbers) > 3 else numbers
    zone = Zone(str(vnum), one_line(name), one_line(builders), max(1, minutes) if mode else None)
    # tbaMUD goes on with four sets of flags and two levels.
    zone.closed = len(fields) == 10 and is_number(fields[-1]) and bool(circle_flags(fields[4]) & 1)
    while not scanner.at_heading():
        if (line := scanner.line())[0] == "S":
            break
        zone.resets.append(_reset(scanner, line[0], leading_numbers(line[1:])))
    return top, zone


def _reset(scanner: Scanner, letter: str, numbers: list[int]) -> Reset:
    where, needs_previous = scanner.where, bool(numbers and numbers[0])
    if letter not in (*LOAD_RESETS, "D", "R"):
        scanner.report.leave_out("resets that attach a script, or are of a kind unknown")
        return Reset(where, "other", needs_previous=needs_previous)
    if len(numbers) < (least := 3 if letter in "GR" else 4):
        scanner.report.unreadable.append(f"{where}: the reset {letter} needs {least} numbers")
        return Reset(where, LOAD_RESETS.get(letter, "other"), subject=-1)
    first, second, third = (*numbers, 0)[1:4]
    if letter == "D":
        return Reset(where, "door", third, first, direction=DIRECTIONS.get(second, ""), needs_previous=needs_previous)
    if letter == "R":
        return Reset(where, "remove", second, first, needs_previous=needs_previous)
    return Reset(where, LOAD_RESETS[letter], first, third, limit=second, needs_previous=needs_previous)


def _read_shops(scanner: Scanner) -> Iterator[DikuShop]:
    banner = scanner.take(_SHOP_BANNER)
    is_old = not (banner and "v3" in banner[0])
    return filter(None, scanner.records(_unless_last(lambda shop, _vnum: _read_shop(shop, is_old=is_old))))


def _read_shop(scanner: Scanner, *, is_old: bool) -> DikuShop:
    def first_word() -> str:
        return scanner.fields(1)[0]

    def listed(old_length: int) -> list[str]:
        words = [first_word() for _ in range(old_length)] if is_old else iter(first_word, "-1")
        return [word for word in words if word != "-1"]

    where = scanner.where
    products = tuple(map(number, listed(_OLD_LIST_LENGTH)))
    if not (markup := _MARKUP.match(first_word())):
        raise FormatError("expected the shop's profit, such as 1.2")
    first_word()
    buys = any(kind != "0" for kind in listed(_OLD_LIST_LENGTH))
    scanner.skip_line()
    for _message in range(_SHOP_MESSAGES):
        scanner.string()
    scanner.report.leave_out("shopkeepers' stock replies", _SHOP_MESSAGES)
    first_word()
    fights = bool(circle_flags(first_word()) & 1)
    keeper = number(first_word())
    first_word()
    listed(1)
    opens, closes, reopens, recloses = (number(first_word()) for _ in range(4))
    hours = ((opens, closes), (reopens, recloses))
    return DikuShop(where, keeper, products, round(float(markup[0]) * 100), buys, hours, fights)
