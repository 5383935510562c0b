"""Converts the instances of a definition whose `personal` was switched, so that nothing is doubled or taken away.

When a thing becomes personal, whoever carries one has it as their own, and everyone else finds theirs at its authored
place. When it becomes shared, all who carry one keep it, and no further one appears.
"""

import re
from collections.abc import Container, Iterable

from mud.content.values import NOWHERE
from mud.engine.core.keys import FOE, PLACE, definition_of, is_character, origin_of, owner_of
from mud.engine.core.turn import Turn
from mud.engine.core.view import View

_CREATED = re.compile(r"#t\d{9,}\.\d+$")  # The end of an id that `Turn.serial` made.


def convert_instances(turn: Turn, subjects: Iterable[str]) -> list[str]:
    """Give each instance an id of the kind that its definition now has. Returns the subjects that this changed."""
    holders = {subject: _carrier_of(turn, subject) for subject in subjects if _is_mismatched(turn, subject)}
    successors: dict[str, str] = {}  # Where the contents of each are to be.
    claimed: set[str] = set()
    # Those that are carried come first, so that one of them takes over the authored instance.
    for instance in sorted(holders, key=lambda instance: (holders[instance] is None, instance)):
        new_id = _new_id(turn, instance, holders[instance], claimed)
        if new_id != instance:
            successors[instance] = new_id or turn.place_of(instance)
            claimed.add(new_id or instance)
            _transfer_state(turn, instance, new_id)
    return [*successors.values(), *_move_contents(turn, successors)] if successors else []


def _is_mismatched(view: View, subject: str) -> bool:
    """State of one that is destroyed or untouched shows nowhere, and is kept in case the switch is taken back."""
    if is_character(subject) or view.state.get(PLACE, subject) in (None, NOWHERE):
        return False
    thing = view.thing(subject)
    return thing is not None and thing.definition.personal != (owner_of(subject) is not None)


def _carrier_of(view: View, instance: str) -> str | None:
    """Who carries it, unless it is another character's own, which they cannot see."""
    holder = view.holder_of(instance)
    return holder if owner_of(instance) in (None, holder) else None


def _new_id(turn: Turn, instance: str, holder: str | None, claimed: Container[str]) -> str | None:
    """The id that an instance is to have: an authored one's if possible. None if it gives way to those."""
    name, stem = definition_of(instance), instance.partition("@")[0]
    is_personal = turn.layout.things[name].personal
    owner = holder if holder and is_personal else ""
    authored = _authored_instances(turn, name)
    if is_personal and not holder:
        return None if authored else instance  # If only effects bring it in, there is no other for it to double.
    candidates = authored or [stem if _CREATED.search(stem) else name]
    candidates.sort(key=lambda candidate: candidate != origin_of(stem))
    # A load can bring back an instance that was converted before, and as often as the player likes.
    is_load = turn.kind == "load"
    for candidate in candidates[: 1 if is_load else None]:
        id_ = candidate + owner
        is_taken = turn.state.get(PLACE, id_) and (not holder or turn.holder_of(id_))
        if id_ not in claimed and not is_taken:
            return id_
    return f"{name}#{turn.serial()}{owner}" if holder and not is_load else None


def _authored_instances(view: View, name: str) -> list[str]:
    """The instances of a definition that start somewhere, without an owner's id."""
    layout, definition = view.layout, view.layout.things[name]
    if definition.place == NOWHERE and definition.personal:
        return []
    personal = [stem for stem in layout.personal_in.get(definition.place or "", ()) if definition_of(stem) == name]
    return personal or [shared for shared in layout.instances.get(name, ()) if layout.homes[shared] != NOWHERE]


def _transfer_state(turn: Turn, instance: str, new_id: str | None) -> None:
    for key in turn.state.keys_of(new_id) if new_id else ():
        turn.write(key, None)
    for key in turn.state.keys_of(instance):
        kind, _subject, detail = key
        if new_id and kind != FOE.name:
            turn.write((kind, new_id, detail), turn.state.read(key))
        turn.write(key, None)


def _move_contents(turn: Turn, successors: dict[str, str]) -> list[str]:
    inside = [subject for subject in turn.state.subjects() if turn.state.get(PLACE, subject) in successors]
    for subject in inside:
        place, left = turn.place_of(subject), dict(successors)
        while place in left:
            place = left.pop(place)
        is_out_of_reach = owner_of(subject) and owner_of(place) not in (None, owner_of(subject))
        turn.set(PLACE, subject, None if is_out_of_reach else place)
    return inside
