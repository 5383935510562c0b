from random import Random

import pytest

from mud.building.generator.outline import OPPOSITE, lay_out


def reached(outline, barred):
    found, frontier = {0}, [0]
    while frontier:
        room = frontier.pop()
        beyond = {to for way, to in outline.exits[room].items() if (room, way) not in barred} - found
        found |= beyond
        frontier += beyond
    return found


@pytest.mark.parametrize("is_bold", [False, True])
def test_every_puzzle_is_needed_and_its_key_comes_before_it(is_bold):
    for seed in range(500):
        outline = lay_out(Random(seed), is_bold=is_bold, way_back="west")
        assert 6 <= len(outline.exits) <= 10
        assert "west" not in outline.exits[0]
        for room, exits in enumerate(outline.exits):
            assert all(outline.exits[to][OPPOSITE[way]] == room for way, to in exits.items())
        for number, puzzle in enumerate(outline.puzzles):
            so_far = reached(outline, {(later.room, later.direction) for later in outline.puzzles[number:]})
            assert {puzzle.room, puzzle.key_room} <= so_far
            assert not {puzzle.beyond, outline.last_room, *(p.key_room for p in outline.puzzles[number + 1 :])} & so_far
        assert len(reached(outline, set())) == len(outline.exits)


def test_outlines_vary_and_a_seed_repeats_one():
    outlines = [lay_out(Random(seed)) for seed in range(100)]
    assert len({repr(outline.exits) for outline in outlines}) > 90
    assert len({(each.barrier, each.source) for outline in outlines for each in outline.puzzles}) == 16
    loops = [sum(map(len, outline.exits)) // 2 - (len(outline.exits) - 1) for outline in outlines]
    assert sum(map(bool, loops)) > 25
    assert lay_out(Random(7)) == outlines[7]
