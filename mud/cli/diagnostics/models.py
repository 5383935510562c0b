"""Checks the narrator, the embedder and the media settings, without downloading anything."""

import asyncio

from memory.embedders.embedder import EmbedderError
from mud.agent.local.settings import converted_folder, model_source
from mud.character_memory.settings import choose_embedder
from mud.cli.diagnostics.findings import Findings, fail, note, ok
from mud.cli.diagnostics.trial_turn import try_route
from mud.cli.settings import Settings
from mud.cli.startup.media import choose_media
from mud.cli.startup.models import choose_models


async def check_narrator(settings: Settings) -> Findings:
    announced: list[str] = []
    models = choose_models(settings, announced.append)
    if api := models.api:
        trials = (try_route(api, route, settings.llm_style or "tools", models.templates) for route in api.pool.routes)
        try:
            for trial in list(map(asyncio.create_task, trials)):
                yield await trial
        finally:
            await api.model.close()
    elif models.local and converted_folder(settings).exists():
        yield ok("narrator", f"{model_source(settings)} is ready in {converted_folder(settings)}")
    elif models.local:
        yield note("narrator", f"{model_source(settings)} will be fetched and converted at the first start.")
    else:
        yield note("narrator", announced[0]) if announced else ok("narrator", "off")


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
