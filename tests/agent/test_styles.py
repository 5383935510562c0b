import json
from typing import Annotated

import pytest

from mud.agent.model import ToolCall
from mud.agent.styles import JsonStyle, XmlStyle
from mud.agent.tools import ToolError, tool
from tests.support.scripted_model import prompt_of


def xml(params, name="mud_action"):
    return (
        f"<tool_call_result><tool>{name}</tool><reason>Asked to.</reason><params>{params}</params></tool_call_result>"
    )


def to_call(command):
    if command.type != "Task":
        raise ToolError(f"Nothing here does {command.type}.")
    return ToolCall("mud_action", json.dumps({"command": f"take {command.target_id}"}))


def answer(text, *things, kind="Task"):
    return json.dumps({"text": text, "commands": [{"type": kind, "targetId": each, "value": True} for each in things]})


JSON = JsonStyle("Task takes a thing.", to_call)


@pytest.mark.parametrize(
    "params",
    [
        "<command>say fish & chips < 3</command>",
        "\n <command>say fish &amp; chips &lt; 3</command>\n",
        "<command><![CDATA[say fish & chips < 3]]></command>",
        '<param name="command">say fish & chips < 3</param>',
        '{"command": "say fish & chips < 3"}',
        "say fish & chips < 3",
    ],
)
async def test_an_xml_call_runs_and_is_not_shown(model, agent, params):
    model.replies = [f"<think>{xml('say no')}</think>Hm. ```xml\n{xml(params)}\n```", "They hear you."]
    await agent.turn(style=XmlStyle())
    assert (agent.pantry.done, agent.shown) == (["say fish & chips < 3"], "Hm. They hear you.")
    first, second = model.requests
    assert "tools" not in first
    assert "mud_action: Run one command." in first["messages"][0]["content"]
    assert "<params><command>...</command></params>" in first["messages"][0]["content"]
    assert "Done: say fish &amp; chips &lt; 3." in second["messages"][-1]["content"]


async def test_the_last_xml_round_lists_no_tools(model, agent):
    model.replies = [xml("say hello")] * 2
    await agent.turn(style=XmlStyle())
    assert ["Run one command." in prompt_of(request) for request in model.requests] == [True, True, False]


async def test_half_an_xml_call_is_not_run(model, agent):
    model.replies = [xml("<command>take apple</command>").removesuffix("</params></tool_call_result>")]
    await agent.turn(style=XmlStyle())
    assert (agent.pantry.done, agent.shown) == ([], model.PROSE)
    assert "left open" in prompt_of(model.requests[1])


@pytest.mark.parametrize(
    ("using", "expected"),
    [
        ("<using>rope</using>", ["rope"]),
        ("<using>rope</using><using>hook</using>", ["rope", "hook"]),
        ("<using><item>rope</item><item>hook</item></using>", ["rope", "hook"]),
        ('<using>["rope", "hook"]</using>', ["rope", "hook"]),
        ("<using></using>", []),
    ],
)
async def test_xml_arguments_get_their_types(model, agent, using, expected):
    got = []

    def climb(metres: "Annotated[int, 'How far']", using: list[str]) -> str:
        got.append((metres, using))
        return "Up."

    model.replies = [xml(f"<metres>3</metres>{using}", "climb")]
    await agent.turn(style=XmlStyle(), tools=[tool(climb)])
    assert got == [(3, expected)]
    assert '"metres": {"description": "How far", "type": "integer"}' in prompt_of(model.requests[0])


@pytest.mark.parametrize("wrapping", ["{}", "```json\n{}\n```", "<think>{{a}}</think>Here you are: {} Enjoy!"])
async def test_json_runs_its_commands_and_shows_only_its_text(model, agent, wrapping):
    model.replies = [wrapping.format(answer("Both are yours.", "apple", "pear"))]
    await agent.turn(style=JSON)
    assert (agent.pantry.done, agent.shown) == (["take apple", "take pear"], "Both are yours.")
    (request,) = model.requests
    assert request["response_format"] == {"type": "json_object"}
    assert "Task takes a thing." in request["messages"][0]["content"]


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (answer("It is yours.", "moon"), "There is no moon here."),
        (answer("It is yours.", "apple", kind="Wish"), "Nothing here does Wish."),
        (answer("It is yours.", "apple")[:-2], "not one whole JSON object"),
        ('{"text": "It is yours.", "commands": ["take apple"]}', "A command is an object"),
    ],
)
async def test_json_text_is_not_shown_when_a_command_fails(model, agent, reply, told):
    model.replies = [reply, answer("No luck.")]
    await agent.turn(style=JSON)
    assert (agent.pantry.done, agent.shown) == ([], "No luck.")
    assert told in prompt_of(model.requests[1])


async def test_json_text_is_not_shown_when_its_commands_came_too_late_to_run(model, agent):
    model.replies = [answer("The moon is yours.", "moon"), answer("The sun is yours.", "sun")]
    model.script = answer("The apple is yours.", "apple")
    await agent.turn(style=JSON)
    assert (agent.pantry.done, agent.shown) == ([], "")


async def test_plain_prose_is_accepted_in_place_of_json(model, agent):
    assert (await agent.turn(style=JSON)).prose == model.PROSE
