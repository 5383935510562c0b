"""What a character knows of their situation, as plain data for a narrator. No locked secret is in it."""

from dataclasses import dataclass

from mud.engine.core.keys import DISTRACTED, ENDED, PERSONA, SNEAKING
from mud.engine.core.things import Item, Npc, Thing
from mud.engine.core.view import View
from mud.engine.improvisation import open_obstacles
from mud.engine.options import is_usable
from mud.engine.rules.attitudes import ATTITUDES, attitude_of
from mud.engine.rules.character.counters import Gauge, gauges_of
from mud.engine.rules.character.health import health_of, most_health
from mud.engine.rules.character.progression import level_of, stat_of
from mud.engine.rules.character.quests import facts_of, quests_at
from mud.engine.rules.companions import companions_of
from mud.engine.rules.conditions import all_hold, passages_that_hold
from mud.engine.rules.descriptions import counted, thing_lines, way_line
from mud.engine.rules.engagement import foe_of
from mud.engine.rules.items.belongings import coins_of
from mud.engine.rules.rooms.marks import marks_in
from mud.engine.rules.scripting.dialogue import open_topics
from mud.engine.rules.scripting.origins import origin_name


@dataclass(frozen=True, slots=True)
class Seen:
    """A thing in sight, with what examining it shows."""

    id: str
    name: str
    words: frozenset[str]  # All that it answers to.
    description: str


@dataclass(frozen=True, slots=True)
class Person(Seen):
    """An NPC in sight, with what a narrator needs to play it."""

    persona: str
    attitude: str
    distracted: bool
    topics: dict[str, str]  # What it would tell this character now.
    example_speech: tuple[str, ...] = ()
    is_companion: bool = False


@dataclass(frozen=True, slots=True)
class Undertaking:
    """An active quest, with the journal entries and the hint that hold now."""

    name: str
    description: str
    journal: tuple[str, ...]
    hint: str


@dataclass(frozen=True, slots=True)
class Hurdle:
    """An obstacle that the character may attempt here."""

    id: str
    means: str
    helps: str


@dataclass(frozen=True, slots=True)
class Scene:
    """One character's room, belongings, condition and quests at one moment."""

    character: str
    room_id: str
    room: str
    description: str  # Empty in the dark, as are the things, people, details and marks.
    lit: bool
    time_of_day: str
    exits: tuple[str, ...]
    things: tuple[Seen, ...]  # Items here, and doors.
    details: tuple[Seen, ...]
    people: tuple[Person, ...]
    players: tuple[str, ...]
    marks: tuple[str, ...]  # These and added details came from a model: quote them.
    carried: tuple[Seen, ...]
    inventory: tuple[str, ...]  # With counts, and what is worn.
    coins: int
    health: int
    most_health: int
    level: int
    stats: dict[str, int]
    foe: str | None
    quests: tuple[Undertaking, ...]
    facts: dict[str, str]
    obstacles: tuple[Hurdle, ...]
    notes: tuple[str, ...]  # From plug-ins. They may hold players' words: quote them.
    custom_verbs: dict[str, str]  # The usages of each verb that the standard game lacks, and its help.
    counters: tuple[Gauge, ...] = ()  # Only those that are `shown`.
    currency: str = "coins"
    persona: str = ""  # The player's own words: quote them.
    origin: str = ""
    ending: str = ""  # The title of the ending that the story is at.


def _described(view: View, thing: Thing) -> tuple[str, str, frozenset[str], str]:
    return thing.id, thing.name, thing.names.words, " ".join(map(str, thing_lines(view, thing)))


def _person(view: View, npc: Npc) -> Person:
    attitude = ATTITUDES[attitude_of(view, npc, view.actor.id)]
    distracted = bool(view.state.get(DISTRACTED, npc.id))
    return Person(
        *_described(view, npc),
        view.filled(npc.definition.persona),
        attitude,
        distracted,
        open_topics(view, npc),
        example_speech=tuple(map(view.filled, npc.definition.example_speech or npc.definition.alternate_greetings)),
        is_companion=npc in companions_of(view),
    )


def _in_sight(view: View, lit: bool) -> tuple[list[Thing], list[Npc], str]:
    """The room's items and doors, its NPCs and its description."""
    here, around = view.here, view.showing_in(view.room) if lit else []
    doors = [view.door(way.door, direction) for direction, way in here.exits.items() if way.door]
    things: list[Thing] = [*(thing for thing in around if isinstance(thing, Item)), *doors]
    prose = [view.wording(here.description, here.generated), *passages_that_hold(view, here.also)]
    return things, [thing for thing in around if isinstance(thing, Npc)], " ".join(prose) if lit else ""


def scene_text(view: View) -> str:
    """The names in sight, the room's description and its name, for matching keywords."""
    things, npcs, description = _in_sight(view, view.is_lit(view.room))
    return "\n".join([*(thing.name for thing in (*things, *npcs)), description, view.filled(view.here.name)])


def undertakings_of(view: View) -> tuple[Undertaking, ...]:
    return tuple(
        Undertaking(
            quest.name,
            quest.description,
            tuple(passages_that_hold(view, quest.journal)),
            next((view.filled(hint.text) for hint in quest.hints if all_hold(view, hint.when)), ""),
        )
        for quest in quests_at(view, "active")
    )


def scene_of(view: View) -> Scene:
    me, here, lit = view.actor, view.here, view.is_lit(view.room)
    things, npcs, description = _in_sight(view, lit)
    foe = foe_of(view, me)
    return Scene(
        character=me.name,
        room_id=view.room,
        room=view.filled(here.name),
        description=description,
        lit=lit,
        time_of_day=view.moment.time_of_day,
        exits=tuple(str(way_line(view, direction)) for direction in here.exits),
        things=tuple(Seen(*_described(view, thing)) for thing in things),
        details=tuple(Seen(*_described(view, detail)) for detail in view.details() if lit),
        people=tuple(_person(view, npc) for npc in npcs),
        players=tuple(other.name for other in view.others_here() if lit and not view.state.get(SNEAKING, other.id)),
        marks=tuple(marks_in(view, view.room)) if lit else (),
        carried=tuple(Seen(*_described(view, thing)) for thing in view.showing_in(me.id)),
        inventory=tuple(map(str, counted(view, view.items_in(me.id)))),
        coins=coins_of(view, me.id),
        health=health_of(view, me),
        most_health=most_health(view, me),
        level=level_of(view, me.id),
        stats={stat: stat_of(view, me, stat) for stat in view.world.settings.stats},
        foe=foe.name if foe else None,
        quests=undertakings_of(view),
        facts=facts_of(view),
        obstacles=tuple(
            Hurdle(name, view.filled(found.means), view.filled(found.helps))
            for name, found in open_obstacles(view).items()
        ),
        notes=tuple(note for notes in view.context.plugins.scene_notes for note in notes(view)),
        custom_verbs=_custom_verbs(view),
        counters=gauges_of(view),
        currency=currency.many if (currency := view.world.settings.currency) else "coins",
        persona=view.state.get(PERSONA, me.id) or "",
        origin=origin_name(view),
        ending=view.state.get(ENDED, me.id) or "",
    )


def _custom_verbs(view: View) -> dict[str, str]:
    """Plug-ins' verbs, and those of the world's own that could be used now."""
    return {
        " / ".join(dict.fromkeys(verb.usages)): view.filled(verb.help)
        for verb in view.context.grammar.custom_verbs
        if not verb.authored or is_usable(view, verb)
    }
