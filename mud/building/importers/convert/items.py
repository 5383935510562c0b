"""Converts objects to items."""

from collections import Counter
from typing import Any

from mud.building.importers.convert import balance
from mud.building.importers.convert.index import VnumIndex
from mud.building.importers.convert.resets import Population
from mud.building.importers.diku import DikuObject, item_id, room_id
from mud.building.importers.text import (
    LONGEST_NAME,
    LONGEST_PROSE,
    aliases_for,
    is_proper,
    keywords_in,
    noun,
    paragraphs,
)

_TAKEABLE = 1
_CLOSED, _LOCKED = 0b100, 0b1000
_MOST_LIMIT = 1_000_000
# By bit. The bit between wrist and held is for weapons.
_SLOTS = dict(enumerate(["finger", "neck", "body", "head", "legs", "feet", "hands", "arms", "shield", "cloak"], 1))
_SLOTS |= {11: "waist", 12: "wrist", 14: "held", 16: "floating"}
_STATS = {
    "strength": "might",
    "hitroll": "might",
    "damroll": "might",
    "dexterity": "agility",
    "intelligence": "wits",
    "wisdom": "wits",
    "charisma": "charm",
}
_HEALING = {"heal": "10d8", "cure critical": "3d8+3", "cure serious": "2d8+2", "cure light": "1d8+1"}


def add_item(area: dict[str, Any], world: VnumIndex, population: Population, thing: DikuObject) -> None:
    """Add an item to an area, with the trigger that money needs or the interaction that a portal needs."""
    id_, sold = item_id(thing.vnum), thing.vnum in population.sold
    name = noun(thing.name, next(iter(keywords_in(thing.keywords)), "something"))
    # Builders leave what is only ever bought without the flag that lets it be picked up.
    fixed = not thing.wear & _TAKEABLE and not sold
    zone, limits = population.zones.get(id_), population.limits.get(id_, [None])
    reset = balance.duration(zone.minutes) if zone and not fixed else None
    limit = min(_MOST_LIMIT, max(filter(None, limits))) if reset and None not in limits else None
    descriptions = dict.fromkeys(filter(None, (paragraphs(text) for _keywords, text in _sorted_extras(thing))))
    area["items"][id_] = {
        "name": name,
        "proper": is_proper(name),
        "aliases": aliases_for(name, " ".join([thing.keywords, *(keywords for keywords, _text in thing.extras)])),
        "presence": paragraphs(thing.presence),
        "description": "\n".join(descriptions)[:LONGEST_PROSE],
        "text": paragraphs(thing.writing),
        "fixed": fixed,
        **_fields_for_kind(world, population, thing),
        **_equipment(world, thing),
        "value": max(int(sold), balance.coins(thing.cost)),
        "reset": reset,
        "limit": limit,
    }
    if thing.kind == "money" and thing.values[0] > 0:
        effects = [{"move": {"item": id_, "to": "nowhere"}}, {"coins": balance.coins(thing.values[0])}]
        area["triggers"][f"coins_{thing.vnum}"] = {"event": {"take": id_}, "do": effects}
    elif thing.kind == "portal" and thing.values[3] in world.rooms:
        area["interactions"][f"portal_{thing.vnum}"] = {
            "means": f"step into {name}",
            "commands": [f"enter {word}"[:LONGEST_NAME] for word in keywords_in(thing.keywords) or [name]],
            "when": [{"present": id_}],
            "do": [{"goto": room_id(thing.values[3])}],
        }
    elif thing.kind == "portal":
        world.report.leave_out("portals that lead to no set room")


def _sorted_extras(thing: DikuObject) -> list[tuple[str, str]]:
    """An object's extra descriptions, with those of the whole before those of a part, such as its runes."""
    own = set(keywords_in(thing.keywords))
    return sorted(thing.extras, key=lambda extra: own.isdisjoint(keywords_in(extra[0])))


def _fields_for_kind(world: VnumIndex, population: Population, thing: DikuObject) -> dict[str, Any]:
    """The fields that depend on the object's type: weapon, container, light, food or drink."""
    kind, values = thing.kind, thing.values
    if kind in ("scroll", "wand", "staff") or set(thing.spells) - _HEALING.keys():
        world.report.leave_out("the spells of scrolls, wands, staves and potions, other than healing")
    if kind in ("food", "drink", "fountain") and values[3]:
        world.report.leave_out("poison in food and drink")
    if kind == "weapon":
        return {"damage": balance.weapon_damage(values[1], values[2], population.levels.get(item_id(thing.vnum), 0))}
    if kind == "container":
        key = item_id(values[2]) if values[2] > 0 and values[2] in world.objects else None
        # One that is flagged as locked but not as closed stands open.
        state = "open" if not values[1] & _CLOSED else "locked" if values[1] & _LOCKED else "closed"
        if state == "locked" and not (key and population.has(values[2])):
            world.report.warn("locked containers with no key to be had", thing.where, item_id(thing.vnum))
        return {"container": {"state": state, "key": key}}
    heals = next((dice for spell, dice in _HEALING.items() if spell in thing.spells), None)
    return {
        "light": kind == "light" and values[2] != 0,
        "edible": kind in ("food", "pill"),
        "drinkable": kind in ("potion", "fountain") or (kind == "drink" and values[1] != 0),
        "heals": "1d4" if kind == "food" and not values[3] else heals,
    }


def _equipment(world: VnumIndex, thing: DikuObject) -> dict[str, Any]:
    """The slot, armour and stat bonuses of an object that can be worn or wielded."""
    slot = "" if thing.kind == "weapon" else next((name for bit, name in _SLOTS.items() if thing.wear >> bit & 1), "")
    # Merc works out an armour's worth for itself, so its files may give none.
    armor_class = (thing.values[0] or 1) if thing.kind == "armor" else 0
    points: Counter[str] = Counter()
    for place, amount in thing.applies:
        if place == "armor":
            armor_class -= amount
        elif place in _STATS:
            points[_STATS[place]] += amount
        elif amount:
            world.report.leave_out("objects' effects on health, mana, saving throws and the like")
    bonus = {stat: balance.bonus(amount) for stat, amount in points.items() if amount}
    # Nearly anything may be held, which matters only if it does something.
    wearable = bool(slot) and (slot != "held" or bool(bonus or armor_class))
    if not wearable and thing.kind != "weapon":
        return {}
    return {"wearable": wearable, "slot": slot, "armor": balance.armor(armor_class, slot), "bonus": bonus}
