"""Marks and details that play adds to a room. Marks show in its description; details can be examined."""

from mud.engine.core.keys import DETAIL, MARK
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.words import mentions

MOST_DETAILS = 20


def marks_in(view: View, room: str) -> list[str]:
    marks = view.state.details(MARK, room)
    return [marks[serial] for serial in sorted(marks)] if marks else []


def has_mark(view: View, words: str) -> bool:
    for serial, text in view.state.details(MARK, view.room).items():
        if mentions(text, words):
            view.rely(MARK.key(view.room, serial))
            return True
    return False


def add_mark(turn: Turn, text: str) -> None:
    """Add a mark to the room, dropping the oldest if the room is at its limit."""
    marks = turn.state.details(MARK, turn.room)
    if text in marks.values():
        return
    for serial in sorted(marks, reverse=True)[turn.context.marks_per_room - 1 :]:
        turn.clear(MARK, turn.room, serial)
    turn.set(MARK, turn.room, text, turn.serial())


def keep_detail(turn: Turn, word: str, text: str) -> None:
    details = turn.state.details(DETAIL, turn.room)
    if len(details) >= MOST_DETAILS:
        turn.clear(DETAIL, turn.room, min(details, key=lambda kept: details[kept][1]))
    turn.set(DETAIL, turn.room, (text, turn.number), word)
