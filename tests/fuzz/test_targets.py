"""Keeps the targets of scripts/fuzz working, and tries a few of the same mutations with no atheris."""

import importlib
import logging
from random import Random

import pytest

from scripts.fuzz.mutations import mutated
from scripts.fuzz.target import TARGETS, Target, try_input

TRIES = 15


@pytest.mark.parametrize("name", TARGETS)
def test_mutated_samples_cause_no_fault(name, tmp_path):
    dice = Random(1)
    with importlib.import_module(f"scripts.fuzz.{name}").opened(tmp_path) as target:
        for _ in range(TRIES):
            try_input(target, mutated(dice.choice(target.seeds), target.words, dice).encode(errors="replace"))


def test_a_fault_that_the_server_only_logs_is_a_finding():
    target = Target(lambda text: logging.getLogger("mud").error("It broke", exc_info=KeyError(text)), seeds=())
    with pytest.raises(KeyError, match="typed"):
        try_input(target, b"typed")
