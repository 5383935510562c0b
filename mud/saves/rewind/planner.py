"""Plans what a load or an undo will write, without changing any state."""

from collections.abc import Sequence
from itertools import takewhile

from mud.content.world import World
from mud.engine.core.keys import ENDED, PLACE, Key
from mud.engine.core.outcomes import Refusal
from mud.engine.engine import GameEngine
from mud.saves.rewind.changes_since import ChangesSince
from mud.saves.rewind.messages import reason_for, without_round_trips
from mud.saves.rewind.optimistic import Attempt
from mud.saves.rewind.reachability import ZoneGraph, can_block_exits
from mud.saves.rewind.turn_groups import KeyGroups, linked_groups, rewound_keys
from mud.saves.rewind.turn_selection import RewindPlan, Values, plan_exact_rewind, plan_partial_rewind
from mud.store.journal.entries import JournalEntry
from mud.text import Text, _


class RewindPlanner:
    """Chooses between an exact and a partial rewind, and makes sure that neither strands a player."""

    def __init__(self, engine: GameEngine, world: World) -> None:
        self._engine = engine
        self._zones = ZoneGraph(engine, world)

    async def load(self, changes: ChangesSince, attempt: Attempt) -> RewindPlan:
        """Plan a load: an exact one if the character has played alone since the save, else a partial one."""
        character = changes.character
        if not attempt.may_pause and self._engine.state.online <= {character} and changes.overwritten is not None:
            exact = plan_exact_rewind(self._engine.view(character), changes.entries, changes.overwritten)
            if exact and not self._zones.stranded_by(exact.values, besides=character):
                exact.groups = await linked_groups(exact.undone, character, attempt)
                return exact
        return await self._plan_without_stranding(changes.entries, changes, attempt)

    async def undo(self, changes: ChangesSince, room: str, attempt: Attempt) -> tuple[RewindPlan, list[Text]]:
        """Plan an undo, or raise Refusal.

        `changes` starts with the typed line to undo. After it come timers, and any later lines along with their
        undoing.
        """
        character, (first, *later) = changes.character, changes.entries
        of_the_line = [first, *takewhile(lambda entry: not entry.opens_line and entry.kind != "load", later)]
        rewind = await self._plan_without_stranding(_without_other_timers(changes.entries, character), changes, attempt)
        actions = {entry.turn for entry in of_the_line if entry.kind == "action"}
        for kept in rewind.kept:
            if kept.entry.turn in actions:
                raise Refusal(_("That can't be undone. {reason}", reason=reason_for(kept, self._engine.state)))
        # Whoever is shut in already, as by a puzzle, isn't stranded by the undo, and mustn't get out by it.
        is_shut_in = self._zones.strands(character, self._engine.view(character).room, {})
        return rewind, self.place(character, rewind.values, room, allow_stranding=is_shut_in)

    def place(self, character: str, values: Values, room: str, *, allow_stranding: bool) -> list[Text]:
        """Add the character's position to `values`: the room, or the start if that would strand them."""
        position, world = PLACE.key(character), self._engine.world
        values[position] = room if room in world.rooms else world.settings.start
        if allow_stranding or not self._zones.strands(character, room, values):
            return []
        values[position] = world.settings.start
        return [_("There would be no way out of {room} now, so you are at the start.", room=world.rooms[room].name)]

    async def _plan_without_stranding(
        self, entries: Sequence[JournalEntry], changes: ChangesSince, attempt: Attempt
    ) -> RewindPlan:
        """Plan a partial rewind that keeps whatever another character needs to get out, such as an unlocked door."""
        character, view = changes.character, self._engine.view(changes.character)
        needed: dict[Key, str] = {}
        while True:
            rewind = await plan_partial_rewind(view, entries, changes.touches, needed, attempt)
            rewind.groups = await linked_groups(rewind.undone, character, attempt)
            rewind.worth_telling = await without_round_trips(rewind, character, view.state, attempt)
            # This rests on where everyone is, so no pause may follow it if the plan is to stand.
            stranded = self._zones.stranded_by(rewind.values, besides=character)
            if stranded is None:
                return rewind
            blocking = {key: value for key, value in rewind.values.items() if can_block_exits(key)}
            culprits = [key for key in blocking if self._zones.stranded_by({key: blocking[key]}, besides=character)]
            needed |= dict.fromkeys(culprits or blocking, stranded)


def _without_other_timers(entries: Sequence[JournalEntry], character: str) -> list[JournalEntry]:
    """Leave out the turns of timers that were set before the line and share no key with it."""
    turn_keys = [rewound_keys(entry, character) for entry in entries]
    own = {
        key for entry, keys in zip(entries, turn_keys, strict=True) if entry.kind in ("action", "load") for key in keys
    }
    own.add(ENDED.key(character))  # An ending offers /undo, even if it was a timer that brought it.
    groups = KeyGroups()
    for keys in (own, *turn_keys):
        groups.join(keys)
    tied = groups.group_of[ENDED.key(character)]
    return [entry for entry, keys in zip(entries, turn_keys, strict=True) if entry.kind == "action" or keys & tied]
