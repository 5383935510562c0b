"""Reads a ROM or Merc `area` folder: files of sections, each under a heading such as #ROOMS."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from mud.building.importers.diku import DikuScript, DikuShop, DikuWorld, Reset, Zone
from mud.building.importers.readers.constants import LOAD_RESETS
from mud.building.importers.readers.files import SourceFiles, entries_of
from mud.building.importers.readers.rom_records import DIRECTIONS, read_mobile, read_object, read_room
from mud.building.importers.readers.scanner import FormatError, Scanner
from mud.building.importers.report import ImportReport, WorldImportError
from mud.building.importers.text import one_line, without_rom_colours

MINUTES_BETWEEN_RESETS = 15

_SECTION = re.compile(r"#\s*([A-Za-z]+|\$)")
_NEXT_SECTION = re.compile(r"^[ \t]*#(?:[A-Z]{4,}|\$|(?i:rooms|mobiles|objects|resets|shops|specials)\b)", re.MULTILINE)
_ACK_HEADER = re.compile(r"K .*~\s*[A-Z] ")
_LETTER = re.compile(r"\S")
_SPECIAL = re.compile(r"([A-Z])\s*([0-9]{1,9}+)\s*(\S+).*")
_END_OF_LIST = re.compile(r"(?:S(?![A-Za-z])|#0\b).*")
_END_OF_SHOPS = re.compile(r"#?0\b.*")  # ROM's manual has the # sign.
_LEVELS = re.compile(r"^[{\[][^}\]]*[}\]]\s*")
# ROM treats an object limit above 50 as a leftover from Diku, and uses 6 instead.
_GREATEST_LIMIT, _LIMIT_FOR_GREATER = 50, 6


@dataclass
class _RomState:
    """The world so far, and the MOBprograms to attach to mobiles once every file has been read."""

    source: DikuWorld
    programs: dict[int, str] = field(default_factory=dict)
    attached: list[tuple[int, int, DikuScript]] = field(default_factory=list)  # Mobile's vnum, program's vnum, trigger.


def read_rom(path: Path, encoding: str, report: ImportReport) -> DikuWorld:
    """Read an area folder, an area list or a single area file."""
    state = _RomState(DikuWorld("ROM or Merc"))
    for scanner in _scanners(path, encoding, report):
        _read_file(scanner, state)
    report.leave_out("scripts", len(state.programs))
    for mobile, program, script in state.attached:
        state.source.scripts[mobile].append(replace(script, body=state.programs.get(program, "")))
    return state.source


def _scanners(path: Path, encoding: str, report: ImportReport) -> Iterator[Scanner]:
    if path.is_file() and path.suffix.lower() != ".lst":
        return iter([SourceFiles(path.parent, encoding, report, without_rom_colours).scanner(path)])
    index = path.name.lower() if path.is_file() else "area.lst"
    for root in (path.parent,) if path.is_file() else (path, path / "area"):
        if any(name == index or name.endswith(".are") for name in entries_of(root)):
            return SourceFiles(root, encoding, report, without_rom_colours).scanners(root, index, ".are")
    raise WorldImportError(f"{path} has no area.lst or .are file; name a ROM or Merc area folder")


def _read_file(scanner: Scanner, state: _RomState) -> None:
    label = Path(scanner.name).stem
    zones = [Zone(label, label, minutes=MINUTES_BETWEEN_RESETS)]
    while scanner.peek():
        heading = scanner.take(_SECTION)
        if heading and heading[1] == "$":
            break
        try:
            if heading is None:
                raise FormatError(f"expected a section such as #ROOMS, not {scanner.line()[:40]!r}")
            if (section := heading[1].upper()) in ("AREA", "AREADATA"):
                name, authors = _read_header(scanner) if section == "AREA" else _read_keyed_header(scanner)
                zones.append(Zone(label, name or label, authors, MINUTES_BETWEEN_RESETS))
            else:
                _read_section(scanner, section, zones[-1], state)
        except FormatError as error:
            scanner.report.unreadable.append(f"{scanner.where}: {error}")
            scanner.skip_to(_NEXT_SECTION)
    state.source.zones += (zone for zone in zones if zone.rooms or zone.mobiles or zone.objects or zone.resets)


def _read_header(scanner: Scanner) -> tuple[str, str]:
    """The area's name and credits."""
    first = one_line(scanner.string())
    if scanner.at_heading():
        # Merc has the credits alone: "{ 5 35} Author  Name".
        author, _space, name = _LEVELS.sub("", first).partition(" ")
        return (name or author) if _LEVELS.match(first) else first, first
    if scanner.is_at(_ACK_HEADER):
        scanner.skip_to(_NEXT_SECTION)
        return first, ""
    name, authors = one_line(scanner.string()), one_line(scanner.string())
    scanner.skip_to(_NEXT_SECTION)
    return name, authors


def _read_keyed_header(scanner: Scanner) -> tuple[str, str]:
    """Read the name and credits from an #AREADATA header, which the online editor (OLC) writes."""
    entries = (line.strip().partition("~")[0].split(None, 1) for line in scanner.skip_to(_NEXT_SECTION).split("\n"))
    values = {entry[0]: one_line(without_rom_colours(entry[1])) for entry in entries if len(entry) == 2}
    return _LEVELS.sub("", values.get("Name", "")), values.get("Credits") or values.get("Builders", "")


def _read_section(scanner: Scanner, section: str, zone: Zone, state: _RomState) -> None:
    source = state.source
    if section == "ROOMS":
        zone.rooms += scanner.records(read_room, last=0)
    elif section in ("OBJECTS", "OBJOLD"):
        zone.objects += scanner.records(read_object, last=0)
    elif section in ("MOBILES", "MOBOLD"):
        for mobile, programs in scanner.records(read_mobile, last=0):
            zone.mobiles.append(mobile)
            source.scripts[mobile.vnum] = [program for program in programs if isinstance(program, DikuScript)]
            state.attached += ((mobile.vnum, *program) for program in programs if isinstance(program, tuple))
    elif section == "RESETS":
        zone.resets += _read_resets(scanner)
    elif section == "SHOPS":
        source.shops += _read_shops(scanner)
    elif section == "SPECIALS":
        while _goes_on(scanner, _END_OF_LIST):
            if not (special := scanner.take(_SPECIAL)):
                scanner.line()
                raise FormatError("expected M, a mobile and the name of its special procedure")
            if special[1] == "M":
                source.special_procedures[int(special[2])] = special[3].lower().removeprefix("spec_")
            else:
                scanner.report.leave_out("special procedures of rooms and objects")
    elif section == "MOBPROGS" and scanner.peek().startswith("#"):
        state.programs.update(scanner.records(lambda program, vnum: (vnum, program.string()), last=0))
    elif section == "MOBPROGS":
        while _goes_on(scanner, _END_OF_LIST):
            scanner.line()
            scanner.report.leave_out("scripts")
    elif section == "HELPS":
        while not scanner.at_heading() and not scanner.string().rstrip().endswith("$"):
            scanner.string()
            scanner.report.leave_out("help entries")
    else:
        scanner.skip_to(_NEXT_SECTION)
        scanner.report.leave_out(f"#{section[:40]} sections")


def _goes_on(scanner: Scanner, end: re.Pattern[str]) -> bool:
    """Whether a section of one-line entries has another. Its end mark is consumed."""
    if scanner.take(end):
        scanner.take(_END_OF_LIST)
        return False
    return not scanner.at_heading()


def _read_resets(scanner: Scanner) -> list[Reset]:
    resets = []
    has_object_limits = False
    while _goes_on(scanner, _END_OF_LIST) and (found := scanner.take(_LETTER)):
        letter, where = found[0], scanner.where
        least = 3 if letter == "G" else 4
        if not (numbers := scanner.numbers(least) if letter in (*LOAD_RESETS, "D") else []):
            scanner.skip_line()
        if letter not in (*LOAD_RESETS, "D"):
            scanner.report.leave_out("resets that shuffle a maze's exits, or are of a kind unknown")
        elif len(numbers) < least:
            scanner.report.unreadable.append(f"{where}: the reset {letter} needs {least} numbers")
            resets.append(Reset(where, LOAD_RESETS.get(letter, "other"), subject=-1))
        else:
            # The fifth number came with ROM, as did heeding the limits of objects.
            has_object_limits |= letter in "MP" and len(numbers) > 4
            resets.append(_reset(where, letter, *(*numbers, 0, 0)[1:5], has_object_limits=has_object_limits))
    return resets


def _reset(
    where: str, letter: str, vnum: int, limit: int, target: int, there: int, *, has_object_limits: bool
) -> Reset:
    if letter == "D":
        return Reset(where, "door", target, vnum, direction=DIRECTIONS.get(limit, ""))
    if letter == "M":
        return Reset(where, "mobile", vnum, target, limit if limit >= 0 else None, there if there > 0 else None)
    if letter == "O":
        return Reset(where, "object", vnum, target, most_there=1)
    most = (_LIMIT_FOR_GREATER if limit > _GREATEST_LIMIT else limit) if has_object_limits and limit > 0 else None
    if letter == "P":
        return Reset(where, "put", vnum, target, most, most_there=max(1, there), copies=max(1, there))
    return Reset(where, LOAD_RESETS[letter], vnum, limit=most)


def _read_shops(scanner: Scanner) -> Iterator[DikuShop]:
    while _goes_on(scanner, _END_OF_SHOPS):
        if len(numbers := scanner.numbers(10)) < 10:
            raise FormatError("a shop needs 10 numbers")
        keeper, *kinds, markup, _markdown, opens, closes = numbers[:10]
        yield DikuShop(scanner.where, keeper, (), markup, any(kinds), ((opens, closes),))
