"""Questions for a model whose odds can be read. It writes nothing, and reads only the line and a shortlist."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from mud.agent.model import Message
from mud.narrator.pick.choices import AUTHORED, NOTHING, Choice
from mud.narrator.pick.clues import Clues
from mud.narrator.pick.picks import KINDS
from mud.narrator.pick.prompting import Lesson

SHORTLIST = 6
LEAST_ODDS = 1e-3
# The words that the model may answer for a verb, beside the verb's own name.
VERB_WORDS = {
    "take": ("grab", "pick", "get"),
    "go": ("walk", "leave", "enter", "follow", "climb", "return"),
    "examine": ("look", "inspect"),
    "drink": ("eat",),
    "wield": ("use",),
    "unlock": ("open",),
    "talk": ("ask", "say", "greet", "thank", "tell"),
    "ask": ("talk",),
    "list": ("buy", "show"),
    "threaten": ("scare", "warn"),
    "clamber": ("climb",),
    "flee": ("run", "go"),
    "rest": ("sleep", "sit"),
    "mark": ("write", "draw", "build", "move", "tie"),
}


@runtime_checkable
class Scorer(Protocol):
    def keep_cached(self, opening: Sequence[Message]) -> None: ...

    async def weigh(self, messages: Sequence[Message], answers: Sequence[str]) -> list[float]: ...


@dataclass(frozen=True, slots=True)
class Hearing:
    """What the model made of one choice, in log-probabilities."""

    clues: Clues
    verb: float  # That the line means its verb.
    picked: float  # That it is the one on the shortlist.


@dataclass(frozen=True, slots=True)
class Evidence:
    kinds: Mapping[str, float]
    unreal: float
    no_verb: float
    none_picked: float
    hearings: Sequence[Hearing]


class Judge:
    def __init__(self, scorer: Scorer, lessons: Mapping[str, Lesson]) -> None:
        self._scorer = scorer
        self._lessons = lessons

    async def evidence(self, line: str, found: Sequence[Clues]) -> Evidence:
        kinds = await self.odds("kind", line, KINDS)
        real = await self.odds("real", line, ("yes", "no"))
        words = {word for clues in found for word in _words_for(clues.choice)}
        verbs = await self.odds("verb", line, sorted({*words, NOTHING.means}))
        shortlist = _shortlist(found, verbs)
        listed = [_briefly(clues.choice) for clues in shortlist]
        picked = await self.odds("choice", f"Actions: {'; '.join(listed)}\nPlayer: {line}", [*listed, NOTHING.means])
        return Evidence(
            kinds={kind: _log(odds) for kind, odds in kinds.items()},
            unreal=_log(real["no"]) - _log(real["yes"]),
            no_verb=_log(verbs[NOTHING.means]),
            none_picked=_log(picked[NOTHING.means]),
            hearings=[
                Hearing(clues, _verb_odds(clues.choice, verbs), _log(picked[words]))
                for clues, words in zip(shortlist, listed, strict=True)
            ],
        )

    async def odds(self, lesson: str, words: str, answers: Sequence[str]) -> dict[str, float]:
        weights = await self._scorer.weigh(self._lessons[lesson].asking(words), list(answers))
        return dict(zip(answers, map(math.exp, weights), strict=True))


def _briefly(choice: Choice) -> str:
    return choice.means.replace(" the ", " ") if choice.things else choice.means


def _log(odds: float) -> float:
    return math.log(odds + LEAST_ODDS)


def _words_for(choice: Choice) -> set[str]:
    if choice.verb in AUTHORED:
        phrases = (choice.means, *(choice.hints if choice.verb == "interact" else ()))
        return {"use", *(word.lower() for phrase in phrases for word in phrase.split()[:1])}
    return {choice.verb, *VERB_WORDS.get(choice.verb, ())}


def _verb_odds(choice: Choice, verbs: Mapping[str, float]) -> float:
    return _log(sum(verbs[word] for word in _words_for(choice)))


def _shortlist(found: Sequence[Clues], verbs: Mapping[str, float]) -> list[Clues]:
    """What an author wrote always gets a hearing, since no plain verb stands for it."""
    ranked = sorted(found, key=lambda clues: -clues.fit - 0.6 * _verb_odds(clues.choice, verbs))
    authored = [clues for clues in ranked if clues.choice.verb == "interact"][:2]
    authored += [clues for clues in ranked if clues.choice.verb == "obstacle"][:1]
    plain = [clues for clues in ranked if clues.choice.verb not in AUTHORED][: SHORTLIST - len(authored)]
    return [clues for clues in ranked if clues in authored or clues in plain]
