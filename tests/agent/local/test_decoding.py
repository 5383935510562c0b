import numpy as np
import pytest

from mud.agent.local import decoding

VOCABULARY = 32


class Table:
    """A runtime whose next-token probabilities are looked up by path. Token 0 has whatever is left over."""

    def __init__(self, table):
        self.table = table
        self.passes = []

    def logits(self, prompt, paths):
        self.passes.append(list(paths))
        rows = np.full((len(paths), VOCABULARY), 1e-9, np.float32)
        for row, path in zip(rows, paths, strict=True):
            for token, share in self.table.get(path, {}).items():
                row[token] = share
            row[0] = max(1 - row.sum(), 1e-9)
        return np.log(rows)


def probabilities(runtime, answers):
    steps = decoding.probabilities(runtime, (9,), answers)
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value


def test_the_likeliest_answer_need_not_start_with_the_likeliest_token():
    runtime = Table({(): {1: 0.6, 2: 0.4}, (1,): {3: 0.1}, (2,): {3: 0.9}})
    assert probabilities(runtime, [(1, 3), (2, 3)]) == pytest.approx([0.06, 0.36], abs=1e-4)


def test_forced_tokens_share_one_pass():
    runtime = Table({(): {1: 1}, (1,): {2: 1}, (1, 2): {3: 0.5}})
    assert probabilities(runtime, [(1, 2, 3)]) == pytest.approx([0.5], abs=1e-4)
    assert len(runtime.passes) == 1


def test_unlikely_branches_are_not_explored():
    runtime = Table({(): {1: 0.99}, (1,): {1: 1}})
    found = probabilities(runtime, [(token, 1) for token in range(1, VOCABULARY)])
    assert found == pytest.approx([0.99] + [0] * (VOCABULARY - 2), abs=1e-4)
    assert [len(paths) for paths in runtime.passes] == [1, 1]


def test_no_answers_cost_nothing():
    runtime = Table({})
    assert (probabilities(runtime, []), runtime.passes) == ([], [])


@pytest.mark.parametrize(("limit", "written"), [(9, [4, 5]), (1, [4])])
def test_writing_ends_at_a_stop_token_or_the_limit(limit, written):
    runtime = Table({(): {4: 0.9}, (4,): {5: 0.9}, (4, 5): {6: 0.9}})
    assert list(decoding.sample(runtime, (9,), limit, 0, {6})) == written
