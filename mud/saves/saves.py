"""The operations behind /save, /load, /undo and /delete-save."""

import json
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from mud.content.world import World
from mud.engine.core.outcomes import Outcome, Refusal
from mud.engine.engine import GameEngine
from mud.saves import engine_modules, slot_names
from mud.saves.journal_gc import UNDO_DEPTH, JournalCollector
from mud.saves.manager import SaveManager, Snapshot, SnapshotTaker, modules_of
from mud.saves.rewind.changes_since import changes_since
from mud.saves.rewind.messages import describe_kept_turns
from mud.saves.rewind.optimistic import Attempt, plan_optimistically
from mud.saves.rewind.planner import RewindPlanner
from mud.saves.rewind.turn_groups import TurnGroup, change_groups
from mud.saves.rewind.turn_selection import RewindPlan, Values
from mud.saves.saveable import ModuleFailed, Modules, ModuleTooNew, modules_from, modules_to_text, unclaimed_state_name
from mud.store import DatabaseUnavailable, GameStore
from mud.store.db.encoding import to_json
from mud.store.errors import WriteFailed
from mud.store.slots import Slot
from mud.text import Text, _

SAVES_PER_PLAYER = 50

log = logging.getLogger(__name__)

_NOT_CAPTURED = "A module could not be captured, so /undo will leave every module as it is."


@dataclass(frozen=True, slots=True)
class RewindResult:
    """A finished load or undo, with the notes to show the player."""

    outcome: Outcome  # Already journalled, so it has no record.
    notes: list[Text]


@dataclass(frozen=True, slots=True)
class _OnlineCharacter:
    manager: SaveManager
    pending: engine_modules.PendingLoad
    snapshots: SnapshotTaker


class Saves:
    """Saves, loads and undoes for every character in one game. A method refuses by raising `Refusal`."""

    def __init__(self, store: GameStore, engine: GameEngine, most_saves: int = SAVES_PER_PLAYER) -> None:
        self._most_saves = most_saves
        self._store = store
        self._engine = engine
        self._online: dict[str, _OnlineCharacter] = {}
        self._planner = RewindPlanner(engine, engine.world)
        self.journal_gc = JournalCollector(store)

    def prepare_for(self, world: World) -> Callable[[], None]:
        """Index a reloaded world, on any thread. Call the result when the engine has that world."""
        return partial(setattr, self, "_planner", RewindPlanner(self._engine, world))

    async def open(self, character: str) -> SaveManager:
        """The character's SaveManager, which lasts until `leave`."""
        if character not in self._online:
            carried = await self._store.values.get(unclaimed_state_name(character))
            manager = SaveManager(modules_from(str(carried or "{}")), partial(self._keep_carried, character))
            pending = engine_modules.PendingLoad()
            for module in engine_modules.engine_saveables(self._engine, self._store.journal, character, pending):
                manager.register(module)
            snapshots = SnapshotTaker(manager, skipping=engine_modules.ENGINE_MODULE_IDS)
            self._online.setdefault(character, _OnlineCharacter(manager, pending, snapshots))
        return self._online[character].manager

    def leave(self, character: str) -> None:
        self._online.pop(character, None)
        self._store.journal.set_undo_point(character, None)

    def forget(self, character: str) -> None:
        """Delete a character's saves and journal."""
        self.journal_gc.forget(character)
        self._store.slots.delete_all(character)
        self._store.history.forget(character, up_to=self._store.journal.turn)
        self._keep_carried(character, {})

    async def close(self) -> None:
        await self.journal_gc.stop()

    def begin_line(self, character: str) -> None:
        """Capture the point that /undo returns to, in case this line changes anything."""
        try:
            snapshot = self._online[character].snapshots.take()
        except ModuleFailed:
            log.exception(_NOT_CAPTURED)
            snapshot = []
        room = self._engine.state.places.get(character)
        self._store.journal.set_undo_point(character, partial(_undo_point, room, snapshot))

    async def slots(self, character: str) -> list[Slot]:
        self._check_store()
        return await self._store.slots.of(character)

    async def save(self, character: str, typed: str) -> Slot:
        name = slot_names.for_saving(await self.slots(character), typed, self._most_saves)
        slot, modules = self._capture(character, name)
        stored = self._store.slots.put(character, slot, modules)
        self._store.journal.note_clock(self._engine.clock.now())
        try:
            await stored
        except WriteFailed:
            raise Refusal(_("The database refused that save, and the fault has been logged.")) from None
        return slot

    async def delete(self, character: str, typed: str) -> Slot:
        if not slot_names.clean(typed):
            raise Refusal(_("Say which: /delete-save NAME."))
        slot = slot_names.chosen(await self.slots(character), typed)
        self._store.slots.delete(character, slot.name)
        self.journal_gc.request(character)
        return slot

    async def find_loadable(self, character: str, typed: str) -> Slot:
        if not self._engine.world.settings.saves.load:
            raise Refusal(_("This world doesn't allow loading."))
        self._check_combat(character)
        return slot_names.chosen(await self.slots(character), typed)

    async def load(self, character: str, slot: Slot) -> RewindResult:
        """Load a slot from `find_loadable`, and keep the present state as the autosave."""
        store, engine, online = self._store, self._engine, self._online[character]
        modules = modules_from(await store.slots.modules(character, slot.name))
        has_world = engine_modules.WORLD in modules  # An imported chat has none.
        plan = await self._plan_load(character, slot.turn) if has_world else RewindPlan()

        # Nothing from here on waits, so the plan is still true when it is carried out.
        self._check_combat(character)
        automatic = self._capture(character, slot_names.AUTOMATIC)
        pending, notes = online.pending, describe_kept_turns(plan.worth_telling, engine.state)
        pending.begin(plan.values, character)
        lost: dict[str, Text] = {}
        with _refusing_module_failures(), online.manager.restoring(modules):
            if has_world:
                lost = engine_modules.lost_since(pending.bookmarks, engine.context.layout)
                notes += self._planner.place(character, pending.values, pending.room, allow_stranding=plan.is_exact)
            rewound = self._write(character, pending.values, plan.groups, pending.clock if plan.is_exact else None)
        pending.begin({}, character)
        store.slots.rotate(character, slot_names.AUTOSAVES, *automatic)
        self._drop_undo_points(character, 0)
        repairs = (note for note in rewound.notes if note.values.get("id") not in lost)
        return RewindResult(rewound.outcome, [_("Loaded {name}.", name=slot.name), *notes, *lost.values(), *repairs])

    async def undo(self, character: str) -> RewindResult:
        """Undo the last typed line that changed something."""
        store, engine = self._store, self._engine
        if not engine.world.settings.saves.undo:
            raise Refusal(_("This world doesn't allow undo."))
        self._check_store()
        await store.committer.durable()
        points = await store.history.undo_points(character, UNDO_DEPTH + 1)
        if not points:
            if slot_names.named(await self.slots(character), slot_names.AUTOMATIC):
                raise Refusal(_("There is nothing to undo. To take back your last load, type /load autosave."))
            raise Refusal(_("There is nothing to undo."))
        room, modules = json.loads(points[0].text)
        async with changes_since(store, character, points[0].turn - 1, exactly=False) as changes:

            async def plan_undo(attempt: Attempt) -> tuple[RewindPlan, list[Text]]:
                self._check_combat(character)
                return await self._planner.undo(changes, room, attempt)

            plan, notes = await plan_optimistically(engine, store.journal, changes, plan_undo)

        self._check_combat(character)
        with _refusing_module_failures(), self._online[character].manager.restoring(modules_from(modules)):
            rewound = self._write(character, plan.values, plan.groups, None)
        self._drop_undo_points(character, points[0].turn)
        if len(points) > UNDO_DEPTH:  # However recently the journal was compacted, undo goes back equally far.
            store.journal.drop_undo_points(character, 0, points[UNDO_DEPTH].turn)
        summary = changes.entries[0].summary
        undone = _("Undone: {summary}", summary=summary) if summary else _("Undone.")
        return RewindResult(rewound.outcome, [undone, *notes, *rewound.notes])

    async def _plan_load(self, character: str, bookmark: int) -> RewindPlan:
        store, engine = self._store, self._engine
        async with changes_since(store, character, bookmark, exactly=engine.state.online <= {character}) as changes:
            # A reload between two attempts replaces the planner.
            return await plan_optimistically(
                engine, store.journal, changes, lambda attempt: self._planner.load(changes, attempt)
            )

    def _check_store(self) -> None:
        if self._store.committer.unavailable:
            raise DatabaseUnavailable("The database is away.")

    def _check_combat(self, character: str) -> None:
        if not self._engine.world.settings.saves.in_combat and self._engine.is_fighting(character):
            raise Refusal(_("This world doesn't allow that in a fight. Finish it or flee first."))

    def _capture(self, character: str, name: str) -> tuple[Slot, str]:
        with _refusing_module_failures():
            modules = modules_to_text(self._online[character].manager.capture())
        return Slot(name, self._store.journal.bookmark(), time.time(), str(self._engine.room_name(character))), modules

    def _write(self, character: str, values: Values, groups: Sequence[TurnGroup], clock: float | None) -> RewindResult:
        now = self._engine.clock.now()
        outcome, notes = self._engine.rewrite(character, values, clock=clock)
        if outcome.refused:
            self._engine.clock.set(now)
            raise Refusal(_("The world could not be rewound, so the game is as it was."))
        if record := outcome.record:
            self._store.journal.record(record, change_groups(groups, record, self._engine.state))
        self._store.journal.note_clock(self._engine.clock.now())
        return RewindResult(replace(outcome, record=None), notes)

    def _drop_undo_points(self, character: str, first: int) -> None:
        self._store.journal.set_undo_point(character, None)
        self._store.journal.drop_undo_points(character, first, self._store.journal.turn)

    def _keep_carried(self, character: str, modules: Modules) -> None:
        self._store.values.set(unclaimed_state_name(character), modules_to_text(modules) if modules else None)


def _undo_point(room: str | None, snapshot: Snapshot) -> str:
    try:
        return to_json((room, modules_to_text(modules_of(snapshot))))
    except ModuleFailed:
        log.exception(_NOT_CAPTURED)
        return _undo_point(room, [])


@contextmanager
def _refusing_module_failures() -> Iterator[None]:
    try:
        yield
    except ModuleTooNew as error:
        raise Refusal(
            _("{module} was saved by a newer release, so the game is as it was.", module=error.save_id)
        ) from None
    except ModuleFailed as error:
        log.exception("A Saveable failed.")
        raise Refusal(_("The module {module} failed, so the game is as it was.", module=error.save_id)) from None
