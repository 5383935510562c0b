"""Puts pictures and speech together, and lends the narrator its tool."""

from pathlib import Path

from mud.agent.budget import Budgets
from mud.character_memory.memories import Memories
from mud.engine.engine import GameEngine
from mud.media.backends.config import MediaBackends
from mud.media.backends.piper import Piper
from mud.media.cache import Cache
from mud.media.delivery import Delivery
from mud.media.generator import Studio
from mud.media.illustrator import Illustrator
from mud.media.messages import no_picture, no_speech
from mud.media.service import Media
from mud.media.settings import FOLDER, MEGABYTE, MediaSettings
from mud.media.speaker import Speaker
from mud.narrator.narrator import Narrator


def create_media(
    backends: MediaBackends,
    settings: MediaSettings,
    budgets: Budgets,
    engine: GameEngine,
    memories: Memories,
    narrator: Narrator | None,
    data: Path,
    links: str,
) -> Media:
    """A file's link is `links` and then its name."""
    cache = Cache(data / FOLDER, settings.media_megabytes * MEGABYTE)
    illustrator = speaker = None
    if backends.pictures:
        delivery = Delivery(Studio(backends.pictures, cache, budgets), links, no_picture)
        illustrator = Illustrator(delivery, settings.image_style, engine, memories)
        if narrator:
            narrator.services.tool_providers.append(illustrator.tools_for)
    if backends.speech:
        language = backends.speech.language if isinstance(backends.speech, Piper) else None
        speaker = Speaker(
            Delivery(Studio(backends.speech, cache, budgets), links, no_speech), language, engine, memories
        )
        if narrator:
            narrator.observers.append(speaker.watch_narrator)
    return Media(cache, illustrator, speaker)
