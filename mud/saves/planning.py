"""Working out what a load or an undo will write. Nothing here changes anything."""

from collections.abc import Sequence
from itertools import takewhile

from mud.engine.engine import GameEngine
from mud.engine.keys import OPENING, PLACE, STATE, Key
from mud.engine.record import Refusal
from mud.saves.groups import linked, stakes_of
from mud.saves.rewinding import Rewind, Values, exactly, take_back
from mud.saves.survey import Survey
from mud.saves.telling import reason_for
from mud.store.entries import Entry
from mud.text import Text, _


def for_load(engine: GameEngine, character: str, found: Survey) -> Rewind:
    is_alone = engine.state.online <= {character}
    if is_alone and found.overwritten is not None:
        exact = exactly(engine.view(character), found.overwritten)
        if exact and not engine.stranded_by(exact.values, besides=character):
            return exact
    return _sparing_others(engine, character, found.entries, found)


def for_undo(engine: GameEngine, character: str, found: Survey) -> Rewind:
    """`found` starts with a typed line. After it come timers, and any later lines along with their undoing."""
    first, *later = found.entries
    of_the_line = [first, *takewhile(lambda entry: not entry.opens_line and entry.kind != "load", later)]
    rewind = _sparing_others(engine, character, _without_other_timers(found.entries, character), found)
    actions = {entry.turn for entry in of_the_line if entry.kind == "action"}
    for kept in rewind.kept:
        if kept.entry.turn in actions:
            raise Refusal(_("That can't be undone. {reason}", reason=reason_for(kept, engine.state)))
    return rewind


def place(engine: GameEngine, character: str, values: Values, room: str, *, is_exact: bool) -> list[Text]:
    """Add the character's position to `values`: the room, or the start if that would strand them."""
    position, start = PLACE.key(character), engine.world.settings.start
    values[position] = room if room in engine.world.rooms else start
    if is_exact or values[position] == start or not engine.strands(character, room, values):
        return []
    if engine.state.read(position) == room and engine.strands(character, room):
        return []  # The rewind makes it no worse, and is not a way out.
    values[position] = start
    return [_("There would be no way out of {room} now, so you are at the start.", room=engine.world.rooms[room].name)]


def _sparing_others(engine: GameEngine, character: str, entries: Sequence[Entry], found: Survey) -> Rewind:
    """Someone can need a door that they haven't been through yet, because it is their only way out."""
    needed: dict[Key, str] = {}
    while True:
        rewind = take_back(engine.view(character), entries, found.touches, needed)
        stranded = engine.stranded_by(rewind.values, besides=character)
        ways = {key: value for key, value in rewind.values.items() if key[0] in (OPENING.name, STATE.name)}
        if not stranded or not rewind.values:
            return rewind
        culprits = [key for key, value in ways.items() if engine.stranded_by({key: value}, besides=character)]
        needed |= dict.fromkeys(culprits or ways or rewind.values, stranded[0])


def _without_other_timers(entries: Sequence[Entry], character: str) -> list[Entry]:
    """A timer that was set before the line, and has nothing to do with it, is not the line's to take back."""
    stakes = [stakes_of(entry, character) for entry in entries]
    own = {key for entry, keys in zip(entries, stakes, strict=True) if entry.kind in ("action", "load") for key in keys}
    tied = {key for group in linked(stakes) if group & own for key in group}
    return [entry for entry, keys in zip(entries, stakes, strict=True) if entry.kind == "action" or keys & tied]
