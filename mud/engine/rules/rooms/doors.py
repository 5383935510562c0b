"""The open, closed or locked state of doors and containers, and their keys."""

from mud.engine.core.keys import OPENING, definition_of
from mud.engine.core.things import Door, Item
from mud.engine.core.turn import Turn
from mud.engine.core.view import View


def set_opening(turn: Turn, thing: Item | Door, opening: str) -> None:
    authored = thing.definition if isinstance(thing, Door) else thing.definition.container
    as_authored = authored is not None and authored.state == opening
    turn.set(OPENING, thing.id, None if as_authored else opening)
    if isinstance(thing, Door) and thing.definition.reset:
        if as_authored:
            turn.stop_timer(thing.id, "swing")
        else:
            turn.start_timer(thing.id, "swing", thing.definition.reset)


def key_of(thing: Item | Door) -> str | None:
    authored = thing.definition if isinstance(thing, Door) else thing.definition.container
    return authored.key if authored else None


def carried_key(view: View, thing: Item | Door) -> Item | None:
    keys = (item for item in view.showing_in(view.actor.id) if definition_of(item.id) == key_of(thing))
    return next((key for key in keys if isinstance(key, Item)), None)


def is_surface(thing: Item | Door) -> bool:
    return isinstance(thing, Item) and thing.definition.container is not None and thing.definition.container.surface
