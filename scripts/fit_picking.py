"""Fits mud/narrator/pick/weights.json to the tuning lines. Run it after changing the picking prompts or signs.

The fit is a conditional logit with a ridge penalty: a few dozen weights, none of which names a word, thing or world.
"""

import argparse
import asyncio
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from labelled_lines import PLAYER, Labelled, labelled_lines
from picked_lines import open_models

from memory import Embedder
from mud.agent.local.settings import DEFAULT_MODEL
from mud.narrator.pick.by_odds import WEIGHTS_FILE
from mud.narrator.pick.judging import Judge
from mud.narrator.pick.picks import question_for
from mud.narrator.pick.signs import Signs, signs_of

RIDGE = 0.3
STEPS = 40
STEP_SIZE = 0.6

Example = list[tuple[Signs, bool]]  # Each choice's signs, and whether it is right.


async def example_of(labelled: Labelled, judge: Judge, embedder: Embedder) -> Example:
    engine = labelled.engine()
    handoff = engine.play(PLAYER, labelled.line).handoff
    if handoff is None:
        return []
    question = await question_for(engine.view(PLAYER), handoff, embedder)
    signs = signs_of(question.line, question.named, await judge.evidence(question.line, question.found))
    return [(each, labelled.accepts(choice) if labelled.is_doable else choice.verb == "none") for choice, each in signs]


def fit(examples: Sequence[Example]) -> dict[str, float]:
    names = sorted({name for example in examples for signs, _ in example for name in signs})
    tables = [
        (np.array([[signs.get(name, 0) for name in names] for signs, _ in example]), np.array(rights))
        for example in examples
        if any(rights := [right for _, right in example])
    ]
    weights = np.zeros(len(names))
    for _step in range(STEPS):  # Newton's method, damped.
        slope, curvature = RIDGE * weights, RIDGE * np.eye(len(names))
        for table, right in tables:
            scores = table @ weights
            odds = np.exp(scores - np.logaddexp.reduce(scores))
            centred = table - odds @ table
            slope = slope + (odds - odds * right / (odds @ right)) @ table
            curvature = curvature + centred.T @ (centred * odds[:, None])
        step = np.linalg.solve(curvature, slope)
        weights = weights - STEP_SIZE * step / max(1, np.abs(step).max())
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


async def fit_both(scores: Path | None) -> None:
    async with open_models(DEFAULT_MODEL, scores) as (judge, embedder):
        write_weights([await example_of(labelled, judge, embedder) for labelled in labelled_lines("tuning")])


def write_weights(examples: Sequence[Example]) -> None:
    unembedded = [[(signs | {"nearness": 0}, right) for signs, right in example] for example in examples]
    weights = {"with embedder": fit(examples), "words alone": fit(unembedded)}
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scores", type=Path, metavar="FILE", help="keep the model's odds here between runs")
    asyncio.run(fit_both(parser.parse_args().scores))
