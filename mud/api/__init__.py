"""The public plug-in API. Import from here alone; docs/guides/plugins.md is its guide."""

from mud.api.commands import Caller
from mud.api.plugin import Plugin
from mud.api.rules import (
    apply,
    attitude_towards,
    carried,
    create,
    instance_of,
    is_broken,
    is_equipped,
    is_muted,
    move,
    players_online,
    room_of,
    sample,
)
from mud.api.state import Section, StateVar, Timer
from mud.content.rules import Condition, Effect
from mud.content.values import Definition, Duration, ItemId, Name, NpcId, Prose, Refers, RoomId
from mud.content.world import World
from mud.engine.core.grammar import SPEECH, Noun, Words
from mud.engine.core.keys import definition_of
from mud.engine.core.outcomes import Event, Refusal
from mud.engine.core.things import Character, Door, Item, Npc, Thing, indefinite
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.items.belongings import add_coins, coins_of, destroy, money
from mud.engine.verbs.slots import HELD
from mud.text import Text, _, ngettext

__all__ = [
    "HELD",
    "SPEECH",
    "Caller",
    "Character",
    "Condition",
    "Definition",
    "Door",
    "Duration",
    "Effect",
    "Event",
    "Item",
    "ItemId",
    "Name",
    "Noun",
    "Npc",
    "NpcId",
    "Plugin",
    "Prose",
    "Refers",
    "Refusal",
    "RoomId",
    "Section",
    "StateVar",
    "Text",
    "Thing",
    "Timer",
    "Turn",
    "View",
    "Words",
    "World",
    "_",
    "add_coins",
    "all_hold",
    "apply",
    "attitude_towards",
    "carried",
    "coins_of",
    "create",
    "definition_of",
    "destroy",
    "indefinite",
    "instance_of",
    "is_broken",
    "is_equipped",
    "is_muted",
    "money",
    "move",
    "ngettext",
    "players_online",
    "room_of",
    "sample",
]
