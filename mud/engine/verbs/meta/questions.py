"""Plain questions"""

from typing import Literal

from mud.engine.actions import perform
from mud.engine.core.grammar import Verb
from mud.engine.core.turn import Turn
from mud.engine.verbs import look
from mud.engine.verbs.meta import progress

_WHAT_IS = ("what's|whats", "what is|are")


def _question(name: str, answer: Verb, *phrasings: str, narrated: Literal["never", "always"] = "never") -> Verb:
    """A question that another verb answers. A narrator has more to say to an open one, so it gets those first."""

    def ask(turn: Turn, **arguments: object) -> None:
        perform(turn, answer, **arguments)

    ask.__doc__ = answer.help
    nature = "look" if answer.nature == "aside" else answer.nature
    return Verb(name, ask, phrasings, answer.slots, nature, narrated=narrated)


QUESTIONS = [
    _question("what_time", look.time, "what time is it", *(f"{start} the time" for start in _WHAT_IS)),
    _question(
        "what_i_carry",
        look.inventory,
        "what am i carrying|holding",
        "what do i have|carry",
        *(f"{start} in my bag|pack|pocket|pockets|inventory" for start in _WHAT_IS),
    ),
    _question(
        "how_i_am",
        progress.score,
        "how am i doing?",
        "count my? coins|money|gold",
        "how much money|gold do i have",
        "how many coins do i have",
    ),
    _question("where_to_go", look.exits, "where can i go"),
    _question("where_i_am", look.look, "where am i", narrated="always"),
    _question(
        "what_to_do",
        progress.hint,
        "what next",
        "what should|do|can i do next?",
        "i'm|im stuck|lost",
        narrated="always",
    ),
    _question("what_is_in", look.look_in, *(f"{start} in|inside {{thing}}" for start in _WHAT_IS), narrated="always"),
    _question(
        "what_it_is",
        look.examine,
        "who's {thing}",
        "who is|are {thing}",
        *(f"{start} {{thing}}" for start in _WHAT_IS),
        narrated="always",
    ),
]
