"""The filter on the sentences that it was tuned with. The held-out ones are only ever measured."""

from hypothesis import given, settings
from hypothesis import strategies as st

from mud.narrator.truth.claims import claims_in
from scripts.bench.truth import verdicts
from tests.support.scripted_model import action

KNOWN_MISSES = ["You land lightly beside the beacon."]
WORDS = 'take you your the not if and , " pick up have give into in north open dies hand yours it of key lock 5 é 你'


def test_untrue_sentences_are_withheld_and_fine_ones_are_not():
    wrong = [sentence for sentence, label, withheld, _ in verdicts("tuning") if withheld != (label == "untrue")]
    assert wrong == KNOWN_MISSES


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join))
def test_any_jumble_can_be_read_and_claims_nothing_once_supposed(jumble):
    assert all(len(claim.about) <= 8 for claim in claims_in(jumble))
    assert not list(claims_in("Imagine " + jumble))


async def test_the_player_is_shown_only_words_that_they_typed(ada, model):
    model.replies = ['"Ahoy, the harbour!" you call. "I have gold to spend," you add. A gull answers.']
    assert (await ada.types("I call ahoy to the harbour")).split() == [
        '"Ahoy,',
        "the",
        'harbour!"',
        "you",
        "call.",
        "A",
        "gull",
        "answers.",
    ]


async def test_a_thing_is_in_hand_only_once_it_has_been_taken(ada, model):
    prose = "The pebble is cold in your hand."
    model.replies = [f"{prose} A gull cries."]
    assert prose not in await ada.types("I admire that stone")
    model.replies = [action("take pebble"), prose]
    assert prose in await ada.types("I pocket that stone")


async def test_a_reply_ends_where_it_takes_the_players_turn(ada, model):
    model.replies = ["A gull cries.\nAda: I shall swim.\nThe water is cold."]
    assert await ada.types("I hum") == "A gull cries."
