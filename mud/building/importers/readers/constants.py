"""The codes and flag bits that all of the Diku formats share."""

from mud.building.importers.diku import ResetKind

LOAD_RESETS: dict[str, ResetKind] = {"M": "mobile", "O": "object", "G": "give", "E": "equip", "P": "put"}
DIRECTIONS = ("north", "east", "south", "west", "up", "down")
SEXES = {"1": "male", "2": "female"}

OBJECT_KINDS = {
    1: "light",
    2: "scroll",
    3: "wand",
    4: "staff",
    5: "weapon",
    9: "armor",
    10: "potion",
    15: "container",
    17: "drink",
    19: "food",
    20: "money",
    22: "boat",
}
APPLIES = {1: "strength", 2: "dexterity", 3: "intelligence", 4: "wisdom", 17: "armor", 18: "hitroll", 19: "damroll"}
MOBILE_TRAITS = {1: "sentinel", 2: "scavenger", 5: "aggressive", 7: "wimpy"}
ROOM_TRAITS = {0: "dark", 2: "no_mobiles", 3: "indoors"}
INSIDE, DEEP_WATER = 0, 7

_HEALING_SPELLS = {"15": "cure critical", "16": "cure light", "28": "heal", "61": "cure serious"}


def spells_in(values: list[str]) -> tuple[str, ...]:
    """The spells in a potion's or pill's values. ROM names them, and the other formats number them."""
    return tuple(_HEALING_SPELLS.get(spell, spell.lower()) for spell in values[1:] if spell not in ("", "0", "-1"))
