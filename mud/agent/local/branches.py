"""Weighs whole answers in a pass or two, by asking the model only where they part."""

import math
from collections.abc import Callable, Sequence
from itertools import takewhile

# A further pass costs as much as the first, so it is spent only on one likely group of answers.
WORTH_A_PASS = math.log(0.25)

Odds = Callable[[str], float]


def weigh_branches(answers: Sequence[Sequence[str]], odds_after: Callable[[Sequence[str]], Odds]) -> list[float]:
    """Log-probabilities for answers given as tokens. Those that start alike and are not told apart weigh the same."""
    first = odds_after([])
    weights = [first(answer[0]) for answer in answers]
    if not weights or max(weights) < WORTH_A_PASS:
        return weights
    likeliest = answers[weights.index(max(weights))][0]
    rivals = {place: answer for place, answer in enumerate(answers) if answer[0] == likeliest}
    columns = zip(*rivals.values(), strict=False)
    common = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
    if len(rivals) > 1 and all(len(answer) > len(common) for answer in rivals.values()):
        following = odds_after(common)
        onward = {place: following(answer[len(common)]) for place, answer in rivals.items()}
        for place, weight in onward.items():
            weights[place] += weight - max(onward.values())
    return weights
