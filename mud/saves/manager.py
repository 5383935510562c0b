"""The registry of a character's Saveables."""

import json
import logging
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager

from pydantic import JsonValue

from mud.saves.saveable import Module, ModuleFailed, Modules, ModuleTooNew, Saveable, version_of
from mud.store.db.encoding import to_json

log = logging.getLogger(__name__)

Snapshot = list[tuple[str, int, int | str]]  # Each id and version, with a bookmark or else JSON text.


class SaveManager:
    """Captures one character's Saveables together, and restores all of them or none."""

    def __init__(self, carried: Modules | None = None, on_carry: Callable[[Modules], None] | None = None) -> None:
        """`carried` is saved state that no registered Saveable has claimed. `on_carry` is called when that changes."""
        self._saveables: Mapping[str, Saveable] = {}  # Replaced at each change, which a SnapshotTaker notices.
        self._carried = dict(carried or {})
        self._on_carry = on_carry

    def register(self, saveable: Saveable) -> None:
        """Add a Saveable. If unclaimed state is being carried for it, that is restored now."""
        save_id = saveable.save_id
        if save_id in self._saveables:
            raise ValueError(f"A Saveable named {save_id} is already registered.")
        if save_id in self._carried:
            _restore(saveable, current_state(saveable, self._carried[save_id]))
            self._carry({other: module for other, module in self._carried.items() if other != save_id})
        self._saveables = {**self._saveables, save_id: saveable}

    def unregister(self, saveable: Saveable) -> None:
        """Remove a Saveable. Its last state stays in later saves, and is restored if it registers again."""
        if self._saveables.get(saveable.save_id) is saveable:
            self._carry(self._carried | {saveable.save_id: _capture(saveable)})
            self._saveables = {name: other for name, other in self._saveables.items() if other is not saveable}

    def checkpoint(self, saveable: Saveable) -> None:
        """Carry a registered Saveable's present state too, so that it is restored if it registers after a crash."""
        self._carry(self._carried | {saveable.save_id: _capture(saveable)})

    def capture(self) -> dict[str, Module]:
        """The state of every registered Saveable, and all unclaimed state."""
        return self._carried | self.capture_registered()

    def capture_registered(self, skipping: Collection[str] = ()) -> dict[str, Module]:
        return {name: _capture(saveable) for name, saveable in self._saveables.items() if name not in skipping}

    def restore(self, modules: Modules) -> None:
        with self.restoring(modules):
            pass

    @contextmanager
    def restoring(self, modules: Modules) -> Iterator[None]:
        """Restore each module, and put them all back if one fails or the block raises.

        A Saveable that `modules` lacks is left as it is.
        """
        due = [saveable for name, saveable in self._saveables.items() if name in modules]
        states = [current_state(saveable, modules[saveable.save_id]) for saveable in due]
        begun: list[tuple[Saveable, Module]] = []
        try:
            for saveable, state in zip(due, states, strict=True):
                begun.append((saveable, _capture(saveable)))
                _restore(saveable, state)
            yield
        except BaseException:
            for saveable, before in reversed(begun):
                try:
                    saveable.restore_state(json.loads(before.text))
                except Exception:  # The others must still go back.
                    log.exception("%s could not be put back after a failed load.", saveable.save_id)
            raise
        self._carry(self._carried | {name: module for name, module in modules.items() if name not in self._saveables})

    def _carry(self, carried: dict[str, Module]) -> None:
        if carried != self._carried:
            self._carried = carried
            if self._on_carry:
                self._on_carry(carried)


def current_state(saveable: Saveable, module: Module) -> JsonValue:
    """The module's state, migrated to the Saveable's version."""
    if module.version > version_of(saveable):
        raise ModuleTooNew(saveable.save_id)
    with attributing_errors(saveable):
        state: JsonValue = json.loads(module.text)
        for version in range(module.version, version_of(saveable)):
            state = saveable.migrate_state(state, version)  # type: ignore[attr-defined]
        return state


@contextmanager
def attributing_errors(saveable: Saveable) -> Iterator[None]:
    """Turn any exception into a ModuleFailed that names the Saveable."""
    try:
        yield
    except json.JSONDecodeError as error:
        raise ModuleFailed(saveable.save_id, f"its state is not JSON text ({error}).") from error
    except Exception as error:
        raise ModuleFailed(saveable.save_id, str(error) or type(error).__name__) from error


class SnapshotTaker:
    """A cheaper `capture_registered`, since every line takes an undo point and most never store it."""

    __slots__ = ("_manager", "_saveables", "_skipping", "_wanted")

    def __init__(self, manager: SaveManager, skipping: Collection[str]) -> None:
        self._manager = manager
        self._skipping = skipping
        self._saveables: object = None
        self._wanted: list[tuple[str, int, Saveable]] = []

    def take(self) -> Snapshot:
        if self._saveables is not self._manager._saveables:
            self._choose()
        states: Snapshot = []
        try:
            for name, version, saveable in self._wanted:
                state = saveable.capture_state()
                states.append((name, version, state if type(state) is int else to_json(state)))
        except Exception:
            with attributing_errors(saveable):
                raise
        return states

    def _choose(self) -> None:
        self._wanted = []
        for name, saveable in self._manager._saveables.items():
            if name not in self._skipping:
                with attributing_errors(saveable):
                    self._wanted.append((name, version_of(saveable), saveable))
        self._saveables = self._manager._saveables


def modules_of(snapshot: Snapshot) -> dict[str, Module]:
    return {name: Module(version, str(state)) for name, version, state in snapshot}


def _capture(saveable: Saveable) -> Module:
    try:
        return Module(version_of(saveable), to_json(saveable.capture_state()))
    except Exception:
        with attributing_errors(saveable):  # Only now, since a plug-in's is captured after every line.
            raise


def _restore(saveable: Saveable, state: JsonValue) -> None:
    with attributing_errors(saveable):
        saveable.restore_state(state)
