"""The built-in verbs. Each module is a page of the help, and its docstring is that page's title."""

from importlib import import_module

from mud.engine.core.grammar import Verb

_MODULES = (
    "look",
    "movement",
    "inventory",
    "doors",
    "item_use",
    "social.talk",
    "shops",
    "fight",
    "social.persuasion",
    "stunts",
    "meta.progress",
    "meta.questions",
    "social.chat",
    "social.socials",
    "social.party",
    "gestures",
    "meta.preferences",
    "meta.help",
)


def all_verbs() -> list[Verb]:
    modules = (import_module(f"{__name__}.{name}") for name in _MODULES)
    return [
        found
        for module in modules
        for value in vars(module).values()
        for found in (value if isinstance(value, list) else [value])
        if isinstance(found, Verb) and found.carry_out.__module__ == module.__name__
    ]
