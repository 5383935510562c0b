import unicodedata

import pytest
import wcwidth
from hypothesis import given, settings
from hypothesis import strategies as st

from mud.session.terminal.text import plain, wrap


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a\x1b[2Jb\x07c", "abc"),
        ("a\x1b]0;title\x07b", "ab"),
        ("a\x9b1mb\x1b", "a1mb"),
        ("\ufeffa\u202eb\tc", "ab c"),
        ("👩\u200d🚀 Zoë 北", "👩\u200d🚀 Zoë 北"),
    ],
)
def test_only_text_is_left(typed, shown):
    assert plain(typed) == shown


@settings(derandomize=True)
@given(st.text() | st.text("ab 灯笼。é\u0301\n\x1b[m"), st.integers(10, 50))
def test_whatever_the_text_it_fits_and_holds_no_control_codes(text, width):
    lines = wrap(plain(text), width).split("\n")
    assert all(wcwidth.width(line) <= width for line in lines)
    assert not any(unicodedata.category(character) == "Cc" for character in "".join(lines))


def test_wrapping_keeps_indents_paragraphs_and_commands_whole():
    assert wrap("  then type /save well-kept\n\nnext", 14) == "  then type\n  /save\n  well-kept\n\nnext"
