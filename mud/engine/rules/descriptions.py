"""Builds the descriptions of rooms, exits and things."""

from collections.abc import Iterable
from functools import lru_cache

from mud.engine.core.keys import (
    BROKEN,
    DISTRACTED,
    EQUIPPED,
    FOE,
    GIFT,
    IGNORING,
    PERSONA,
    SEEN,
    SNEAKING,
    definition_of,
    origin_of,
)
from mud.engine.core.things import Being, Character, Detail, Door, Item, Listing, Npc, Thing
from mud.engine.core.view import View
from mud.engine.rules.attitudes import ATTITUDES, NEUTRAL, attitude_of
from mud.engine.rules.character.health import condition_of, health_of, most_health
from mud.engine.rules.conditions import passages_that_hold
from mud.engine.rules.rooms.doors import is_surface
from mud.engine.rules.rooms.marks import marks_in
from mud.engine.words import plural_of
from mud.text import Text, _, all_of, listed, ngettext, term, verbatim

MOST_NAMES_LISTED = 20
_NOTED = frozenset(kind.name for kind in (BROKEN, FOE, DISTRACTED, EQUIPPED))
_SMALL_NUMBERS = (_("two"), _("three"), _("four"), _("five"), _("six"), _("seven"), _("eight"), _("nine"), _("ten"))


def counted(view: View, things: Iterable[Item | Npc]) -> list[Text]:
    """Name each kind of thing once, with its count: "a lantern", "three red apples"."""
    kinds: dict[tuple[str, str | None, str], list[Item | Npc]] = {}
    for thing in things:
        kinds.setdefault((thing.definition.name, thing.definition.plural, _note_on(view, thing)), []).append(thing)
    phrases = []
    for (name, plural, note), alike in kinds.items():
        if (count := len(alike)) == 1:
            phrase = alike[0].a
        else:
            number = _SMALL_NUMBERS[count - 2] if count <= 10 else count
            phrase = _("{number} {things}", number=number, things=plural or plural_of(name))
        phrases.append(_("{thing} ({note})", thing=phrase, note=term(note)) if note else phrase)
    return phrases


def _note_on(view: View, thing: Item | Npc) -> str:
    if _NOTED.isdisjoint(view.state.kinds_of(thing.id)):
        return ""
    if view.state.get(BROKEN, thing.id):
        return "damaged"
    if view.state.get(FOE, thing.id):
        return "fighting"
    if view.state.get(DISTRACTED, thing.id):
        return "distracted"
    return view.state.get(EQUIPPED, thing.id) or ""


def _presence_of(view: View, thing: Item | Npc) -> str:
    """The thing's authored `presence` line, unless its state has changed in a way that the line would hide."""
    return "" if _note_on(view, thing) else view.filled(thing.definition.presence)


def _presence_lines(view: View, things: Iterable[Item | Npc]) -> tuple[list[Text], list[Item | Npc]]:
    """The authored `presence` lines, and the things that have none."""
    counts: dict[str, int] = {}
    others = []
    for thing in things:
        if line := thing.definition.presence and _presence_of(view, thing):
            counts[line] = counts.get(line, 0) + 1
        else:
            others.append(thing)
    lines = []
    for line, count in counts.items():
        lines.append(verbatim(line) if count == 1 else _("{line} (x{count})", line=line, count=count))
    return lines, others


def room_lines(view: View, *, brief: bool = False) -> list[Text]:
    room = view.room
    here = view.world.rooms[room]
    lines = [_authored_line(view.filled(here.name), "room")]
    if here.dark and not view.is_lit(room):
        return [*lines, _("It is too dark to see. You need a light."), exits_line(view)]
    if not brief:
        paragraph = view.wording(here.description, here.generated)
        if here.also:
            paragraph = " ".join(filter(None, [paragraph, *passages_that_hold(view, here.also)]))
        if paragraph:
            lines.append(_authored_line(paragraph))
    for mark in marks_in(view, room):
        lines.append(verbatim(mark, "mark"))
    listing = view.listing(room)
    if listing.items:
        lines += listing.item_lines or _item_lines(view, listing)
        for container in listing.containers:
            lines += contents_lines(view, container)
    lines += _occupant_lines(view, room, listing.npcs)
    lines.append(exits_line(view))
    return lines


# A `Text` keeps its rendering. These caches go by all that a line is made from, so they need no invalidation.
_authored_line = lru_cache(maxsize=4096)(verbatim)


def _item_lines(view: View, listing: Listing) -> list[Text]:
    lines, named = _presence_lines(view, listing.items)
    if named:
        lines.append(_("You see {things}.", things=all_of(counted(view, named))))
    if "{" not in "".join([item.definition.presence for item in listing.items]):
        listing.item_lines = lines
    return lines


def _occupant_lines(view: View, room: str, npcs: list[Npc]) -> list[Text]:
    state, me = view.state, view.actor.id
    names = [
        state.characters[other].name
        for other in state.present_in(room)
        if other != me and not state.get(SNEAKING, other)
    ]
    if not npcs and len(names) <= MOST_NAMES_LISTED:
        return [_players_line(*names)] if names else []
    others = list(map(verbatim, names))
    if (unlisted := len(others) - MOST_NAMES_LISTED) > 1:
        others[MOST_NAMES_LISTED:] = [_("{count} others", count=unlisted)]
    lines, named = _presence_lines(view, npcs)
    if count := len(named) + len(others):
        lines.append(_here_line(counted(view, named) + others, count))
    return lines


@lru_cache(maxsize=256)
def _players_line(*names: str) -> Text:
    return _here_line(names, len(names))


def _here_line(who: Iterable[Text | str], count: int) -> Text:
    return ngettext("{Who} is here.", "{Who} are here.", count, who=all_of(who))


def exits_line(view: View) -> Text:
    ways = []
    for direction, way in view.here.exits.items():
        door = view.door(way.door) if way.door else None
        ways.append((direction, door.name if door and view.opening(door) != "open" else ""))
    return _exits_line(tuple(ways))


@lru_cache(maxsize=1024)  # Few sets of exits serve most rooms.
def _exits_line(ways_and_closed_doors: tuple[tuple[str, str], ...]) -> Text:
    ways = [
        _("{way} (closed {door})", way=term(way), door=door) if door else term(way)
        for way, door in ways_and_closed_doors
    ]
    line = _("Exits: {ways}.", ways=listed(ways)) if ways else _("There is no way out that you can see.")
    return line.styled("exits")


def way_line(view: View, direction: str) -> Text:
    """Where an exit leads, as far as the actor knows."""
    way = view.here.exits[direction]
    known = view.state.get(SEEN, view.actor.id, way.to)
    place = verbatim(view.filled(view.world.rooms[way.to].name)) if known else _("somewhere you have not been")
    if not way.door:
        return _("{Way}: {place}.", way=term(direction), place=place)
    door = view.door(way.door)
    state = _("open") if view.opening(door) == "open" else _("closed")
    return _("{Way}: {place}, through {door} ({state}).", way=term(direction), place=place, door=door.the, state=state)


def contents_lines(view: View, item: Item) -> list[Text]:
    inside = view.items_in(item.id) if view.opening(item) == "open" else []
    if not inside:
        return []
    values = {"thing": item.the, "things": all_of(counted(view, inside))}
    line = _("On {thing}: {things}.", **values) if is_surface(item) else _("In {thing}: {things}.", **values)
    return [line, *(deeper for inner in inside for deeper in contents_lines(view, inner))]


def thing_lines(view: View, thing: Thing) -> list[Text]:
    if isinstance(thing, Detail):
        return [verbatim(thing.text)]
    if isinstance(thing, Character):
        return _being_lines(view, thing)
    if isinstance(thing, Door):
        prose = [view.filled(thing.definition.description)]
    else:
        authored = thing.definition
        description = view.wording(authored.description, authored.generated)
        if not description and view.place_of(thing.id) == view.room:
            description = _presence_of(view, thing)
        prose = [description, *passages_that_hold(view, authored.also)]
    lines = [verbatim(paragraph) for paragraph in [" ".join(filter(None, prose))] if paragraph]
    lines += _being_lines(view, thing) if isinstance(thing, Npc) else _object_lines(view, thing)
    return lines or [_("You notice nothing special about {thing}.", thing=thing.the)]


def _object_lines(view: View, thing: Item | Door) -> list[Text]:
    lines = [_("{Thing} is damaged.", thing=thing.the)] if view.state.get(BROKEN, thing.id) else []
    if isinstance(thing, Item) and thing.definition.text:
        # Shown here, the text would get past the triggers on reading it.
        if (event := ("read", definition_of(thing.id))) in view.layout.triggers or event in view.layout.insteads:
            lines.append(_("There is something to read on it."))
        else:
            lines.append(_("It reads: {text}", text=view.filled(thing.definition.text)))
    if isinstance(thing, Item) and (inside := contents_lines(view, thing)):
        return lines + inside
    if (opening := view.opening(thing)) and not is_surface(thing):
        state = _("empty") if opening == "open" and isinstance(thing, Item) else term(opening)
        lines.append(_("{Thing} is {state}.", thing=thing.the, state=state))
    return lines


def held_in_view(view: View, being: Being) -> list[Item]:
    """The carried items that others can see: all of a character's, but only gifts for an NPC."""
    items = view.items_in(being.id)
    return items if isinstance(being, Character) else [item for item in items if view.state.get(GIFT, item.id)]


def outfit_of(view: View, being: Being) -> list[Item]:
    """The items that an NPC is authored to wear or wield. They can be seen but not taken."""
    origins = ((item, origin_of(item.id)) for item in view.items_in(being.id) if not view.state.get(GIFT, item.id))
    return [item for item, origin in origins if origin in view.layout.equipped and view.home_of(origin) == being.id]


def _being_lines(view: View, being: Being) -> list[Text]:
    lines = []
    is_unheard = being.id in view.context.muted or view.state.get(IGNORING, view.actor.id, being.id)
    if (persona := view.state.get(PERSONA, being.id)) and (being.id == view.actor.id or not is_unheard):
        lines.append(_('{Who}, in their own words: "{persona}"', who=being.the, persona=persona))
    if isinstance(being, Character) or health_of(view, being) < most_health(view, being):
        lines.append(_("{Who} is {condition}.", who=being.the, condition=condition_of(view, being)))
    if isinstance(being, Npc) and (attitude := attitude_of(view, being, view.actor.id)) != NEUTRAL:
        lines.append(_("{Who} seems {attitude} towards you.", who=being.the, attitude=term(ATTITUDES[attitude])))
    if held := [*outfit_of(view, being), *held_in_view(view, being)]:
        lines.append(_("{Who} has {things}.", who=being.the, things=all_of(counted(view, held))))
    return lines
