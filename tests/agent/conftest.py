from contextlib import AsyncExitStack
from dataclasses import dataclass, field

import pytest

from mud.agent import events
from mud.agent.api.factory import open_api
from mud.agent.loop import Limits, run_agent
from mud.agent.model import Message, Payer, Request
from mud.agent.settings import ApiSettings
from mud.agent.tools import Toolbox, ToolError, finish, lookup, tool
from tests.support.scripted_model import ScriptedModel


@dataclass
class Pantry:
    """A world just big enough for calls to succeed, fail and be counted."""

    shelf: set[str] = field(default_factory=lambda: {"apple", "pear"})
    done: list[str] = field(default_factory=list)


@tool
def mud_action(pantry: Pantry, /, command: str) -> str:
    """Run one command."""
    verb, _, thing = command.partition(" ")
    if verb == "take":
        if thing not in pantry.shelf:
            raise ToolError(f"There is no {thing} here.")
        pantry.shelf.remove(thing)
    elif verb == "fetch":
        pantry.shelf.add(thing)
    pantry.done.append(command)
    return f"Done: {command}."


@lookup
def look(pantry: Pantry, /) -> str:
    """List the shelf."""
    return ", ".join(sorted(pantry.shelf))


@dataclass
class AgentHarness:
    """The loop, wired to an API as the server wires it."""

    api: object
    pantry: Pantry = field(default_factory=Pantry)
    events: list = field(default_factory=list)

    async def turn(self, line="I do something", *, payer=None, tools=None, seconds=10, **options):
        async def emit(event):
            self.events.append(event)

        self.events.clear()
        request = Request((Message("system", "Narrate."), Message("user", line)), payer=payer or Payer("ada"))
        toolbox = Toolbox([mud_action, look, finish] if tools is None else tools)
        options.setdefault("limits", Limits(seconds=seconds))
        return await run_agent(self.api.model, request, toolbox, emit=emit, context=self.pantry, **options)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def shown(self):
        return "".join(event.text for event in self.seen(events.Sentence)).strip()


@pytest.fixture
async def model():
    async with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
async def second_model():
    async with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
async def make_agent(model, tmp_path):
    async with AsyncExitStack() as stack:

        async def make_agent(no_throttle=False, environ=None, **settings):
            settings = ApiSettings(**{"llm_url": model.url, "llm_model": "scripted", **settings})
            api = open_api(settings, environ or {}, tmp_path, no_throttle)
            stack.push_async_callback(api.model.close)
            for endpoint in api.pool.endpoints:
                await endpoint.connection()
            return AgentHarness(api)

        yield make_agent


@pytest.fixture
async def agent(make_agent):
    return await make_agent()
