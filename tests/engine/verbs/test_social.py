from functools import partial

import pytest

from mud.engine.improvisation import add_detail, leave_mark


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("say {name} %s $n", 'Ada says, "{name} %s $n"'),
        ("'hello. Then go north", 'Ada says, "hello. Then go north"'),
        ("bo, hello", 'Ada says to you, "hello"'),
        (":grins", "* Ada grins"),
        ("whisper bo psst", 'Ada whispers, "psst"'),
        ("wave at bo", "Ada waves to you."),
        ("chat anyone?", "[chat] Ada: anyone?"),
        ("give napkin to bo", "Ada takes the napkin.\nAda gives you the napkin."),
        ("give 5 coins to Bo", "Ada gives you 5 coins."),
        ("up", "Ada leaves, going up."),
    ],
)
def test_players_see_each_other(ada, bo, line, seen):
    ada.types(line)
    assert bo.reads() == seen


def test_a_whisper_is_not_overheard(fair, ada, bo):
    cy = fair.join("Cy")
    ada.types("whisper bo the key is mine")
    assert cy.reads() == "Ada whispers to Bo."


def test_tell_and_reply_reach_any_room(ada, bo):
    bo.does("up")
    ada.types("tell BO come down")
    assert bo.reads() == 'Ada tells you, "come down"'
    bo.types("reply no")
    assert ada.reads() == 'Bo tells you, "no"'


def test_a_player_named_like_an_item_hides_neither(fair, ada):
    napkin = fair.join("Napkin")
    assert ada.types("take napkin") == "You take the napkin."
    ada.does("give napkin to napkin")
    assert napkin.holds("napkin")


@pytest.mark.parametrize("line", ["say hi", "tell bo hi", "whisper bo hi", "chat hi", ":waves", "hug bo", "invite bo"])
def test_the_ignored_are_not_heard(ada, bo, line):
    bo.does("ignore ada")
    ada.types(line)
    assert bo.reads() == ""


def test_a_channel_can_be_left(ada, bo):
    bo.does("channel chat off")
    ada.types("chat hi")
    assert bo.reads() == ""


def test_followers_keep_up_until_shaken_off(ada, bo):
    bo.does("follow ada")
    assert not ada.tries("follow bo")[1]
    ada.does("up, go to green, east")
    assert bo.room == "stall"
    ada.does("lose bo, west")
    assert bo.room == "stall"


def test_a_party_is_by_invitation_and_shares_experience(ada, bo):
    assert bo.types("join ada") == "Ada has not invited you."
    ada.does("invite bo")
    bo.does("join ada, north")
    ada.does("north, kill boar")
    assert "60/100 experience" in bo.types("score")


def test_who(ada, bo):
    assert ada.types("who") == "2 players: Ada (level 1), Bo (level 1)."


def test_a_muted_player_leaves_nothing_for_others_to_read(ada, bo):
    ada.engine.context.muted.add(ada.id)
    for action in (partial(leave_mark, text="Rude words."), partial(add_detail, name="scrawl", text="Rude words.")):
        assert "muted" in ada.heard_in(ada.engine.run(ada.id, action))
    assert "Rude" not in bo.types("look") + bo.types("examine scrawl")
