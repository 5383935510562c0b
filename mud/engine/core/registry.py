"""The tables of what a game's plug-ins have registered.

`mud.api.Plugin` fills a `Registration`, and each game merges its own into a `Registry`. The functions in them take a
`Turn` or a `View`. Both are built on this module, so they are typed in `mud.api` and not here.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Literal, TypeVar

from mud.content.extensions import FormatExtension, PluginError, WorldFormat
from mud.engine.core.grammar import Verb
from mud.engine.core.things import Item

# Parts of the standard game that are written as plug-ins. They are imported by name, as an admin's are.
BUILT_IN_PLUGINS = ("mud.plugins.shops", "mud.plugins.socials", "mud.plugins.quit")

Entry = TypeVar("Entry")


class PluginFailed(Exception):
    """A plug-in's code raised an exception in play, which is this one's cause."""

    def __init__(self, plugin: str) -> None:
        super().__init__(f"The plug-in {plugin} failed")
        self.plugin = plugin


@dataclass(frozen=True, slots=True)
class TimerHandler:
    """What a plug-in does when one of its timers runs out."""

    run: Callable[[Any, str], None]  # Takes the turn, and the text that the timer was started with.
    interval: float | None = None  # Seconds, for a timer of the world's that starts and repeats by itself.


@dataclass(frozen=True, slots=True)
class CommandHandler:
    """A plug-in's slash command."""

    name: str
    usage: str
    aliases: tuple[str, ...]
    role: Literal["player", "builder", "admin"]
    help: str
    run: Callable[[Any, str], Awaitable[None]]
    needs_database: bool


@dataclass(eq=False)
class Registration(FormatExtension):
    """Everything that one plug-in adds to a game."""

    verbs: dict[str, Verb] = field(default_factory=dict)
    effects: dict[str, Callable[[Any, Any], None]] = field(default_factory=dict)
    conditions: dict[str, Callable[[Any, Any], bool]] = field(default_factory=dict)
    timers: dict[str, TimerHandler] = field(default_factory=dict)
    listeners: list[tuple[str, Callable[[Any, Any], None]]] = field(default_factory=list)
    scene_notes: list[Callable[[Any], Sequence[str]]] = field(default_factory=list)
    displays: list[Callable[[Any], Sequence[Item]]] = field(default_factory=list)
    tools: dict[str, Callable[..., None]] = field(default_factory=dict)
    commands: dict[str, CommandHandler] = field(default_factory=dict)  # By each name and alias.
    saveables: dict[str, Callable[[], Any]] = field(default_factory=dict)  # Classes, by their `save_id`.


class Registry:
    """The built-in plug-ins and those that a world was loaded with, merged. Raises `PluginError` if they clash."""

    def __init__(self, world_format: WorldFormat) -> None:
        built_in: list[Registration] = [import_module(name).plugin.registration for name in BUILT_IN_PLUGINS]
        named = [each for each in world_format.extensions if isinstance(each, Registration)]
        self.plugins = (*built_in, *named)
        names = [plugin.name for plugin in self.plugins]
        if repeated := next((name for name in names if names.count(name) > 1), None):
            raise PluginError(f"Two plug-ins are called {repeated}. Give one of them another name.")

        custom = {verb for plugin in named for verb in plugin.verbs.values()}
        verbs = self._merged("verb", lambda plugin: plugin.verbs).values()
        self.verbs = [replace(verb, is_custom=True) if verb in custom else verb for verb in verbs]
        self.effects = self._merged("effect", lambda plugin: plugin.effects)
        self.conditions = self._merged("condition", lambda plugin: plugin.conditions)
        self.timers = self._merged("timer", lambda plugin: plugin.timers)
        self.tools = self._merged("narrator's tool", lambda plugin: plugin.tools)
        self.commands = self._merged("slash command", lambda plugin: plugin.commands)
        self.saveables = self._merged("Saveable", lambda plugin: plugin.saveables)
        self.scene_notes = [note for plugin in self.plugins for note in plugin.scene_notes]
        self.displays = [display for plugin in self.plugins for display in plugin.displays]
        listeners = defaultdict(list)
        for event, listener in (pair for plugin in self.plugins for pair in plugin.listeners):
            listeners[event].append(listener)
        self.listeners = dict(listeners)
        _check_phrasings(verb for verb in self.verbs if verb.is_custom)

    def check_reserved(
        self, what: str, table: Callable[[Registration], Iterable[str]], reserved: Iterable[str]
    ) -> None:
        """Raise `PluginError` if a plug-in has taken one of these built-in names."""
        taken = set(reserved)
        for plugin in self.plugins:
            if name := next((name for name in table(plugin) if name in taken), None):
                raise PluginError(f"The plug-in {plugin.name} adds the {what} {name!r}, but that name is built in.")

    def _merged(self, what: str, table: Callable[[Registration], Mapping[str, Entry]]) -> dict[str, Entry]:
        owners: dict[str, str] = {}
        for plugin in self.plugins:
            for name in table(plugin):
                if owners.setdefault(name, plugin.name) != plugin.name:
                    raise PluginError(f"The plug-ins {owners[name]} and {plugin.name} both add the {what} {name!r}.")
        return {name: entry for plugin in self.plugins for name, entry in table(plugin).items()}


def _check_phrasings(verbs: Iterable[Verb]) -> None:
    """Of two verbs that are typed alike, the second could never be reached."""
    owners: dict[tuple[object, ...], Verb] = {}
    for verb in verbs:
        for phrasing, usage in zip(verb.phrasings, verb.usages, strict=True):
            slots = [verb.slots[part.strip("{}?")] for part in phrasing.split() if part.startswith("{")]
            words = ["{}" if word.isupper() else word for word in usage.split()]
            first = owners.setdefault((*words, *(getattr(slot, "kinds", None) for slot in slots)), verb)
            if first.plugin != verb.plugin:
                raise PluginError(f"The plug-ins {first.plugin} and {verb.plugin} both add the command {usage!r}.")
