"""Rescales Diku's numbers for this engine, where a character has 20 health at level 1 and gains 5 a level."""

from typing import Any

HIGHEST_LEVEL = 100
MOST_COINS = 1_000_000_000
MOST_MINUTES = 365 * 24 * 60

_PLAIN_DAMAGE, _MOST_DAMAGE = 12, 30
_MOST_BONUS = 2
# What the best armour gives in each slot; 1 in the rest. A d20 leaves little room, and there are a dozen slots.
_MOST_ARMOR = {"body": 3, "head": 2, "legs": 2, "shield": 2}
_BEST_ARMOR_CLASS = 10


def clamp(least: int, amount: int, most: int) -> int:
    return max(least, min(amount, most))


def coins(amount: int) -> int:
    return clamp(0, amount, MOST_COINS)


def duration(minutes: int | None) -> str | None:
    return f"{min(minutes, MOST_MINUTES)}m" if minutes else None


def combat_fields(level: int) -> dict[str, Any]:
    """The health, damage, armour and stats of an NPC that an equipped character of its level beats at some cost."""
    level = clamp(1, level, HIGHEST_LEVEL)
    stats = {"might": level // 2} if level > 1 else {}
    return {"hp": 3 + 4 * level, "damage": f"1d{3 + level // 2}", "armor": level // 2, "stats": stats}


def weapon_damage(count: int, sides: int, level: int) -> str:
    """A weapon's damage dice, scaled down if they are large."""
    if count < 1 or sides < 1:
        # Merc ignores the dice, and goes by the level of the mobile that has the weapon.
        count, sides = 1 + clamp(0, level, HIGHEST_LEVEL) // 8, 6
    average = count * (sides + 1) / 2
    if average <= _PLAIN_DAMAGE:
        return f"{count}d{sides}"
    return f"{round(min(_MOST_DAMAGE, (average + _PLAIN_DAMAGE) / 2) / 2.5)}d4"


def armor(armor_class: int, slot: str) -> int:
    """Convert an armour class to armour points, within the slot's cap."""
    most = _MOST_ARMOR.get(slot, 1)
    least = 1 if most > 1 and armor_class > 0 else -most
    return clamp(least, round(armor_class * most / _BEST_ARMOR_CLASS), most)


def bonus(amount: int) -> int:
    """Convert an ability bonus to a stat bonus at two points to one, as Dungeons & Dragons does."""
    return min(_MOST_BONUS, (abs(amount) + 1) // 2) * (1 if amount > 0 else -1)
