import math

import pytest

from mud.agent.local.branches import weigh_branches

ODDS = {
    (): {"take": 0.7, "eat": 0.2, "go": 0.1},
    ("take", " red"): {" apple": 0.1, " hat": 0.4},
}


def weigh(*answers):
    asked = []

    def odds_after(begun):
        asked.append(tuple(begun))
        return lambda token: math.log(ODDS[tuple(begun)][token])

    spelled = [answer.replace(" ", "| ").split("|") for answer in answers]
    return [math.exp(weight) for weight in weigh_branches(spelled, odds_after)], asked


def test_answers_that_start_differently_take_one_pass():
    assert weigh("take red hat", "eat red apple") == (pytest.approx([0.7, 0.2]), [()])


def test_the_likeliest_answers_are_told_apart_where_they_part():
    odds, asked = weigh("take red apple", "take red hat", "go north")
    assert odds == pytest.approx([0.175, 0.7, 0.1])
    assert asked == [(), ("take", " red")]


def test_unlikely_answers_are_not_worth_a_second_pass():
    assert weigh("go north", "go south") == (pytest.approx([0.1, 0.1]), [()])


def test_an_answer_that_begins_another_weighs_the_same():
    assert weigh("take", "take red hat")[0] == pytest.approx([0.7, 0.7])


def test_no_answers_still_reads_the_prompt_so_that_it_is_cached():
    assert weigh() == ([], [()])
