"""Choosing among given answers, and sampling free text. Both pause after each pass, so that other work can go first."""

from collections import defaultdict
from collections.abc import Collection, Generator, Iterator, Sequence

import numpy as np

from mud.agent.local.runtimes.runtime import Floats, Runtime, Tokens

TOKENS_A_PASS = 10  # A pass over a few tokens costs little more than a pass over one.
MOST_PASSES = 8
# A branch is left unexplored if it is less likely than this, or than this share of the best answer so far.
LEAST_PROBABILITY = 0.002
LEAST_SHARE_OF_BEST = 0.1
TOP_K = 20


def probabilities(runtime: Runtime, prompt: Tokens, answers: Sequence[Tokens]) -> Generator[None, None, list[float]]:
    """For each answer, the probability that the model's reply begins with it; 0 if it is too unlikely to pursue.

    The answers are a grammar, held as a trie and searched best first. Probabilities are not renormalized to it, so a
    low total shows that the model would rather have said something else.
    """
    children: dict[Tokens, set[int]] = defaultdict(set)
    for answer in answers:
        for length, token in enumerate(answer):
            children[answer[:length]].add(token)
    known: dict[Tokens, float] = {(): 1.0}
    frontier: list[Tokens] = [()] if children else []
    for _pass in range(MOST_PASSES):
        best = max((known.get(answer, 0) for answer in answers), default=0)
        least = max(LEAST_PROBABILITY, LEAST_SHARE_OF_BEST * best)
        frontier = sorted((node for node in frontier if known[node] >= least), key=lambda node: -known[node])
        if not frontier:
            break
        nodes = _next_pass(frontier, known, children)
        for node, logits in zip(nodes, runtime.logits(prompt, nodes), strict=True):
            shares = _softmax(logits)
            for token in children[node]:
                known[(*node, token)] = known[node] * float(shares[token])
                if (*node, token) in children:
                    frontier.append((*node, token))
        frontier = [node for node in frontier if node not in nodes]
        yield
    return [known.get(answer, 0.0) for answer in answers]


def _next_pass(frontier: list[Tokens], known: dict[Tokens, float], children: dict[Tokens, set[int]]) -> list[Tokens]:
    """The likeliest nodes, and those below them as if each branch were as likely as the next. Parents come first."""
    guesses = {node: known[node] for node in frontier}
    least = LEAST_SHARE_OF_BEST * known[frontier[0]]
    nodes: list[Tokens] = []
    while guesses and len(nodes) < TOKENS_A_PASS and guesses[node := max(guesses, key=guesses.__getitem__)] >= least:
        nodes.append(node)
        share = guesses.pop(node) / len(children[node])
        guesses |= {(*node, token): share for token in children[node] if (*node, token) in children}
    return nodes


def sample(
    runtime: Runtime, prompt: Tokens, max_tokens: int, temperature: float, stop_tokens: Collection[int]
) -> Iterator[int]:
    random = np.random.default_rng()
    written: Tokens = ()
    while len(written) < max_tokens:
        [logits] = runtime.logits(prompt, [written])
        likeliest = np.argpartition(logits, -TOP_K)[-TOP_K:]
        token = int(random.choice(likeliest, p=_softmax(logits[likeliest] / max(temperature, 1e-4))))
        if token in stop_tokens:
            return
        written += (token,)
        yield token


def _softmax(logits: Floats) -> Floats:
    powers: Floats = np.exp(logits - logits.max())
    powers /= powers.sum()
    return powers
