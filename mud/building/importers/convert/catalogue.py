"""Everything that a world defines, by vnum."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from mud.building.importers.diku import Mobile, Object, Room, Shop, Source, Zone
from mud.building.importers.report import Report

Record = TypeVar("Record", Room, Mobile, Object)


@dataclass(frozen=True)
class Catalogue:
    source: Source
    report: Report
    rooms: dict[int, Room]
    mobiles: dict[int, Mobile]
    objects: dict[int, Object]
    shops: dict[int, list[Shop]]  # By keeper.
    zone_of_room: dict[int, Zone]


def catalogue_of(source: Source, report: Report) -> Catalogue:
    rooms = _by_vnum(source, lambda zone: zone.rooms, report)
    mobiles = _by_vnum(source, lambda zone: zone.mobiles, report)
    objects = _by_vnum(source, lambda zone: zone.objects, report)
    shops: dict[int, list[Shop]] = {}
    for shop in source.shops:
        if shop.keeper in mobiles:
            shops.setdefault(shop.keeper, []).append(shop)
        else:
            report.warn("shops with no keeper, skipped", shop.where, f"there is no mobile {shop.keeper}")
    zone_of_room = {room.vnum: zone for zone in source.zones for room in zone.rooms}
    return Catalogue(source, report, rooms, mobiles, objects, shops, zone_of_room)


def _by_vnum(source: Source, records_of: Callable[[Zone], list[Record]], report: Report) -> dict[int, Record]:
    """Also takes out of the zones each record whose vnum was taken."""
    found: dict[int, Record] = {}
    for records in map(records_of, source.zones):
        for record in records:
            if (first := found.setdefault(record.vnum, record)) is not record:
                report.warn("vnums used twice, the first kept", record.where, f"{record.vnum} is also at {first.where}")
        records[:] = [record for record in records if found[record.vnum] is record]
    return found
