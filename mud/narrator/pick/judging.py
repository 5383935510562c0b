"""Questions for a model whose odds can be read. It writes nothing, and reads only the player's line."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from mud.agent.model import Message
from mud.narrator.pick.choices import AUTHORED, Choice
from mud.narrator.pick.clues import Clues
from mud.narrator.pick.picks import KINDS
from mud.narrator.pick.prompting import Lesson
from mud.narrator.pick.wording import VERB_WORDS

LEAST_ODDS = 1e-3
# A verb that the model often says in place of another.
STANDS_IN = {"drink": "eat", "wield": "use", "unlock": "open", "ask": "talk", "talk": "ask", "list": "buy"}
ANSWERS_FOR_A_VERB = 6


@runtime_checkable
class Scorer(Protocol):
    def keep_cached(self, opening: Sequence[Message]) -> None: ...

    async def weigh(self, messages: Sequence[Message], answers: Sequence[str]) -> list[float]: ...


@dataclass(frozen=True, slots=True)
class Evidence:
    """In log-probabilities."""

    kinds: Mapping[str, float]
    verbs: Sequence[tuple[Clues, float]]  # That the line means each choice's verb.


class Judge:
    def __init__(self, scorer: Scorer, lessons: Mapping[str, Lesson]) -> None:
        self._scorer = scorer
        self._lessons = lessons

    async def evidence(self, line: str, found: Sequence[Clues]) -> Evidence:
        kinds = await self.odds("kind", line, KINDS)
        words = {word for clues in found for word in _words_for(clues.choice)}
        verbs = await self.odds("verb", line, sorted(words))
        return Evidence(
            kinds={kind: _log(odds) for kind, odds in kinds.items()},
            verbs=[(clues, _log(sum(verbs[word] for word in _words_for(clues.choice)))) for clues in found],
        )

    async def odds(self, lesson: str, words: str, answers: Sequence[str]) -> dict[str, float]:
        weights = await self._scorer.weigh(self._lessons[lesson].asking(words), list(answers))
        return dict(zip(answers, map(math.exp, weights), strict=True))


def _log(odds: float) -> float:
    return math.log(odds + LEAST_ODDS)


def _words_for(choice: Choice) -> set[str]:
    if choice.verb in AUTHORED:
        phrases = (choice.means, *(choice.hints if choice.verb == "interact" else ()))
        return {"use", *(word.lower() for phrase in phrases for word in phrase.split()[:1])}
    words = VERB_WORDS.get(choice.verb, "").split()[:ANSWERS_FOR_A_VERB]
    return {*words, STANDS_IN.get(choice.verb, choice.verb)}
