"""What a character could do here and now, for a narrator to choose from and for suggestions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from mud.content.verb_syntax import SLOT
from mud.engine.core.grammar import Noun, Verb
from mud.engine.core.keys import EQUIPPED, SEEN
from mud.engine.core.things import Character, Door, Item, Npc, Thing
from mud.engine.core.view import View
from mud.engine.core.world_index import ANYWHERE
from mud.engine.rules.conditions import all_hold, could_hold
from mud.engine.rules.engagement import is_fighting
from mud.engine.rules.rooms.doors import carried_key, is_surface
from mud.engine.rules.scripting.dialogue import will_talk
from mud.engine.words import bare, spellings

MOST_FILLINGS = 200  # Of one phrasing of a custom verb.


@dataclass(frozen=True, slots=True)
class Option:
    """One action that a character could try now, and the command that runs it."""

    command: str  # For `GameEngine.act`: a line as typed, or an interaction's id.
    verb: str  # The verb's name, or "interact".
    means: str  # In plain words.
    things: tuple[Thing, ...] = ()
    phrasings: tuple[str, ...] = ()  # An interaction's authored commands.
    # False for what would only be refused with the author's `otherwise`. Its words may give a secret away, so they
    # belong in no prompt whose reply a player reads.
    ready: bool = True
    custom: bool = False  # A verb of the world's or a plug-in's. Any {text} in its command is for the narrator to fill.
    about: str = ""  # What a custom verb does.
    secret: bool = False  # Never `ready`, and to be run only if the player typed its words.


def options(view: View) -> list[Option]:
    reach = view.reach()
    carried = view.items_in(view.actor.id)
    if view.has_ended:
        return [_option("examine", "examine {}", thing) for thing in reach]
    verbs = view.context.grammar.verbs
    found = [*_interactions(view), *_ways(view)]
    for thing in reach:
        if isinstance(thing, Item | Door):
            found += _with_opening(view, thing, carried)
        if isinstance(thing, Item):
            found += _with_item(view, thing)
        if isinstance(thing, Npc):
            found += _with_npc(view, thing, carried)
        if isinstance(thing, Npc | Character):
            found += (_option("give", "give {} to {}", item, thing) for item in carried)
        found.append(_option("examine", "examine {}", thing))
    wares = verbs["buy"].slots["ware"] if "buy" in verbs else None
    found += (_option("buy", "buy {}", ware) for ware in (wares.among(view, {}) if isinstance(wares, Noun) else ()))
    found.append(_option("flee", "flee") if is_fighting(view) else _option("rest", "rest"))
    found += [_option("hide", "hide"), _option("search", "search")]
    found = [option for option in found if option.verb in verbs or option.verb == "interact"]
    found += (option for verb in view.context.grammar.custom_verbs for option in _custom(view, verb))
    return list({option.command: option for option in found}.values())


def _option(verb: str, phrasing: str, *things: Thing) -> Option:
    command = phrasing.format(*(bare(thing.name) for thing in things))
    return Option(command, verb, phrasing.format(*(thing.the for thing in things)), things)


def _interactions(view: View) -> Iterator[Option]:
    for name in (name for room in (view.room, ANYWHERE) for name in view.layout.interactions_in.get(room, ())):
        interaction = view.world.interactions[name]
        ready = all_hold(view, interaction.when)
        if ready or interaction.otherwise:
            means = interaction.means or next(iter(interaction.commands), name.replace("_", " "))
            ready, secret = ready and not interaction.secret, interaction.secret
            yield Option(name, "interact", view.filled(means), (), interaction.commands, ready, secret=secret)


def is_usable(view: View, verb: Verb) -> bool:
    """Whether a custom verb is no secret, and its conditions hold for something in reach."""
    return not verb.secret and any(option.ready for option in _custom(view, verb))


def _custom(view: View, verb: Verb) -> Iterator[Option]:
    """A custom verb with each filling of its nouns, in the first phrasing for each set of slots."""
    definition = view.world.verbs.get(verb.authored)
    templates: dict[frozenset[str], str] = {}
    for template in definition.worded_commands if definition else verb.phrasings:
        plain = re.sub(r"\|[^\s{]+", "", template if definition else re.sub(r"\S+\?(?: |$)", "", template)).strip()
        templates.setdefault(frozenset(SLOT.findall(plain)), plain)
    for template in templates.values():
        nouns = [name for name in SLOT.findall(template) if isinstance(verb.slots[name], Noun)]
        for things in islice(_fillings(view, verb, nouns, {}), MOST_FILLINGS):
            with view.with_slots(things):
                ready = definition is None or could_hold(view, definition.when)
            if ready or (definition and definition.otherwise):
                command = _spelt(template, {name: bare(thing.name) for name, thing in things.items()})
                means = _spelt(template, {name: str(thing.the) for name, thing in things.items()})
                named, about = tuple(things[name] for name in nouns), view.filled(verb.help)
                yield Option(
                    command, verb.name, means, named, (command,), ready and not verb.secret, True, about, verb.secret
                )


def _spelt(template: str, names: dict[str, str]) -> str:
    return SLOT.sub(lambda slot: names.get(slot[1], "{text}"), template)


def _fillings(view: View, verb: Verb, names: list[str], filled: dict[str, Thing]) -> Iterator[dict[str, Thing]]:
    """Each way to fill these noun slots with different things. As in the parser, the last is filled first."""
    if not names:
        yield filled
    elif isinstance(slot := verb.slots[names[-1]], Noun):
        fitting = (
            thing for thing in slot.among(view, filled) if isinstance(thing, slot.kinds) and slot.fits(view, thing)
        )
        for thing in {thing.name: thing for thing in fitting if thing not in filled.values()}.values():
            yield from _fillings(view, verb, names[:-1], {**filled, names[-1]: thing})


def _ways(view: View) -> Iterator[Option]:
    for direction, way in view.here.exits.items():
        place = (
            f" to {view.filled(view.world.rooms[way.to].name)}" if view.state.get(SEEN, view.actor.id, way.to) else ""
        )
        doors = (view.door(way.door, direction),) if way.door else ()
        yield Option(f"go {direction}", "go", f"go {direction}{place}", doors)


def _with_opening(view: View, thing: Item | Door, carried: list[Item]) -> Iterator[Option]:
    opening = view.opening(thing)
    if opening and not is_surface(thing):
        yield _option("close", "close {}", thing) if opening == "open" else _option("open", "open {}", thing)
    if opening and carried_key(view, thing):
        yield _option("unlock", "unlock {}", thing) if opening == "locked" else _option("lock", "lock {}", thing)
    if opening in ("open", "closed") and isinstance(thing, Item):
        phrasing = "put {} on {}" if is_surface(thing) else "put {} in {}"
        yield from (_option("put", phrasing, item, thing) for item in carried if item.id != thing.id)
    yield _option("break", "break {}", thing)


def _with_item(view: View, item: Item) -> Iterator[Option]:
    authored, equipped = item.definition, view.state.get(EQUIPPED, item.id)
    held = view.place_of(item.id) == view.actor.id
    uses = {
        "take": not held and not authored.fixed,
        "drop": held,
        "throw": not authored.fixed,
        "read": authored.text,
        "eat": authored.edible,
        "drink": authored.drinkable,
        "wear": authored.wearable and not equipped,
        "wield": authored.damage and not equipped,
        "remove": equipped,
    }
    yield from (_option(verb, verb + " {}", item) for verb, possible in uses.items() if possible)


def _with_npc(view: View, npc: Npc, carried: list[Item]) -> Iterator[Option]:
    yield _option("talk", "talk to {}", npc)
    for key, topic in npc.definition.topics.items() if will_talk(view, npc) else ():
        if (ready := all_hold(view, topic.when)) or topic.otherwise:
            word = spellings(key)[0]
            means = f"ask {npc.the} about {word}"
            yield Option(f"ask {bare(npc.name)} about {word}", "ask", means, (npc,), spellings(key), ready)
    if npc.definition.hp:
        yield _option("attack", "attack {}", npc)
    if npc.definition.shop:
        yield Option("list", "list", f"see what {npc.the} has for sale", (npc,))
        yield from (_option("sell", "sell {}", item) for item in carried if item.definition.value)
    yield from (_option(verb, verb + " {}", npc) for verb in ("persuade", "bribe", "threaten", "distract", "lure"))
