import re

import pytest

from mud.content.loader import load_world
from tests.support.engine_harness import EngineHarness
from tests.support.server import SALTMARSH

# What Mudlet's generic mapper takes for a room, and for a move that failed.
A_ROOM = re.compile(r"Exits:|(?:visible|obvious) (?:path|exit)|exits? leading", re.IGNORECASE)
A_FAILED_MOVE = re.compile(r"You cannot go ")


@pytest.fixture
def newcomer():
    return EngineHarness(load_world(SALTMARSH)).join("Ada")


@pytest.mark.parametrize("line", ["up", "go southwest", "leave"])
def test_a_failed_move_names_the_ways_but_is_no_room_to_a_mapper(newcomer, line):
    said = newcomer.types(line)
    assert re.search(r"You can go .*north", said)
    assert not A_ROOM.search(said)


def test_a_mapper_knows_a_room_and_a_failed_move(newcomer):
    assert A_ROOM.search(newcomer.types("look"))
    assert A_FAILED_MOVE.match(newcomer.types("up"))
