"""The built-in verbs. Each module is a page of the help, and its docstring is that page's title."""

from collections.abc import Iterable
from importlib import import_module

from mud.content.extensions import STANDARD_FORMAT
from mud.engine.core.grammar import Verb
from mud.engine.core.registry import Registry

# Help lists the pages in this order, and of two phrasings that fit equally well, the earlier wins.
_BEFORE_PLUGINS = (
    "look",
    "movement",
    "inventory",
    "doors",
    "item_use",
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


def _verbs_in(names: Iterable[str]) -> list[Verb]:
    modules = (import_module(f"{__name__}.{name}") for name in names)
    return [
        found
        for module in modules
        for value in vars(module).values()
        for found in (value if isinstance(value, list) else [value])
        if isinstance(found, Verb) and found.carry_out.__module__ == module.__name__
    ]
