from typing import Annotated, Literal

from mud.agent.model import ToolCall
from mud.agent.tools import Toolbox, ToolResult, tool


@tool
async def attempt(who: str, /, stat: Annotated[Literal["might", "wits"], "What it tests"], tries: int = 1) -> str:
    """Try something."""
    return f"{who} rolls {stat} at {6 // tries}"


async def run(arguments):
    toolbox = Toolbox([attempt])
    return await toolbox.run(toolbox.normalize(ToolCall("attempt", arguments)), "Ada")


def test_the_schema_comes_from_the_signature():
    assert (attempt.spec.name, attempt.spec.description) == ("attempt", "Try something.")
    assert attempt.spec.parameters == {
        "type": "object",
        "properties": {
            "stat": {"type": "string", "enum": ["might", "wits"], "description": "What it tests"},
            "tries": {"type": "integer", "default": 1},
        },
        "required": ["stat"],
    }


async def test_arguments_are_typed_and_cannot_replace_the_context():
    assert await run('{"stat": "wits", "tries": "2", "who": "Bo"}') == ToolResult("Ada rolls wits at 3")
    assert await run('{"stat": "luck"}') == ToolResult("Error: stat: Input should be 'might' or 'wits'", failed=True)


async def test_a_tool_that_breaks_is_logged_and_tells_the_model_nothing_of_why(caplog):
    assert await run('{"stat": "wits", "tries": 0}') == ToolResult("Error: the tool broke.", failed=True)
    assert "ZeroDivisionError" in caplog.text
