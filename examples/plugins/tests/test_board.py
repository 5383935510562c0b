from pathlib import Path

import pytest

pytest_plugins = ["mud.testing"]

BOARD = Path(__file__).parents[1] / "board.py"
NOTHING_NEW = "No new notices. /board all shows the old ones."


@pytest.fixture
def game(start_game):
    return start_game(BOARD)


def test_each_player_reads_what_is_new_to_them_across_a_restart(game):
    ada, bo = game.join("Ada"), game.join("Bo")
    assert bo.types("/board") == "The board is empty."
    ada.types("/post Boat for sale, {cheap}.")
    assert bo.types("/board") == "1. Ada: Boat for sale, {cheap}."
    ada.types("/post Sold.")
    game.restart()
    bo = game.join("Bo")
    assert bo.types("/board") == "2. Ada: Sold."
    assert bo.types("/board") == NOTHING_NEW


def test_a_load_takes_back_what_was_read_but_not_what_others_posted(game):
    ada, bo = game.join("Ada"), game.join("Bo")
    bo.types("/save")
    ada.types("/post Fair on Friday.")
    bo.types("/board")
    bo.types("/load")
    assert bo.types("/board") == "1. Ada: Fair on Friday."


def test_undo_takes_down_ones_own_notice_alone(game):
    ada, bo = game.join("Ada"), game.join("Bo")
    ada.types("/post Oops.")
    bo.types("/post Lost: a cat.")
    assert ada.types("/undo") == "Undone: You pin up your notice."
    assert ada.types("/board all") == "1. Bo: Lost: a cat."


def test_an_admin_moderates_it(game):
    ada, root = game.join("Ada"), game.join("Rook", role="admin")
    ada.types("/post Spam.")
    assert ada.types("/unpost 1") == "Only an admin can do that."
    assert root.types("/unpost 1") == "You take the notice down."
    root.types("/mute Ada")
    assert ada.types("/post More spam.") == "Guests and muted players cannot post."
    assert root.types("/board") == "The board is empty."


def test_the_board_keeps_only_the_newest_notices(game):
    ada = game.join("Ada")
    for number in range(1, 33):
        ada.types(f"/post Notice {number}.")
    lines = ada.types("/board").splitlines()
    assert (len(lines), lines[0]) == (30, "1. Ada: Notice 3.")
