"""All that a line could mean here: the engine's options, obstacles and marks, fitted to the things that it names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mud.engine.core.outcomes import Handoff
from mud.engine.core.things import Being, Detail, Item, Thing
from mud.engine.core.view import View
from mud.engine.improvisation import open_obstacles
from mud.engine.options import Option, custom_verb_options, options
from mud.engine.rules.travel import can_pass
from mud.engine.words import bare, words_of
from mud.narrator.pick.wording import stems_of

AUTHORED = ("interact", "obstacle")
SPEECH = ("talk", "ask")
APPROACHES = ("persuade", "bribe", "threaten", "distract", "lure", "break", "hide", "throw", "clamber")
_DONE_BY_SPEAKING = (*AUTHORED, *SPEECH, "persuade", "bribe", "threaten", "distract", "list", "buy")
# How a verb takes a second thing, and whether that has to be something portable.
_SECOND_THING = {
    "bribe": ("with", True),
    "lure": ("with", True),
    "break": ("with", True),
    "distract": ("with", False),
    "throw": ("at", False),
    "hide": ("behind", False),
    "search": ("through", False),
}


@dataclass(frozen=True, slots=True)
class Choice:
    verb: str  # An engine verb, "interact", "obstacle", "mark" or "none".
    means: str
    command: str = ""  # For `GameEngine.act`, or an obstacle's id.
    things: tuple[Thing, ...] = ()
    hints: tuple[str, ...] = ()  # Other words for it: an interaction's commands, what helps with an obstacle.
    ready: bool = True  # If not, `means` may give a secret away and is never shown.
    barred: bool = False  # A way that would not let the player through.


NOTHING = Choice("none", "nothing")


def things_named(view: View, line: str) -> list[Thing]:
    """Those in reach, in the order in which the line names them. A word goes to the thing that it fits best."""
    typed = stems_of(line)
    matched = [(thing, _naming(typed, thing)) for thing in view.reach()]
    order = [stems_of(word) for word in words_of(line)]
    best = [(thing, stems) for thing, stems in matched if stems and not any(stems < other for _, other in matched)]
    best.sort(key=lambda pair: next(place for place, stem in enumerate(order) if stem & pair[1]))
    return [thing for thing, _ in best]


def _naming(typed: frozenset[str], thing: Thing) -> frozenset[str]:
    """The end of a compound counts too: "bar" for a crowbar."""
    names = stems_of(" ".join(thing.names.words))
    return typed & names or frozenset(
        stem for stem in typed for name in names if len(stem) > 2 and name[3:].endswith(stem)
    )


def choices_for(view: View, handoff: Handoff) -> list[Choice]:
    named = things_named(view, handoff.line)
    found = [_fitted(_from_option(view, option), named, handoff.line) for option in options(view)]
    found += (_from_option(view, option) for option in custom_verb_options(view, named))
    found += _on_scenery(named, handoff.line)
    found += (Choice("obstacle", what.means, name, hints=(what.helps,)) for name, what in open_obstacles(view).items())
    found.append(Choice("mark", "alter the room"))
    if handoff.reason == "speech":
        return [
            choice
            for choice in found
            if choice.verb in _DONE_BY_SPEAKING
            and (choice.verb in (*AUTHORED, "buy") or choice.things[0].id == handoff.listener)
        ]
    return found


def _from_option(view: View, option: Option) -> Choice:
    choice = Choice(option.verb, option.means, option.command, option.things, option.phrasings, option.ready)
    if option.verb == "go":
        # Players name a place by what the room's description calls it, whether or not they have been there.
        direction = option.command.removeprefix("go ")
        way = view.here.exits[direction]
        clauses = [clause for clause in re.split("[.,;]", view.here.description) if direction in words_of(clause)]
        names = (view.world.rooms[way.to].name, way.to.replace("_", " "), *(door.name for door in option.things))
        return replace(choice, things=(), hints=(*names, *clauses), barred=not can_pass(view, way))
    return choice


def _on_scenery(named: list[Thing], line: str) -> Iterator[Choice]:
    for thing in named:
        if isinstance(thing, Detail):
            breaking = Choice("break", f"break {thing.the}", f"break {bare(thing.name)}", (thing,))
            yield _fitted(breaking, named, line)
        if isinstance(thing, Detail) or (isinstance(thing, Item) and thing.definition.fixed):
            yield Choice("clamber", f"climb {thing.the}", f"climb {bare(thing.name)}", (thing,))


def _fitted(choice: Choice, named: list[Thing], line: str) -> Choice:
    """With the tool, bait, target or sum that the line names."""
    if choice.verb == "bribe" and (coins := re.search(r"\b(\d{1,6}) (?:\w+ )?coins?\b", line, re.IGNORECASE)):
        return replace(choice, command=f"{choice.command} with {coins[1]} coins")
    if choice.verb not in _SECOND_THING:
        return choice
    joint, portable = _SECOND_THING[choice.verb]
    for thing in named:
        is_portable = isinstance(thing, Item) and not thing.definition.fixed
        fits = is_portable if portable else choice.verb == "throw" or not isinstance(thing, Being)
        if fits and all(thing.id != other.id for other in choice.things):
            return replace(
                choice,
                means=f"{choice.means} {joint} {thing.the}",
                command=f"{choice.command} {joint} {bare(thing.name)}",
                things=(*choice.things, thing),
            )
    return choice
