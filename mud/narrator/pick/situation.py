"""The scene in few words, for a model that picks actions. It holds no secret that is still locked."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from itertools import islice

from memory.tokens import clip
from mud.engine.core.keys import SEEN
from mud.engine.core.things import Character, Detail, Door, Item, Npc, Thing
from mud.engine.core.view import View
from mud.engine.improvisation import open_obstacles
from mud.engine.options import Option, options
from mud.engine.rules.items.belongings import coins_of
from mud.engine.rules.scripting.dialogue import open_topics
from mud.engine.words import bare
from mud.narrator.pick.choices import NEAREST_PLACES, USES, known_places
from mud.narrator.pick.spellings import aliases_of, place_aliases

DESCRIPTION_TOKENS = 90
MOST_LISTED = 16


@dataclass(frozen=True, slots=True)
class Situation:
    """Each part is a list of short phrases."""

    place: tuple[str, ...] = ()
    exits: tuple[str, ...] = ()
    visited: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    wares: tuple[str, ...] = ()
    things: tuple[str, ...] = ()
    special: tuple[str, ...] = ()  # The author's interactions and obstacles.
    carried: tuple[str, ...] = ()

    def since(self, earlier: "Situation") -> "Situation":
        """Only what `earlier` does not name anywhere. A thing that has been picked up or opened is not new."""
        known = {phrase.partition(" (")[0] for part in astuple(earlier) for phrase in part}
        return Situation(*(tuple(new for new in part if new.partition(" (")[0] not in known) for part in astuple(self)))


def situation_of(view: View) -> Situation:
    reach, carried = view.reach(), view.showing_in(view.actor.id)
    nearest, next_door = islice(known_places(view), NEAREST_PLACES), {way.to for way in view.here.exits.values()}
    description = (
        clip(view.filled(view.here.description), DESCRIPTION_TOKENS) if view.is_lit(view.room) else "It is dark."
    )
    legal = [option for option in options(view) if option.ready]
    wares = [thing for option in legal if option.verb == "buy" for thing in option.things if isinstance(thing, Item)]
    interactions = (option.means for option in legal if option.verb == "interact")

    currency = view.world.settings.currency
    custom = {option.verb: _usage(option) for option in reversed(legal) if option.custom}

    def with_uses(thing: Thing) -> str:
        """Listing its verbs keeps the model to the engine's."""
        if isinstance(thing, Detail):
            return thing.name
        uses = (option.verb for option in legal if option.verb in USES and option.things[:1] == (thing,))
        holds = ["put in"] if any(option.verb == "put" and option.things[1] == thing for option in legal) else []
        return _named(thing, "/".join(dict.fromkeys((*uses, *holds))))

    return Situation(
        place=(f"{bare(view.filled(view.here.name))}. {description}",),
        exits=_listed(place_label(view, way.to) for way in view.here.exits.values()),
        visited=_listed(place_label(view, room) for room in nearest if room not in next_door),
        people=_listed(_person(view, thing) for thing in reach if isinstance(thing, Npc | Character)),
        wares=_listed(_named(ware, f"price {ware.definition.value}") for ware in wares),
        things=_listed(with_uses(it) for it in reach if isinstance(it, Item | Door | Detail) and it not in carried),
        special=_listed(
            [*interactions, *custom.values(), *(obstacle.means for obstacle in open_obstacles(view).values())]
        ),
        carried=_listed(
            [f"{currency.many if currency else 'coins'} ({coins_of(view, view.actor.id)})", *map(with_uses, carried)]
        ),
    )


def _usage(option: Option) -> str:
    usage = option.command.replace("{text}", "WORDS")
    for thing, letter in zip(option.things, "XYZ", strict=False):
        usage = usage.replace(f" {bare(thing.name)}", f" {letter}", 1)
    return _with_notes(usage, [clip(option.about, 16).rstrip(".")])


def _listed(phrases: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(phrases))[:MOST_LISTED]


def place_label(view: View, room: str) -> str:
    """With its direction, and those who stay there, since players go back to a person as often as to a place."""
    directions = [direction for direction, way in view.here.exits.items() if way.to == room]
    known = view.npcs_in(room) if view.state.get(SEEN, view.actor.id, room) else []
    people = [npc.name for npc in known if not npc.definition.wanders][:2]
    notes = [*directions, *place_aliases(view, room), *dict.fromkeys(people)]
    return _with_notes(bare(view.world.rooms[room].name), notes)


def _person(view: View, person: Npc | Character) -> str:
    topics = "/".join(islice(open_topics(view, person), MOST_LISTED)) if isinstance(person, Npc) else ""
    return _named(person, f"topics: {topics}" if topics else "")


def _named(thing: Thing, note: str) -> str:
    return _with_notes(bare(thing.name), [*aliases_of(thing), note])


def _with_notes(name: str, notes: list[str]) -> str:
    return f"{name} ({', '.join(filter(None, notes))})" if any(notes) else name
