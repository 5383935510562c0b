"""The filter on the sentences that it was tuned with. The held-out ones are only ever measured."""

from hypothesis import given, settings
from hypothesis import strategies as st

from mud.narrator.truth.claims import claims_in
from scripts.bench.truth import verdicts

KNOWN_MISSES = ["You land lightly beside the beacon."]
WORDS = 'You you your the not if and , " pick up take have give into north open dies hand yours it of key 5 é 你'


def test_untrue_sentences_are_withheld_and_fine_ones_are_not():
    wrong = [sentence for sentence, label, withheld, _ in verdicts("tuning") if withheld != (label == "untrue")]
    assert wrong == KNOWN_MISSES


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join))
def test_any_jumble_can_be_read_and_claims_nothing_once_supposed(jumble):
    assert all(len(claim.about) <= 8 for claim in claims_in(jumble))
    assert not list(claims_in("Imagine " + jumble))
