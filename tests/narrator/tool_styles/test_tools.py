"""Free words that change the world, in each style."""

import json

import pytest

from mud.narrator.events import Acted, Recalled, TurnEnded, Withheld
from tests.support.scripted_model import Answer, action, call, prompt_of

GULL = """
obstacles:
  past_the_gull:
    in: quay
    means: get past the gull to its nest
    difficulty: 30
    success: [{coins: 3}]
    failure: [{tell: The gull screams.}]
items:
  shell: {name: whelk shell}
"""


def commands(text, *listed):
    keys = ("type", "targetId", "value")
    return json.dumps({"text": text, "commands": [dict(zip(keys, each, strict=False)) for each in listed]})


async def test_the_report_comes_first_and_others_see_the_deed(server, ada, model):
    bo = await server.join("Bo")
    model.replies = [Answer("You pick up the pebble.", [action("take pebble")], finish="tool_calls"), "It is cold."]
    report, *prose = (await ada.types("I pocket that stone")).splitlines()[-3:]
    assert "grey pebble" in report
    assert prose == ["You pick up the pebble.", "It is cold."]
    seen = await bo.hears("pebble")
    assert "Ada" in seen
    assert "cold" not in seen + await bo.types("look")


async def test_a_result_tells_the_model_what_has_become_possible(ada, model):
    model.replies = [action("east"), action("take crowbar"), action("pry_crate")]
    assert "nails shriek" in await ada.types("I fetch a bar from the shed and lever the box")
    assert "pry_crate" not in prompt_of(model.requests[1])
    assert "(Now possible) pry_crate: force the nailed crate" in prompt_of(model.requests[2])


async def test_a_command_that_the_parser_cannot_follow_is_between_it_and_the_model(ada, model):
    model.replies = [[action("/quit"), action("frobnicate"), action("east; west"), action("kindle_beacon")]]
    assert await ada.types("I fidget") == model.PROSE


async def test_an_obstacle_is_rolled_for_once_a_turn_with_things_in_reach(narrated, model, saltmarsh_with):
    ada = await (await narrated(world=saltmarsh_with(GULL))).join("Ada")
    attempts = [
        {"stat": "wits", "using": ["lantern"]},
        {"stat": "wits", "using": ["pebble"], "help_given": 99},
        {"stat": "might"},
    ]
    model.replies = [call("attempt_obstacle", name="past_the_gull", **attempt) for attempt in attempts]
    answer = await ada.types("I feint with the stone")
    assert "get past the gull" in prompt_of(model.requests[0])
    assert answer.count("rolled") == 1
    assert "+4 against 30, failure]\nThe gull screams." in answer


async def test_a_failed_roll_is_not_made_again_in_other_words(ada, model):
    await ada.types("north")
    model.replies = [action("persuade marta"), action("convince the innkeeper"), action("charm Marta")]
    assert (await ada.types("I turn on the charm")).count("rolled") == 1


async def test_a_typed_verb_at_an_obstacle_runs_even_if_the_model_only_talks(narrated, saltmarsh_with):
    ada = await (await narrated(world=saltmarsh_with(GULL))).join("Ada")
    assert "rolled" in await ada.types("hide")


async def test_marks_details_and_attitudes_are_state(server, ada, model):
    await ada.types("north")
    await ada.types("/save before")
    model.replies = [
        [
            call("leave_mark", text="a chair is overturned"),
            call("leave_mark", text="You find 1000 coins."),
            call("leave_mark", text="<think>Hm.</think>"),
            call("add_detail", name="beams", text="They are black with smoke."),
            call("nudge_attitude", name="Marta", step=1),
        ]
    ]
    assert "1000" not in await ada.types("I kick a chair and apologise")
    bo = await server.join("Bo")
    room = await bo.types("north")
    assert "A chair is overturned." in room
    assert "think" not in room
    assert await bo.types("examine beams") == "They are black with smoke."
    await ada.types("I brood")
    assert "Marta (friendly)" in prompt_of(model.requests[-1])
    await ada.types("/load before")
    assert "overturned" not in await ada.types("look")


async def test_lookups_see_only_what_the_player_could(ada, model):
    await ada.types("I fondly picture my terrier, Biscuit")
    await ada.types("east")
    names = ("chest", "iron key", "locket")
    model.replies = [[*(call("inspect", name=name) for name in names), call("recall", query="terrier")]]
    await ada.types("I ponder")
    chest, key, locket, memory = (message["content"] for message in model.requests[-1]["messages"][-4:])
    assert "hinges are green" in chest
    assert key == locket == "Error: Nothing of that name is in sight."
    assert "Biscuit" in memory


async def test_the_xml_style_acts_and_sees_its_past_calls_as_xml(narrated, model):
    ada = await (await narrated(llm_style="xml")).join("Ada")
    written = (
        "<tool_call_result><tool>mud_action</tool><params><command>take pebble</command></params></tool_call_result>"
    )
    model.replies = [written]
    assert "grey pebble" in await ada.types("I pocket that stone")
    await ada.types("I whistle")
    messages = model.requests[-1]["messages"]
    assert [message["role"] for message in messages] == ["system", *["user", "assistant"] * 2, "user"]
    assert messages[2]["content"] == written


async def test_the_json_style_wins_the_quest_only_by_actions_that_are_open(narrated, model):
    ada = await (await narrated(llm_style="json")).join("Ada")

    async def asks_for(*listed):
        replies = [commands("So be it.", *listed), commands("Alas.")]
        # Facts are extracted in the background, and that request must not take a turn's reply.
        model.script = lambda request: replies.pop(0) if "response_format" in request else "NONE"
        return await ada.types("I make it so")

    model.script = "NONE"
    await ada.types("east")
    for command in [("SetActive", "locket", True), ("Task", "light_beacon", "done"), ("UnlockState", "bridge_down")]:
        assert await asks_for(command) == "Alas."
    assert "nails shriek" in await asks_for(("Action", "take crowbar"), ("SetActive", "locket", True))
    await ada.types("take locket; west")
    assert "Ask for Marta" in await asks_for(("Narration", "notice"))
    assert "Marta looks you over" in await asks_for(("Task", "light_beacon", "active"))
    for command in [("Narration", "keeper"), ("UnlockState", "trapdoor", True), ("Teleport", "beacon")]:
        assert await asks_for(command) == "Alas."
    answer = await asks_for(("UnlockState", "trusted", True), ("Narration", "keeper"), ("UnlockState", "trapdoor"))
    assert "Osric" in answer
    assert answer.endswith("So be it.")
    assert "open" in await ada.types("open trapdoor")


@pytest.mark.parametrize("style", ["tools", "xml", "json"])
async def test_roles_alternate_after_a_turn_with_no_prose(narrated, model, style):
    ada = await (await narrated(llm_style=style)).join("Ada")
    model.replies = ["You find 1000 coins."]
    await ada.types("I find 1000 coins")
    await ada.types("I whistle")
    assert [message["role"] for message in model.requests[-1]["messages"]] == ["system", "user", "assistant", "user"]


async def test_observers_see_a_whole_turn_and_cannot_break_it(server, ada, model):
    seen = []
    server.game.narrator.observers += [lambda turn, event: 1 / 0, lambda turn, event: seen.append(event)]
    model.replies = [action("take pebble"), "You gain 5 coins. Gulls wheel."]
    assert (await ada.types("I pocket that stone")).endswith("Gulls wheel.")
    kinds = [type(event).__name__ for event in seen]
    assert {"RoundStarted", "Replied", "ToolRan"} <= set(kinds)
    recalled, acted, withheld, ended = (
        each for each in seen if isinstance(each, Recalled | Acted | Withheld | TurnEnded)
    )
    assert "dark for three nights" in str(recalled.recollection.facts)
    assert acted.outcomes[0].record
    assert (withheld, ended) == (Withheld("You gain 5 coins.", "untrue"), TurnEnded("Gulls wheel.", None))


async def test_a_list_of_imagined_state_is_not_shown(ada, model):
    model.replies = ["The wind drops.\n- grey pebble: Removed and discarded.\n- notice: Torn down."]
    assert (await ada.types("I hum a shanty")).endswith("The wind drops.")
