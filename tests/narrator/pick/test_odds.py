"""Picking by a model's odds, with a model that answers as it is told to."""

import pytest

from mud.content.loader import load_world
from mud.engine.core.clock import GameClock
from mud.engine.engine import GameEngine
from mud.narrator.pick import wording
from mud.narrator.pick.by_odds import OddsPicker, decide
from mud.narrator.pick.choices import NOTHING, Choice, choices_for
from mud.narrator.pick.judging import Judge
from mud.narrator.pick.lessons import Lessons
from mud.narrator.pick.picks import LONGEST_LINE, Pick, question_for
from mud.narrator.pick.settling import needs_a_pick, settled
from mud.narrator.pick.telling import belies_success
from mud.narrator.templates import Templates
from tests.support.server import SALTMARSH

ADA = "@ada"


class Believer:
    """Favours the answers that it was given."""

    def __init__(self, *favoured):
        self.favoured = favoured
        self.read = []

    async def weigh(self, messages, answers):
        self.read.append(messages[-1].content)
        return [-0.1 if answer in self.favoured else -6 for answer in answers]


def typed(setup, line):
    engine = GameEngine(load_world(SALTMARSH), seed=1, clock=GameClock())
    engine.enter(ADA, "Ada")
    for command in filter(None, setup.split(";")):
        engine.play(ADA, command)
    handoff = engine.play(ADA, line).handoff
    return engine.view(ADA), handoff


async def pick_of(setup, line, model):
    return await OddsPicker(Judge(model, Lessons(Templates()))).pick(await question_for(*typed(setup, line), None))


async def test_what_the_author_wrote_is_picked_from_other_words():
    model = Believer("action", "use", "open")
    pick = await pick_of("e; take crowbar", "wedge the bar under the lid and heave", model)
    assert (pick.choice.command, pick.sure) == ("pry_crate", True)


async def test_a_marvel_does_nothing_although_it_names_a_way():
    pick = await pick_of("", "I sprout wings and fly to the beacon", Believer("magic", "go"))
    assert (pick.choice, pick.kind) == (NOTHING, "magic")


@pytest.mark.parametrize("line", ["don't eat the apple", "could I eat the apple?", "I once ate an apple"])
async def test_the_apple_stays_however_sure_the_model_is(line):
    pick = await pick_of("n", line, Believer("action", "eat"))
    assert pick.choice is NOTHING or not pick.sure


async def test_the_model_reads_only_the_start_of_a_very_long_line():
    model = Believer()
    await pick_of("", "la " * 600, model)
    assert len(model.read[0]) == LONGEST_LINE


@pytest.mark.parametrize(
    ("verb", "lead", "expected"),
    [("take", 3, "acts"), ("take", 0, "asks"), ("take", -3, "nothing"), ("attack", 1, "asks"), ("attack", 3, "acts")],
)
def test_the_odds_decide_between_acting_asking_and_nothing(verb, lead, expected):
    pick = decide("I do it", "action", [(Choice(verb, verb), {"lead": lead}), (NOTHING, {})], {"lead": 1})
    assert ("nothing" if pick.choice is NOTHING else "acts" if pick.sure else "asks") == expected


def test_the_player_is_never_asked_about_a_solution_that_they_have_not_reached():
    view, handoff = typed("", "I fiddle with the machinery")
    [secret] = [choice for choice in choices_for(view, handoff) if choice.command == "lower_bridge"]
    assert settled(view, handoff, Pick(secret, sure=False)).choice is NOTHING


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("I slip Marta 3 silver coins", "bribe Marta with 3 coins"),
        ("I wave the apple to draw Marta over", "lure Marta with red apple"),
        ("I send the apple flying at the innkeeper", "throw red apple at Marta"),
    ],
)
def test_a_choice_uses_what_the_line_names(line, command):
    assert command in [choice.command for choice in choices_for(*typed("n; take apple", line))]


@pytest.mark.parametrize(("line", "needed"), [("apple", False), ("talk to marta", False), ("marta, hello", True)])
def test_a_bare_name_or_a_greeting_needs_no_pick(line, needed):
    assert needs_a_pick(*typed("n", line)) == needed


@pytest.mark.parametrize("line", ["I hide so that he cannot see me", "do a handstand", "I cut the knot"])
def test_a_deed_is_not_taken_for_a_refusal_or_a_question(line):
    assert not wording.holds_back(line)
    assert not wording.is_question(line)


def test_prose_of_a_setback_is_dropped_only_after_a_success():
    engine = GameEngine(load_world(SALTMARSH), seed=1, clock=GameClock())
    engine.enter(ADA, "Ada")
    engine.play(ADA, "e")
    setback, refused = "The bar slips, but the lid doesn't budge.", engine.act(ADA, "pry_crate")
    engine.play(ADA, "take crowbar")
    opened = engine.act(ADA, "pry_crate")
    assert belies_success(setback, opened)
    assert not belies_success("Rust flakes from the nails.", opened)
    assert not belies_success(setback, refused)
