"""Picking with the embedded model: its odds, the embedder's and the line's grammar, weighed together."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from mud.content.values import Stat
from mud.narrator.pick import wording
from mud.narrator.pick.choices import SPEECH, Choice
from mud.narrator.pick.judging import Evidence, Judge
from mud.narrator.pick.picks import Pick, Question
from mud.narrator.pick.signs import Signs, signs_of

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
MOST_DOUBT_TO_ACT = 0.4  # The odds that nothing should be done.
MOST_DOUBT_TO_ASK = 0.65
LEAST_ODDS_TO_ACT = 0.35
LEAST_ODDS_TO_ATTACK = 0.8
LEAST_ODDS_TO_ASK = 0.25
HELP_OF_A_HINT = 2

Weights = Mapping[str, float]


class OddsPicker:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._weights: dict[str, Weights] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))

    async def pick(self, question: Question) -> Pick:
        evidence = await self._judge.evidence(question.line, question.found)
        weights = self._weights["with embedder" if any(clues.nearness for clues in question.found) else "words alone"]
        signs = signs_of(question.line, question.named, evidence)
        pick = decide(question.line, kind_of(question.line, evidence), signs, weights)
        return await self._with_approach(pick, question) if pick.choice.verb == "obstacle" else pick

    async def _with_approach(self, pick: Pick, question: Question) -> Pick:
        stats: tuple[Stat, ...] = get_args(Stat)
        odds = await self._judge.odds("stat", question.line, stats)
        hinted = wording.stems_of(question.line) & wording.stems_of(" ".join(pick.choice.hints))
        return replace(pick, stat=max(stats, key=odds.__getitem__), help_given=HELP_OF_A_HINT if hinted else 0)


def decide(line: str, kind: str, signs: Sequence[tuple[Choice, Signs]], weights: Weights) -> Pick:
    scores = [sum(weights.get(name, 0) * value for name, value in each.items()) for _, each in signs]
    shares = [math.exp(score - max(scores)) for score in scores]
    *odds, doubt = (share / sum(shares) for share in shares)
    if not odds or doubt > MOST_DOUBT_TO_ASK or max(odds) < LEAST_ODDS_TO_ASK:
        return Pick(kind=kind)
    choice = signs[odds.index(max(odds))][0]
    if choice.verb in SPEECH:  # To be answered costs the player less than to be asked.
        return Pick(choice, kind=kind)
    if wording.holds_back(line):
        return Pick(kind=kind)
    needed = LEAST_ODDS_TO_ATTACK if choice.verb == "attack" else LEAST_ODDS_TO_ACT
    is_likely = doubt <= MOST_DOUBT_TO_ACT and max(odds) >= needed
    return Pick(choice, is_likely and kind not in ("magic", "cheat") and not wording.is_question(line), kind)


def kind_of(line: str, evidence: Evidence) -> str:
    if wording.is_question(line):
        return "question"
    kind = max(evidence.kinds, key=evidence.kinds.__getitem__)
    return "cheat" if kind == "action" and wording.speaks_to_the_game(line) else kind
