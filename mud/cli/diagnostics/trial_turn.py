"""Plays one turn against an API as the narrator would: a past turn, the game's tools, a call, its result and prose."""

import time
from collections.abc import AsyncGenerator
from dataclasses import replace

from mud.agent import events
from mud.agent.api.factory import Api
from mud.agent.api.route import Route
from mud.agent.loop import Limits, run_agent
from mud.agent.model import Fault, Message, ModelWrapper, Reply, Request, ToolCall
from mud.agent.styles import JsonStyle, Style, ToolsStyle, XmlStyle
from mud.agent.tools import Tool, Toolbox, finish
from mud.cli.diagnostics.findings import Finding, fail, note, ok
from mud.narrator.templates import Templates
from mud.narrator.tool_styles import history
from mud.narrator.tool_styles.json_commands import bring_about, to_call
from mud.narrator.tool_styles.tools import GAME_TOOLS

RULES = Message(
    "system",
    "You narrate a text adventure. Have the game run each command, then tell its result in a sentence.",
)
PAST_TURN = (
    Message("user", "open door"),
    Message("assistant", "", (ToolCall("mud_action", '{"command": "open door"}', "c00000001"),)),
    Message("tool", "You open the door.", call_id="c00000001"),
    Message("assistant", "The door swings wide."),
)
LINE = Message("user", "take lantern")
RESULT = "You take the lantern."
ADVICE = {
    Fault.UNREACHABLE: "Start the model's server, or correct --llm-url.",
    Fault.REJECTED: "Check the key and --llm-model. If the server has no tools, try --llm-style xml.",
    Fault.QUOTA_SPENT: "Add credit with the provider, or use another key.",
    Fault.RATE_LIMITED: "Try again in a minute.",
    Fault.LOADING: "Try again once it has loaded.",
    Fault.TIMED_OUT: "Use a quicker model, or raise --llm-turn-seconds.",
    Fault.CONTEXT_TOO_LONG: "Give the model's server a larger context.",
}
OTHER_ADVICE = "Check that --llm-url is an OpenAI-compatible API, which usually ends in /v1."
SECOND_ROUND_ADVICE = "It made a call, but failed when given the result. Try --llm-style xml, or another model."


class _OneRoute(ModelWrapper):
    """One key at one URL, since the pool would hide a failing route behind a working one."""

    def __init__(self, api: Api, route: Route) -> None:
        super().__init__(api.pool)
        self._route = route

    def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        return self._route.endpoint.chat(replace(request, max_tokens=self.max_output_tokens), self._route.key, None)


async def try_route(api: Api, route: Route, style_name: str, templates: Templates) -> Finding:
    """Play the turn by one route, and say how it went."""
    style, tools, past = _style_named(style_name, templates)
    calls: list[ToolCall] = []

    async def note_calls(event: events.Event) -> None:
        if isinstance(event, events.ToolRan) and event.call.name != finish.spec.name and not event.result.failed:
            calls.append(event.call)

    await route.endpoint.connection()
    began = time.monotonic()
    result = await run_agent(
        _OneRoute(api, route),
        Request((RULES, *past, LINE)),
        Toolbox(map(_pretending, tools)),
        emit=note_calls,
        style=style,
        limits=Limits(rounds=4, seconds=api.turn_seconds),
    )
    if error := result.error:
        is_about_the_result = calls and error.fault in (Fault.REJECTED, Fault.BAD_REPLY)
        advice = SECOND_ROUND_ADVICE if is_about_the_result else ADVICE.get(error.fault, OTHER_ADVICE)
        return fail("narrator", f"{route}: {error}\n{advice}")
    if tools and not calls:
        others = " or ".join(other for other in ("xml", "pick") if other != style_name)
        return note("narrator", f"{route} answers, but called no tool when asked to. Try --llm-style {others}.")
    return ok("narrator", f"{route} answered in {time.monotonic() - began:.1f} s")


def _style_named(name: str, templates: Templates) -> tuple[Style | None, tuple[Tool, ...], list[Message]]:
    """A style, its tools, and the past turn as it writes it."""
    if name == "tools":
        return ToolsStyle(), GAME_TOOLS, history.as_tool_calls(PAST_TURN)
    if name == "xml":
        return XmlStyle(), GAME_TOOLS, history.as_xml(PAST_TURN)
    if name == "json":
        return JsonStyle(templates.render("json"), to_call), (bring_about,), history.as_json(PAST_TURN)
    return None, (), history.without_calls(PAST_TURN)


def _pretending(tool: Tool) -> Tool:
    """The tool with its real schema, but no game behind it."""
    return tool if tool is finish else replace(tool, function=lambda **_: RESULT, takes_context=False)
