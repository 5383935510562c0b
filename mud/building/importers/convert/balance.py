"""Diku's numbers on this engine's scale, where a character has 20 health at level 1 and gains 5 a level."""

from typing import Any

HIGHEST_LEVEL = 100
MOST_COINS = 1_000_000_000
MOST_MINUTES = 365 * 24 * 60

_PLAIN_DAMAGE, _MOST_DAMAGE = 12, 30
_MOST_BONUS = 2
# What the best armour gives in each slot; 1 in the rest. A d20 leaves little room, and there are a dozen slots.
_MOST_ARMOR = {"body": 3, "head": 2, "legs": 2, "shield": 2}
_BEST_ARMOR_CLASS = 10


def within(least: int, amount: int, most: int) -> int:
    return max(least, min(amount, most))


def coins(amount: int) -> int:
    return within(0, amount, MOST_COINS)


def duration(minutes: int | None) -> str | None:
    return f"{min(minutes, MOST_MINUTES)}m" if minutes else None


def fighter(level: int) -> dict[str, Any]:
    """A foe that an equipped character of the same level beats, at some cost."""
    level = within(1, level, HIGHEST_LEVEL)
    stats = {"might": level // 2} if level > 1 else {}
    return {"hp": 3 + 4 * level, "damage": f"1d{3 + level // 2}", "armor": level // 2, "stats": stats}


def weapon_damage(count: int, sides: int, level: int) -> str:
    if count < 1 or sides < 1:
        # Merc ignores the dice, and goes by the level of the mobile that has the weapon.
        count, sides = 1 + within(0, level, HIGHEST_LEVEL) // 8, 6
    average = count * (sides + 1) / 2
    if average <= _PLAIN_DAMAGE:
        return f"{count}d{sides}"
    return f"{round(min(_MOST_DAMAGE, (average + _PLAIN_DAMAGE) / 2) / 2.5)}d4"


def armor(armor_class: int, slot: str) -> int:
    most = _MOST_ARMOR.get(slot, 1)
    least = 1 if most > 1 and armor_class > 0 else -most
    return within(least, round(armor_class * most / _BEST_ARMOR_CLASS), most)


def bonus(amount: int) -> int:
    """Two points of an ability are one of a stat, as in the game that Diku borrowed from."""
    return min(_MOST_BONUS, (abs(amount) + 1) // 2) * (1 if amount > 0 else -1)
