"""Doors and containers"""

from mud.engine.actions import perform
from mud.engine.core.grammar import Noun, verb
from mud.engine.core.keys import definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Door, Item
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.descriptions import contents_lines
from mud.engine.rules.rooms.doors import carried_key, is_surface, key_of, set_opening
from mud.engine.verbs.slots import HELD
from mud.text import Text, _, term


def _that_is(*openings: str) -> Noun:
    return Noun(
        (Door, Item),
        fits=lambda view, thing: isinstance(thing, Door | Item) and view.opening(thing) in openings,
        wrong_kind=_("{Thing} does not open or close."),
    )


def _opening(view: View, thing: Item | Door, *, unless: str) -> str:
    opening = view.opening(thing)
    if opening is None or is_surface(thing):
        raise Refusal(_("{Thing} does not open or close.", thing=thing.the))
    if opening == unless:
        raise Refusal(_("{Thing} is already {state}.", thing=thing.the, state=term(opening)))
    return opening


def _tell_the_far_side(turn: Turn, thing: Item | Door, text: Text) -> None:
    if isinstance(thing, Door) and thing.direction in turn.here.exits:
        turn.tell_room(turn.here.exits[thing.direction].to, text, about=thing.id)


def _key_for(turn: Turn, thing: Item | Door, key: Item | None, lacking: Text) -> Item:
    key = key or carried_key(turn, thing)
    if key is None:
        raise Refusal(lacking)
    if turn.actor.id not in turn.around(key.id):
        raise Refusal(_("You are not carrying {thing}.", thing=key.the))
    if definition_of(key.id) != key_of(thing):
        raise Refusal(_("{Key} does not fit {thing}.", key=key.the, thing=thing.the))
    return key


@verb("open up? {thing}", "open {thing} with|using {key}", thing=_that_is("closed", "locked"), key=HELD)
def open_(turn: Turn, thing: Item | Door, key: Item | None = None) -> None:
    """Open a door or container, with your key if it needs one."""
    if _opening(turn, thing, unless="open") == "locked":
        key = _key_for(turn, thing, key, _("{Thing} is locked.", thing=thing.the))
        perform(turn, unlock, thing=thing, key=key)
        if turn.opening(thing) != "closed":
            return
    set_opening(turn, thing, "open")
    turn.report("open", _("You open {thing}."), _("{Actor} opens {thing}."), thing=thing)
    _tell_the_far_side(turn, thing, _("{Thing} is opened from the other side.", thing=thing.the))
    if isinstance(thing, Item):
        for line in contents_lines(turn, thing) or [_("It is empty.")]:
            turn.tell(line)


@verb("close|shut {thing}", thing=_that_is("open"))
def close(turn: Turn, thing: Item | Door) -> None:
    """Close a door or container."""
    if _opening(turn, thing, unless="closed") == "locked":
        raise Refusal(_("{Thing} is already {state}.", thing=thing.the, state=term("closed")))
    set_opening(turn, thing, "closed")
    turn.report("close", _("You close {thing}."), _("{Actor} closes {thing}."), thing=thing)
    _tell_the_far_side(turn, thing, _("{Thing} is closed from the other side.", thing=thing.the))


@verb("unlock {thing}", "unlock {thing} with|using {key}", thing=_that_is("locked"), key=HELD)
def unlock(turn: Turn, thing: Item | Door, key: Item | None = None) -> None:
    """Unlock something with a key that you carry."""
    if turn.opening(thing) != "locked":
        raise Refusal(_("{Thing} is not locked.", thing=thing.the))
    key = _key_for(turn, thing, key, _("You have no key that fits {thing}.", thing=thing.the))
    set_opening(turn, thing, "closed")
    turn.report("unlock", _("You unlock {thing} with {other}."), _("{Actor} unlocks {thing}."), thing=thing, other=key)


@verb("lock {thing}", "lock {thing} with|using {key}", thing=_that_is("open", "closed"), key=HELD)
def lock(turn: Turn, thing: Item | Door, key: Item | None = None) -> None:
    """Lock something with a key that you carry."""
    if key_of(thing) is None:
        raise Refusal(_("{Thing} has no lock.", thing=thing.the))
    opening = _opening(turn, thing, unless="locked")
    key = _key_for(turn, thing, key, _("You have no key that fits {thing}.", thing=thing.the))
    if thing.id in turn.around(key.id):
        raise Refusal(_("{Key} is inside {thing}.", key=key.the, thing=thing.the))
    if opening == "open":
        perform(turn, close, thing=thing)
    set_opening(turn, thing, "locked")
    turn.report("lock", _("You lock {thing} with {other}."), _("{Actor} locks {thing}."), thing=thing, other=key)
