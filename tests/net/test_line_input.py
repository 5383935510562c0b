from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mud.net.line_input import LineSplitter

LONGEST_LINE = 4000


def lines_of(*pieces, finished=False):
    splitter, lines = LineSplitter(LONGEST_LINE), []
    for piece in pieces:
        splitter.feed(piece)
        lines += iter(splitter.next_line, None)
    if finished:
        splitter.finish()
        lines += iter(splitter.next_line, None)
    return lines


@settings(derandomize=True)
@given(
    typed=st.lists(st.tuples(st.text("ab 北", min_size=1), st.sampled_from(["\r\n", "\n", "\r\0", "\r"]))),
    cuts=st.sets(st.integers(0, 60)),
)
def test_lines_are_the_same_wherever_the_packets_are_cut(typed, cuts):
    text = "".join(line + ending for line, ending in typed)
    edges = [0, *sorted(cuts), None]
    pieces = [text[start:end] for start, end in pairwise(edges)]
    assert lines_of(*pieces) == [line for line, _ in typed]


@pytest.mark.parametrize(
    ("typed", "line"),
    [("wx\bez\x7fst\n", "west"), ("\b\bup\n", "up"), ("北南\x7f\n", "北"), ("oops\x15down\n", "down")],
)
def test_editing_keys_edit(typed, line):
    assert lines_of(typed) == lines_of(*typed) == [line]


def test_blank_lines_are_lines():
    assert lines_of("\r\n\r", "\n\n") == ["", "", ""]


@pytest.mark.parametrize("text", ["look\neast", "look\neast\n", "look\r\0east\r\0"])
def test_the_last_line_needs_no_ending(text):
    assert lines_of(text, finished=True) == ["look", "east"]


def test_an_endless_line_takes_no_more_room_than_the_limit_and_stays_too_long():
    too_long, after = lines_of(*["x" * 10_000] * 50, "\b\b\nlook\n")
    assert (len(too_long), after) == (LONGEST_LINE + 1, "look")
