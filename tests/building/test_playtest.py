import codecs

import pytest

from mud.building.playtest import playtest
from mud.content.loader import load_world
from tests.support.command import mud
from tests.support.quest import QUEST
from tests.support.server import SALTMARSH

WORLD = load_world(SALTMARSH)
WHOLE_QUEST = "".join(f"> {line}\n{words}\n\n" for line, words in QUEST)


def test_a_quest_is_played_through():
    assert str(playtest(WORLD, WHOLE_QUEST)) == f"transcript: passed, {len(QUEST)} commands"


def test_a_failure_names_its_line_and_shows_what_the_game_said():
    result = playtest(WORLD, "# The bridge.\n> west\nThe Beacon\n> look", "bridge.txt")
    assert str(result).splitlines() == [
        "bridge.txt:3: expected 'The Beacon', but the game went:",
        "    > west",
        "    The footbridge to the beacon is raised.",
    ]


@pytest.mark.parametrize(
    "transcript",
    [
        "The Quay\n>LOOK\n  wet   planks run\n! Marta",
        "> west\nis raised",
        "> n\n> ask marta about keeper\n“I don’t talk about him.”\n> talk to marta",
        "> /goto inn\n> eat apple\n> /wait 9m\n! apple\n> /WAIT 2m\napple is here again",
        "Bo> take pebble\n> take pebble\n! You take\npebble\n> say hi\nbo>\nTester says",
    ],
)
def test_these_pass(transcript):
    assert playtest(WORLD, transcript).failure is None


@pytest.mark.parametrize(
    ("transcript", "line", "words"),
    [
        ("> look\n! planks", 2, "did not expect 'planks'"),
        ("> inventory\nWet planks", 2, "expected 'Wet planks'"),
        ("> look\n> west\n> look", 2, "this is refused"),
        ("> frobnicate the sky\n! Marta", 1, "not understood without a narrator"),
        ("> /goto celar", 1, "did you mean 'cellar'?"),
        ("> /wait a bit", 1, "is not a duration"),
        ("> /save", 1, "'/wait DURATION', '/goto ROOM' and '/restart'"),
        ("look\nThe Quay", 1, "there is no command here"),
        ("> look\n!", 2, "no words follow"),
        pytest.param("> look\n" * 10_001, 10_001, "at most 10,000 commands", id="long"),
    ],
)
def test_these_fail(transcript, line, words):
    failure = playtest(WORLD, transcript).failure
    assert (failure.line, words in failure.message) == (line, True)


def test_what_was_played_passes_as_a_transcript():
    played = playtest(WORLD, f"{WHOLE_QUEST}Bo> say > hi\n> /wait 1m").played
    assert playtest(WORLD, played).commands == len(QUEST) + 2


async def test_files_as_editors_save_them(tmp_path):
    windows, latin, absent = (tmp_path / name for name in ("windows.txt", "latin.txt", "absent.txt"))
    windows.write_bytes(codecs.BOM_UTF8 + WHOLE_QUEST.replace("\n", " \r\n").encode())
    latin.write_bytes(b"> look\ncaf\xe9")
    status, said = await mud("playtest", SALTMARSH, latin, absent, windows)
    assert status == 1
    assert said.splitlines() == [
        f"{latin}:2: this is not UTF-8 text; save the file as UTF-8",
        f"{absent}:1: cannot read this file: No such file or directory",
        f"{windows}: passed, {len(QUEST)} commands",
    ]


async def test_having_no_transcripts_is_not_a_pass():
    status, said = await mud("playtest", SALTMARSH)
    assert (status, "There is no .txt file" in said) == (1, True)
