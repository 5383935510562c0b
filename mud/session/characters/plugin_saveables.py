"""Keeps the plug-ins' Saveables for each character who is online."""

import logging
from typing import cast

from mud.api.commands import Saved
from mud.api.isolation import FAULTS
from mud.engine.engine import GameEngine
from mud.saves import Saveable, SaveManager
from mud.session.hooks import InputLine

log = logging.getLogger(__name__)


class PluginSaveables:
    """Each online character's instances of the plug-ins' Saveables."""

    def __init__(self, engine: GameEngine) -> None:
        self._plugins = engine.plugins.plugins
        self._open: dict[str, tuple[SaveManager, dict[object, Saveable]]] = {}

    def open(self, character: str, manager: SaveManager) -> None:
        """Make and register them. One that fails is left out, and its stored state is kept."""
        instances: dict[object, Saveable] = {}
        for plugin in self._plugins:
            for save_id, kind in plugin.saveables.items():
                try:
                    manager.register(instance := kind())
                    instances[kind] = instance
                except FAULTS:
                    log.exception("The plug-in %s failed to restore %s.", plugin.name, save_id)
        if instances:
            self._open[character] = manager, instances
            self._store(character)

    def release(self, character: str) -> None:
        self._store(character)
        self._open.pop(character, None)

    def find(self, character: str, kind: type[Saved]) -> Saved:
        if character not in self._open or kind not in self._open[character][1]:
            raise LookupError(f"{kind.__name__} is not registered with @plugin.saveable, or could not be restored")
        return cast("Saved", self._open[character][1][kind])

    def line_ended(self, line: InputLine) -> None:
        """Store what the line has changed, as /load and /undo may, before its prompt is sent."""
        if self._open:
            self._store(line.player.character)

    def _store(self, character: str) -> None:
        if character in self._open:
            manager, instances = self._open[character]
            for instance in instances.values():
                try:
                    manager.checkpoint(instance)
                except FAULTS:
                    log.exception("The plug-in Saveable %s failed to capture its state.", instance.save_id)
