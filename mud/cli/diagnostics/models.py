"""Checks the narrator, the embedder and the media settings, without downloading anything."""

import asyncio
import time

from memory.embedders.embedder import EmbedderError
from mud.agent.api.factory import Api
from mud.agent.api.route import Route
from mud.agent.local.settings import converted_folder
from mud.agent.model import Fault, Message, ModelError, Reply, Request
from mud.agent.tools import Toolbox
from mud.character_memory.settings import choose_embedder
from mud.cli.diagnostics.findings import Finding, Findings, fail, note, ok
from mud.cli.settings import Settings
from mud.cli.startup.media import choose_media
from mud.cli.startup.models import choose_models
from mud.narrator.tool_styles.tools import GAME_TOOLS

QUESTION = Message("user", "Run the command `look` with the tool mud_action. If you have no such tool, say OK.")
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


async def check_narrator(settings: Settings) -> Findings:
    announced: list[str] = []
    models = choose_models(settings, announced.append)
    if models.api:
        async for finding in _check_api(models.api, (settings.llm_style or "tools") == "tools"):
            yield finding
    elif models.local and converted_folder(settings).exists():
        yield ok("narrator", f"{settings.local_model} is ready in {converted_folder(settings)}")
    elif models.local:
        yield note("narrator", f"{settings.local_model} will be fetched and converted at the first start.")
    else:
        yield note("narrator", announced[0]) if announced else ok("narrator", "off")


async def _check_api(api: Api, wants_tools: bool) -> Findings:
    tools = Toolbox(GAME_TOOLS[:1]).specs if wants_tools else ()
    request = Request((QUESTION,), tools, max_tokens=api.pool.max_output_tokens)
    try:
        for trial in [asyncio.create_task(_try(route, request, api.turn_seconds)) for route in api.pool.routes]:
            yield await trial
    finally:
        await api.model.close()


async def _try(route: Route, request: Request, seconds: float) -> Finding:
    """Test one key at one URL, since the pool would hide a failing route behind a working one."""
    await route.endpoint.connection()
    began = time.monotonic()
    try:
        async with asyncio.timeout(seconds):
            *_pieces, reply = [chunk async for chunk in route.endpoint.chat(request, route.key, None)]
    except TimeoutError:
        return fail("narrator", f"{route}: no answer in {seconds:g} s.\n{ADVICE[Fault.TIMED_OUT]}")
    except ModelError as error:
        return fail("narrator", f"{route}: {error}\n{ADVICE.get(error.fault, OTHER_ADVICE)}")
    if request.tools and isinstance(reply, Reply) and not reply.calls:
        return note("narrator", f"{route} answers, but called no tool when asked to. Try --llm-style xml or pick.")
    return ok("narrator", f"{route} answered in {time.monotonic() - began:.1f} s")


async def check_embedder(settings: Settings) -> Findings:
    embedder = choose_embedder(settings, "en")
    if embedder is None:
        yield ok("embedder", "none, so memories are found by their words")
    elif not settings.embedder_url:
        yield ok("embedder", "local; it loads in the background at each start, and was not tried")
    else:
        try:
            await embedder.encode(["lantern"])
            yield ok("embedder", f"{embedder.name} answered")
        except EmbedderError as error:
            yield fail("embedder", f"{error} Check --embedder, --embedder-url and MUD_EMBEDDER_KEY.")
        finally:
            await embedder.close()


async def check_media(settings: Settings) -> Findings:
    if settings.image_model or settings.voice_model or settings.voice_piper:
        choose_media(settings, None, is_served=True)
        yield ok("media", "the settings agree; no picture or speech was made")
