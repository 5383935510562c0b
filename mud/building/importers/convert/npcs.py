"""Converts mobiles to NPCs, with their shops."""

from typing import Any

from mud.building.importers.convert import balance
from mud.building.importers.convert.dialogue import dialogue_fields
from mud.building.importers.convert.index import VnumIndex
from mud.building.importers.convert.resets import Population
from mud.building.importers.diku import DikuMobile, DikuShop, item_id, npc_id
from mud.building.importers.text import aliases_for, is_proper, keywords_in, noun, paragraphs

_PROTECTED = frozenset({"unfightable", "teacher", "healer", "changer", "pet"})
_MIDDLE_HOURS = {"dawn": 6, "day": 13, "dusk": 20, "night": 1}
_LEAST_MARKUP, _MOST_MARKUP = 100, 100_000


def convert_npc(
    world: VnumIndex, population: Population, mobile: DikuMobile, *, home: str, region: str | None
) -> dict[str, Any]:
    """An NPC's definition. `home` is the name of its zone, and `region` is where it may wander."""
    wares = population.wares.get(mobile.vnum, [])
    name = noun(mobile.name, next(iter(keywords_in(mobile.keywords)), "somebody"))
    shops, zone = world.shops.get(mobile.vnum, []), population.zones.get(npc_id(mobile.vnum))
    npc = {
        "name": name,
        "proper": is_proper(name),
        "aliases": aliases_for(name, mobile.keywords),
        "presence": paragraphs(mobile.presence),
        "description": paragraphs(mobile.description),
        **dialogue_fields(world, mobile, home, wares),
    }
    if not mobile.traits & _PROTECTED and all(shop.fights for shop in shops):
        npc |= balance.combat_fields(mobile.level)
        # An aggressive, wimpy mobile attacks only sleepers. A hostile keeper would never trade.
        npc["hostile"] = "aggressive" in mobile.traits and "wimpy" not in mobile.traits and not shops
        npc["coins"] = balance.coins(mobile.coins)
        npc["respawn"] = balance.duration(zone.minutes) if zone else None
    if shops:
        npc["greeting"] = npc["greeting"] or '"Looking to trade? Ask for my list."'
        npc["shop"] = _shop(shops, wares)
        world.report.leave_out("shops' choice of what to buy and what to pay", sum(shop.buys for shop in shops))
    if region and not mobile.traits & {"sentinel", "pet"}:
        npc["wanders"] = {"region": region}
    if "special" in mobile.traits or mobile.vnum in world.source.special_procedures:
        world.report.leave_out("mobiles' special procedures")
    return npc


def _shop(shops: list[DikuShop], wares: list[int]) -> dict[str, Any]:
    markup = balance.clamp(_LEAST_MARKUP, shops[0].markup, _MOST_MARKUP)
    shop: dict[str, Any] = {
        "sells": list(map(item_id, wares)),
        "buys": None if any(shop.buys for shop in shops) else False,
        "markup": markup if markup > _LEAST_MARKUP else None,
    }
    spans = [span for one in shops for span in one.hours]
    times = [time for time, hour in _MIDDLE_HOURS.items() if any(opens <= hour <= closes for opens, closes in spans)]
    if 0 < len(times) < len(_MIDDLE_HOURS):
        shop["when"] = [{"any": [{"time": time} for time in times]}]
        shop["otherwise"] = f"The shop is closed. Come back {'by day' if 'day' in times else f'at {times[0]}'}."
    return shop
