"""Keeps the targets of scripts/fuzz working, and tries a few of the same mutations with no atheris."""

import logging
from pathlib import Path
from random import Random

import pytest

import mud
from scripts.fuzz.mutations import mutated
from scripts.fuzz.target import TARGETS, FuzzTarget, try_input

TRIES = 15


@pytest.mark.parametrize("name", TARGETS)
def test_mutated_samples_cause_no_fault(name, tmp_path):
    dice = Random(1)
    with TARGETS[name].load()(tmp_path) as target:
        for _ in range(TRIES):
            try_input(target, mutated(dice.choice(target.seeds), target.words, dice).encode(errors="replace"))


@pytest.mark.parametrize("name", TARGETS)
def test_the_code_to_instrument_exists(name):
    """After a move, fuzzing would otherwise go on with no coverage to guide it."""
    assert [path for path in TARGETS[name].instrumented if not Path(mud.__file__).parent.joinpath(path).exists()] == []


def test_a_fault_that_the_server_only_logs_is_a_finding():
    target = FuzzTarget(lambda text: logging.getLogger("mud").error("It broke", exc_info=KeyError(text)), seeds=())
    with pytest.raises(KeyError, match="typed"):
        try_input(target, b"typed")
