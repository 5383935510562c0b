"""The actions that a line could mean here and now: the engine's options, known places, obstacles and marks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from mud.engine.core.keys import SEEN
from mud.engine.core.outcomes import Handoff
from mud.engine.core.things import Being, Detail, Item, Npc, Thing
from mud.engine.core.view import View
from mud.engine.improvisation import open_obstacles
from mud.engine.options import Option, options
from mud.engine.words import SMALL_WORDS, bare, words_of
from mud.narrator.pick.spellings import command_spellings, going_to, has_words_of, stems_of, typos_in

AUTHORED = ("interact", "obstacle")
SPEECH = ("talk", "ask")
USES = ("take", "drop", "give", "sell", "eat", "drink", "wear", "wield", "remove", "open", "close", "unlock", "read")
NEAREST_PLACES = 8
MOST_CHOICES = 600
MOST_TEXTS = 6
_QUOTATION_OR_NUMBER = re.compile(r'["“]([^"“”{}]{1,80})["”]|\b(\d+)\b')
_DONE_BY_SPEAKING = (*SPEECH, "persuade", "bribe", "threaten", "distract", "list", "give")
# How a verb takes a second thing, and whether that has to be something portable.
_SECOND_THING = {
    "attack": ("with", True),
    "bribe": ("with", True),
    "lure": ("with", True),
    "break": ("with", True),
    "distract": ("with", False),
    "throw": ("at", False),
    "hide": ("behind", False),
}


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    """One action that the model may pick."""

    verb: str  # An engine verb's name, "interact", "obstacle" or "mark".
    means: str  # As it is put to the player, or in a menu.
    command: str = ""  # For `GameEngine.act`, or an obstacle's id.
    spellings: tuple[str, ...] = ()  # The ways in which the model may write it, ours first.
    things: tuple[Thing, ...] = ()
    ready: bool = True  # If not, its words may give a secret away, and are in no prompt.
    destination: str = ""  # The room that it leads to, for a move.


MARK = Choice("mark", "leave a lasting mark on the room, or rearrange it", spellings=("mark the room",))


def things_named(view: View, line: str) -> list[Thing]:
    """Those in reach that the line names. A word goes to the thing that it fits best."""
    typed = stems_of(line)
    matched = [(thing, typed & stems_of(" ".join(thing.names.words))) for thing in view.reach()]
    return [thing for thing, stems in matched if stems and not any(stems < other for _, other in matched)]


def known_places(view: View) -> Iterator[str]:
    """The rooms that the character has been to, nearest first, without this one."""
    rooms, found = [view.room], {view.room}
    for room in rooms:
        for way in view.world.rooms[room].exits.values():
            if way.to not in found and view.state.get(SEEN, view.actor.id, way.to):
                found.add(way.to)
                rooms.append(way.to)
                yield way.to


def choices_for(view: View, handoff: Handoff) -> list[Choice]:
    named = things_named(view, handoff.line)
    legal = [typed for option in options(view) for typed in _as_typed(option, handoff.line)]
    found = [choice for option in legal for choice in _variants(view, option, named, handoff.line)]
    found += _walks(view, handoff.line)
    found += (choice for choice in _on_scenery(view.reach()) if choice.verb in view.context.grammar.verbs)
    found += (Choice("obstacle", what.means, name, (what.means,)) for name, what in open_obstacles(view).items())
    found.append(MARK)
    if handoff.reason == "speech":
        found = [choice for choice in found if _is_done_by_speaking(choice, handoff.listener)]
    found = _with_typos(found, handoff.line)
    # Pairs of things grow with the square of a crowded room, so those that the line does not name go first.
    ids = {thing.id for thing in named}
    return sorted(found, key=lambda choice: sum(thing.id not in ids for thing in choice.things) > 1)[:MOST_CHOICES]


def _as_typed(option: Option, line: str) -> Iterator[Option]:
    """With a slot of text filled from the line, and a secret only if the line has all of its words."""
    if "{text}" in option.command:
        marked = (quoted or number for quoted, number in _QUOTATION_OR_NUMBER.findall(line))
        unmarked = [word for word in words_of(line) if word not in SMALL_WORDS and word not in words_of(option.command)]
        for text in list(dict.fromkeys((*marked, *unmarked[::-1])))[:MOST_TEXTS]:
            command, means = (each.replace("{text}", text) for each in (option.command, option.means))
            yield from _as_typed(replace(option, command=command, means=means, phrasings=(command,)), line)
    elif not option.secret:
        yield option
    elif typed := next((each for each in option.phrasings if has_words_of(line, each)), None):
        yield replace(option, command=typed, means=typed, phrasings=(typed,), ready=True)


def _with_typos(choices: list[Choice], line: str) -> list[Choice]:
    """Each also as the line misspells it, since the model tends to copy a typo."""
    known = {word for choice in choices for spelling in choice.spellings for word in spelling.split()[1:]}
    typos = typos_in(line, known)

    def respelled(spellings: tuple[str, ...]) -> tuple[str, ...]:
        misspelt = (" ".join(typos.get(word, word) for word in spelling.split()) for spelling in spellings)
        return tuple(dict.fromkeys((*spellings, *misspelt)))

    return [replace(choice, spellings=respelled(choice.spellings)) for choice in choices] if typos else choices


def _is_done_by_speaking(choice: Choice, listener: str | None) -> bool:
    is_to_them = any(thing.id == listener for thing in choice.things)
    return choice.verb in (*AUTHORED, "buy", "sell") or (choice.verb in _DONE_BY_SPEAKING and is_to_them)


def _variants(view: View, option: Option, named: list[Thing], line: str) -> Iterator[Choice]:
    """The option itself, and the same with a count, or with a tool or target that the line names."""
    spellings, destination = command_spellings(option.command, option.things), ""
    if option.verb == "interact":
        spellings = (option.means, *option.phrasings)
    elif option.verb == "go":
        room = view.here.exits[option.command.removeprefix("go ")].to
        further = (
            spelling
            for beyond in _named_beyond(view, room, line)
            for spelling in (*going_to(view, beyond), f"go to {beyond.replace('_', ' ')}")
        )
        spellings, destination = (*going_to(view, room), option.command, *further), room
    elif option.verb == "take" and (holder := view.thing(view.place_of(option.things[0].id))):
        spellings += (f"{option.command} from {bare(holder.name)}",)
    yield Choice(
        "interact" if option.custom else option.verb,
        option.means,
        option.command,
        spellings,
        option.things,
        option.ready,
        destination,
    )

    numbers = re.findall(r"\b\d{1,6}\b", line)[:3]
    first = option.things[0] if option.things else None
    if option.verb == "buy" and isinstance(first, Item):
        for count in dict.fromkeys(("2", "3", *numbers)):
            command, counted = (f"buy {count} {bare(name)}" for name in (first.plural, first.name))
            plurals = (command, f"buy {count} {first.plural.partition(' of ')[0].split()[-1]}")
            yield Choice("buy", command, command, (*plurals, *command_spellings(counted, option.things)), option.things)
    if option.verb == "bribe":
        for command in (f"{option.command} with {count} coins" for count in numbers):
            yield Choice("bribe", command, command, (command,), option.things)
    if option.verb in _SECOND_THING:
        joint, portable = _SECOND_THING[option.verb]
        for thing in named:
            is_portable = isinstance(thing, Item) and not thing.definition.fixed
            fits = is_portable if portable else option.verb == "throw" or not isinstance(thing, Being)
            if fits and thing not in option.things:
                command = f"{option.command} {joint} {bare(thing.name)}"
                means = f"{option.means} {joint} {thing.the}"
                yield Choice(option.verb, means, command, (command,), (*option.things, thing))


def nearest_in_words(choices: Sequence[Choice], line: str) -> list[Choice]:
    """The everyday actions whose things the line names, and the author's that share two words with it, best first."""
    typed = stems_of(line)

    def shared(choice: Choice) -> int:
        return max(len(typed & stems_of(spelling)) for spelling in choice.spellings)

    def fits(choice: Choice) -> bool:
        if choice.verb == "interact":
            return choice.ready and shared(choice) > 1
        return choice.verb in (*USES, "buy") and shared(choice) >= len(choice.things)

    return sorted(filter(fits, choices), key=lambda choice: (-shared(choice), choice.verb in ("drop", "give", "sell")))


def _named_beyond(view: View, room: str, line: str) -> Iterator[str]:
    """The unvisited rooms next to that one that the line names. To go to one is to set out that way."""
    next_door = {way.to for way in view.here.exits.values()}
    for beyond in (way.to for way in view.world.rooms[room].exits.values()):
        is_new = beyond not in next_door and not view.state.get(SEEN, view.actor.id, beyond)
        if is_new and stems_of(view.world.rooms[beyond].name) & stems_of(line):
            yield beyond


def _walks(view: View, line: str) -> Iterator[Choice]:
    """To the nearest known places, and to any other that the line names."""
    next_door = {way.to for way in view.here.exits.values()}
    for rank, room in enumerate(known_places(view)):
        name = view.filled(view.world.rooms[room].name)
        if room not in next_door and (rank < NEAREST_PLACES or stems_of(name) & stems_of(line)):
            yield Choice("go_to", f"go to {name}", f"go to {name}", going_to(view, room), destination=room)


def _on_scenery(reach: list[Thing]) -> Iterator[Choice]:
    for thing in reach:
        is_fixed = isinstance(thing, Detail) or (isinstance(thing, Item) and thing.definition.fixed)
        verbs = {"clamber": "climb", "search": "search"} if is_fixed else {}
        for verb, word in (verbs | {"break": "break"} if isinstance(thing, Detail) else verbs).items():
            command = f"{word} {bare(thing.name)}"
            yield Choice(verb, f"{word} {thing.the}", command, (command,), (thing,))


def listener_of(choice: Choice) -> str | None:
    """The NPC to whom it is done, or who is spoken to."""
    return next((thing.id for thing in choice.things if isinstance(thing, Npc)), None)
