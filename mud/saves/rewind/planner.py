"""Working out what a load or an undo will write. Nothing here changes anything."""

from collections.abc import Sequence
from itertools import takewhile

from mud.content.world import World
from mud.engine.core.keys import PLACE, Key
from mud.engine.core.outcomes import Refusal
from mud.engine.engine import GameEngine
from mud.saves.rewind.changes_since import Survey
from mud.saves.rewind.messages import reason_for
from mud.saves.rewind.reachability import Ways, bars_the_way
from mud.saves.rewind.rollback import Rewind, Values, exactly, take_back
from mud.saves.rewind.turn_groups import linked, stakes_of
from mud.store.journal.entries import Entry
from mud.text import Text, _


class Planner:
    def __init__(self, engine: GameEngine, world: World) -> None:
        self._engine = engine
        self._ways = Ways(engine, world)

    def load(self, character: str, found: Survey) -> Rewind:
        if self._engine.state.online <= {character} and found.overwritten is not None:
            exact = exactly(self._engine.view(character), found.overwritten)
            if exact and not self._ways.stranded_by(exact.values, besides=character):
                return exact
        return self._sparing_others(character, found.entries, found)

    def undo(self, character: str, found: Survey, room: str) -> tuple[Values, list[Text]]:
        """`found` starts with a typed line. After it come timers, and any later lines along with their undoing."""
        first, *later = found.entries
        of_the_line = [first, *takewhile(lambda entry: not entry.opens_line and entry.kind != "load", later)]
        rewind = self._sparing_others(character, _without_other_timers(found.entries, character), found)
        actions = {entry.turn for entry in of_the_line if entry.kind == "action"}
        for kept in rewind.kept:
            if kept.entry.turn in actions:
                raise Refusal(_("That can't be undone. {reason}", reason=reason_for(kept, self._engine.state)))
        # Whoever is shut in already, as by a puzzle, isn't stranded by the undo, and mustn't get out by it.
        is_shut_in = self._ways.strands(character, self._engine.view(character).room, {})
        return rewind.values, self.place(character, rewind.values, room, come_what_may=is_shut_in)

    def place(self, character: str, values: Values, room: str, *, come_what_may: bool) -> list[Text]:
        """Add the character's position to `values`: the room, or the start if that would strand them."""
        position, world = PLACE.key(character), self._engine.world
        values[position] = room if room in world.rooms else world.settings.start
        if come_what_may or not self._ways.strands(character, room, values):
            return []
        values[position] = world.settings.start
        return [_("There would be no way out of {room} now, so you are at the start.", room=world.rooms[room].name)]

    def _sparing_others(self, character: str, entries: Sequence[Entry], found: Survey) -> Rewind:
        """Someone can need a door that they haven't been through yet, because it is their only way out."""
        needed: dict[Key, str] = {}
        while True:
            rewind = take_back(self._engine.view(character), entries, found.touches, needed)
            stranded = self._ways.stranded_by(rewind.values, besides=character)
            if stranded is None:
                return rewind
            barring = {key: value for key, value in rewind.values.items() if bars_the_way(key)}
            culprits = [key for key in barring if self._ways.stranded_by({key: barring[key]}, besides=character)]
            needed |= dict.fromkeys(culprits or barring, stranded)


def _without_other_timers(entries: Sequence[Entry], character: str) -> list[Entry]:
    """A timer that was set before the line, and has nothing to do with it, is not the line's to take back."""
    stakes = [stakes_of(entry, character) for entry in entries]
    own = {key for entry, keys in zip(entries, stakes, strict=True) if entry.kind in ("action", "load") for key in keys}
    tied = {key for group in linked(stakes) if group & own for key in group}
    return [entry for entry, keys in zip(entries, stakes, strict=True) if entry.kind == "action" or keys & tied]
