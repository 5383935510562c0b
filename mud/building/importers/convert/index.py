"""Indexes a source world's records by vnum."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from mud.building.importers.diku import DikuMobile, DikuObject, DikuRoom, DikuShop, DikuWorld, Zone
from mud.building.importers.report import ImportReport

_Record = TypeVar("_Record", DikuRoom, DikuMobile, DikuObject)


@dataclass(frozen=True)
class VnumIndex:
    """A source world with its records by vnum, and the report that conversion adds to."""

    source: DikuWorld
    report: ImportReport
    rooms: dict[int, DikuRoom]
    mobiles: dict[int, DikuMobile]
    objects: dict[int, DikuObject]
    shops: dict[int, list[DikuShop]]  # By keeper.
    zone_of_room: dict[int, Zone]


def index_world(source: DikuWorld, report: ImportReport) -> VnumIndex:
    """Index a world, warning of duplicate vnums and of shops with no keeper."""
    rooms = _by_vnum(source, lambda zone: zone.rooms, report)
    mobiles = _by_vnum(source, lambda zone: zone.mobiles, report)
    objects = _by_vnum(source, lambda zone: zone.objects, report)
    shops: dict[int, list[DikuShop]] = {}
    for shop in source.shops:
        if shop.keeper in mobiles:
            shops.setdefault(shop.keeper, []).append(shop)
        else:
            report.warn("shops with no keeper, skipped", shop.where, f"there is no mobile {shop.keeper}")
    zone_of_room = {room.vnum: zone for zone in source.zones for room in zone.rooms}
    return VnumIndex(source, report, rooms, mobiles, objects, shops, zone_of_room)


def _by_vnum(
    source: DikuWorld, records_of: Callable[[Zone], list[_Record]], report: ImportReport
) -> dict[int, _Record]:
    """Index one kind of record, and remove those with a duplicate vnum from their zones."""
    found: dict[int, _Record] = {}
    for records in map(records_of, source.zones):
        for record in records:
            if (first := found.setdefault(record.vnum, record)) is not record:
                report.warn("vnums used twice, the first kept", record.where, f"{record.vnum} is also at {first.where}")
        records[:] = [record for record in records if found[record.vnum] is record]
    return found
