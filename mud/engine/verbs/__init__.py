"""The built-in verbs. Each module is a page of the help, and its docstring is that page's title."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module

from mud.content.extensions import STANDARD_FORMAT
from mud.content.world import World
from mud.engine.core.grammar import Grammar, Verb
from mud.engine.core.registry import Registry
from mud.engine.verbs.authored import verb_from
from mud.engine.words import words_of

# Help lists the pages in this order, and of two phrasings that fit equally well, the earlier wins.
_BEFORE_PLUGINS = (
    "look",
    "movement",
    "inventory",
    "doors",
    "item_use",
    "social.companions",
    "social.talk",
    "fight",
    "social.persuasion",
    "stunts",
    "meta.progress",
    "meta.questions",
    "social.chat",
    "social.party",
)
_AFTER_PLUGINS = ("gestures", "meta.preferences", "meta.help")

# Verbs that are only another way to put one that `without` can name, and go with it.
FORMS_OF = {
    "look_toward": "look",
    "look_in": "examine",
    "go_by": "go",
    "go_to": "go",
    "onward": "go",
    "take_from": "take",
    "use_on": "use",
    "say_to": "say",
    "tell_npc": "say",
    "ask_about": "ask",
    "what_time": "time",
    "what_i_carry": "inventory",
    "how_i_am": "score",
    "where_to_go": "exits",
    "where_i_am": "look",
    "what_to_do": "hint",
    "what_is_in": "examine",
    "what_it_is": "examine",
    "ask_along": "recruit",
    "send_away": "dismiss",
    "leave_party": "party",
    "what_is_sold": "list",
    "pry_with": "pry",
}


def all_verbs(registry: Registry | None = None) -> list[Verb]:
    """The verbs of a game with these plug-ins; by default, those of the standard game.

    A plug-in's verb replaces a gesture of the same name, since that has no rule of its own. Any other name that is
    built in raises `PluginError`.
    """
    registry = registry or Registry(STANDARD_FORMAT)
    before, after = _verbs_in(_BEFORE_PLUGINS), _verbs_in(_AFTER_PLUGINS)
    reserved = (verb.name for verb in (*before, *after) if verb.narrated != "always")
    registry.check_reserved("verb", lambda plugin: plugin.verbs, [*reserved, "interact"])
    added = {verb.name for verb in registry.verbs}
    before, after = ([verb for verb in verbs if verb.name not in added] for verbs in (before, after))
    return [*before, *registry.verbs, *after]


def grammar_of(world: World, registry: Registry) -> Grammar:
    """The grammar of a game in this world: its own verbs, and the others without those that it leaves out."""
    settings = world.settings
    left_out = {*settings.without, *(() if settings.origins else ("origin",))}
    verbs = all_verbs(registry)
    dropped = [verb for verb in verbs if not verb.is_custom and FORMS_OF.get(verb.name, verb.name) in left_out]
    kept = [verb for verb in verbs if verb not in dropped]
    own = [verb_from(name, definition) for name, definition in world.verbs.items()]
    playable = [*own, *_reworded(kept, world, own)] if own or settings.currency else kept
    return Grammar(playable, left_out=[verb for verb in dropped if verb.name != "origin"])


def _reworded(verbs: list[Verb], world: World, own: list[Verb]) -> Iterator[Verb]:
    """Built-in verbs learn the currency's name, and give up a lone synonym that starts one of the world's verbs.

    Where `scan ITEM` is a verb, `scan` asks for the item, and does not list the exits.
    """
    taken = {word for verb in own if not verb.secret for each in verb.phrasings for word in each.split()[0].split("|")}
    money = words_of(world.settings.currency.many) if world.settings.currency else ()

    def reworded(phrasing: str) -> str:
        if " " not in phrasing:
            first, *synonyms = phrasing.split("|")
            phrasing = "|".join([first, *(word for word in synonyms if word not in taken)])
        return re.sub(r"(?<![{\w])coins\b", f"coins|{money[0]}", phrasing) if len(money) == 1 else phrasing

    for verb in verbs:
        phrasings = tuple(map(reworded, verb.phrasings))
        yield verb if verb.is_custom or phrasings == verb.phrasings else replace(verb, phrasings=phrasings)


def _verbs_in(names: Iterable[str]) -> list[Verb]:
    modules = (import_module(f"{__name__}.{name}") for name in names)
    return [
        found
        for module in modules
        for value in vars(module).values()
        for found in (value if isinstance(value, list) else [value])
        if isinstance(found, Verb) and found.carry_out.__module__ == module.__name__
    ]
