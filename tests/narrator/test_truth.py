"""The filter on the sentences that it was tuned with. The held-out ones are only ever measured."""

from scripts.bench_truth import verdicts

KNOWN_MISSES = ["You land lightly beside the beacon."]


def test_untrue_sentences_are_withheld_and_fine_ones_are_not():
    wrong = [sentence for sentence, label, withheld, _ in verdicts("tuning") if withheld != (label == "untrue")]
    assert wrong == KNOWN_MISSES
