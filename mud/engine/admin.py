"""Builder commands that act on the world: goto, spawn, despawn and inspect.

They are not verbs, so neither the parser nor a model can run them.
"""

import json
from collections.abc import Collection, Iterator, Mapping

import yaml

from mud.content.problems import did_you_mean, nearest
from mud.content.values import Definition
from mud.engine.core.keys import PLACE, PREFERENCES, SEEN, definition_of, is_character
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.engagement import disengage
from mud.engine.rules.items.belongings import check_room_for, create, destroy
from mud.engine.rules.travel import teleport
from mud.engine.words import without_articles, words_of
from mud.text import Text, _, listed, verbatim

MOST_SPAWNED = 100
MOST_LISTED = 20
MOST_KEYS = 200


class Ambiguous(Refusal):
    """Several definitions have the name that was typed."""


def go_to(turn: Turn, words: str) -> None:
    """Teleport the actor to a room, or to the room of a player, item or NPC."""
    teleport(turn, room_named(turn, words))


def room_named(view: View, words: str) -> str:
    """A room's id, from the id or name of that room or of an online player, item or NPC that is in it."""
    subject = character_named(view, words) or id_named(view, words, {**view.layout.things, **view.world.rooms})
    if subject in view.layout.things:
        subject = view.authored(subject)
    room = next((place for place in (subject, *view.around(subject)) if place in view.world.rooms), None)
    if room is None:
        raise Refusal(_("That is nowhere just now."))
    return room


def spawn(turn: Turn, words: str, count: int) -> None:
    """Create items or NPCs from the definition that `words` names."""
    if not 1 <= count <= MOST_SPAWNED:
        raise Refusal(_("Spawn 1 to {most} at a time.", most=MOST_SPAWNED))
    definition = id_named(turn, words, turn.layout.things)
    sample = turn.thing(definition)
    place = turn.actor.id if isinstance(sample, Item) and not sample.definition.fixed else turn.room
    for _each in range(count):
        check_room_for(turn, place)
        thing = create(turn, definition, place)
    seen = None if thing.definition.personal else _("{Actor} conjures {thing}.")
    turn.report("spawn", _("You conjure {thing} (x{count}).", count=count), seen, thing=thing)


def despawn(turn: Turn, words: str) -> None:
    """Destroy an item or NPC that is in the room or carried."""
    thing = nearby(turn, words)
    if thing is None:
        raise Refusal(_("No item or NPC here, or in your hands, has that name or id."))
    if isinstance(thing, Npc):
        disengage(turn, thing)
    seen = None if thing.definition.personal or turn.is_hidden(thing) else _("{Actor} banishes {thing}.")
    turn.report("despawn", _("You banish {thing}."), seen, thing=thing)
    destroy(turn, thing)


def inspect_lines(view: View, words: str) -> list[Text]:
    """Show a definition as YAML, followed by its current state. Raises `Refusal` if nothing has that name."""
    world = view.world
    rules = {**world.quests, **world.interactions, **world.verbs, **world.triggers, **world.obstacles}
    definitions: dict[str, Definition] = {**rules, **world.doors, **view.layout.things, **world.rooms}
    if words.casefold() in ("", "here"):
        subject = view.room
    elif words not in definitions and (thing := nearby(view, words)):
        subject = thing.id
    else:
        subject = id_named(view, words, definitions)
        subject = view.authored(subject) if subject in view.layout.things or subject in world.doors else subject
    written = definitions[definition_of(subject)].model_dump(mode="json", exclude_defaults=True, by_alias=True)
    source = yaml.safe_dump({definition_of(subject): written}, sort_keys=False, allow_unicode=True, width=76)
    return [verbatim(source.rstrip()).styled("art"), *state_of(view, subject)]


def state_of(view: View, subject: str) -> Iterator[Text]:
    """List where a subject is, what it holds and which of its keys play has changed."""
    if is_character(subject) or definition_of(subject) in view.layout.things:
        yield _("{id} is in {place}.", id=subject, place=view.place_of(subject))
    if contents := view.contents(subject, hidden=True):
        ids = [thing.id + " (hidden)" * view.is_hidden(thing) for thing in contents]
        yield _("It holds {ids}.", ids=_truncated_list(ids, MOST_KEYS))
    keys = sorted(key for key in view.state.keys_of(subject) if key[0] not in {*PREFERENCES, SEEN.name, PLACE.name})
    changed = [
        f"{key[0]} {key[2]}".rstrip() + f" = {json.dumps(view.state.read(key), ensure_ascii=False)}" for key in keys
    ]
    if changed:
        yield _("State: {keys}.", keys=_truncated_list(changed, MOST_KEYS))


def character_named(view: View, words: str) -> str | None:
    """The id of the online character with this name."""
    beings = filter(None, map(view.being, view.state.online))
    return next((being.id for being in beings if words_of(being.name) == words_of(words)), None)


def nearby(view: View, words: str) -> Item | Npc | None:
    """The item or NPC with this id or name that is in the room or carried."""
    typed = without_articles(words_of(words))
    things = [*view.everything_in(view.actor.id), *view.everything_in(view.room)]
    by_id = (thing for thing in things if words in (thing.id, definition_of(thing.id)))
    by_name = (thing for thing in things if typed and set(typed) <= thing.names.words)
    return next(by_id, None) or next(by_name, None)


def id_named(view: View, words: str, definitions: Mapping[str, Definition]) -> str:
    """Find a definition by its id, the number in an imported id, its name, part of its name, an alias or a plural."""
    if words in definitions:
        return words
    typed = " ".join(words.casefold().split())
    names = {id_: str(getattr(definition, "name", "")).casefold() for id_, definition in definitions.items()}
    found = (
        [id_ for id_ in view.world.rooms if typed.isdecimal() and id_ == f"room_{typed}" and id_ in names]
        or [id_ for id_, name in names.items() if typed in (id_.casefold(), name, name.removeprefix("the "))]
        or [id_ for id_, name in names.items() if typed and (typed in name or id_.endswith(f"_{typed}"))]
        or [id_ for id_ in definitions if (thing := view.thing(id_)) and _answers_to(thing, words)]
    )
    if not found:
        hint = did_you_mean(words, names) or did_you_mean(words, names.values())
        raise Refusal(_("Nothing of that kind has that id or name{hint}", hint=hint or "."))
    if len(found) > 1:
        raise Ambiguous(_("Say which, by its id: {ids}.", ids=_truncated_list(found, MOST_LISTED)))
    return found[0]


def _answers_to(thing: Item | Npc, words: str) -> bool:
    typed = set(without_articles(words_of(words)))
    return bool(typed) and typed <= thing.names.words | thing.names.plural_words


def suggestion(typed: str, known: Collection[str]) -> Text | str:
    """A sentence, with a space before it, that names the nearest known word. It is empty if none is near."""
    near = nearest(typed, known)
    return _(" Did you mean {name}?", name=near) if near else ""


def _truncated_list(words: list[str], most: int) -> Text:
    return listed(words if len(words) <= most else [*words[:most], _("and {count} more", count=len(words) - most)])
