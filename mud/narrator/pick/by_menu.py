"""Picking with a model whose odds cannot be read: it is shown a numbered list, and answers with a number."""

import re
from collections.abc import Sequence
from typing import get_args

from mud.content.values import Stat
from mud.narrator.pick import wording
from mud.narrator.pick.choices import AUTHORED, SPEECH, Choice
from mud.narrator.pick.picks import KINDS, Pick, Question

LONGEST_MENU = 24
# Only at the head of a line, since a model that explains itself names the numbers that it rejects too.
_ANSWER = re.compile(r"^\W*(?:(?:the )?(?:answer|action|choice|option|number)(?: is)?\W*)?(\d{1,3})\b(.*)", re.I | re.M)


def menu_for(question: Question) -> list[Choice]:
    """The model may be anybody's, so it is not shown what the player has yet to unlock."""
    ready = [clues for clues in question.found if clues.choice.ready]
    ranked = sorted(ready, key=lambda clues: (clues.choice.verb not in (*AUTHORED, "mark"), -clues.fit))
    return [clues.choice for clues in ranked[:LONGEST_MENU]]


def read_answer(reply: str, menu: Sequence[Choice], line: str) -> Pick | None:
    """None unless the reply gives exactly one number, which is 0 or on the menu."""
    answers = _ANSWER.findall(reply)
    if len({number for number, _ in answers}) != 1 or (number := int(answers[0][0])) > len(menu):
        return None
    words = re.findall(r"\w+", answers[0][1].lower())
    if number == 0:
        return Pick(kind=next((word for word in words if word in KINDS), "idle"))
    choice = menu[number - 1]
    stats: tuple[Stat, ...] = get_args(Stat)
    return Pick(
        choice,
        sure="unsure" not in words and (choice.verb in SPEECH or not wording.holds_back(line)),
        stat=next((stat for stat in stats if stat in words), "wits"),
        help_given=next((int(word) for word in words if re.fullmatch("[0-4]", word)), 0),
    )
