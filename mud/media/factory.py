"""Creates the media service from its backends, and connects it to the narrator."""

from pathlib import Path

from mud.agent.budget import Budgets
from mud.character_memory.memories import Memories
from mud.engine.engine import GameEngine
from mud.media.backends.config import MediaBackends
from mud.media.backends.piper import Piper
from mud.media.cache import MediaCache
from mud.media.delivery import Delivery
from mud.media.generator import MediaGenerator
from mud.media.illustrator import Illustrator
from mud.media.messages import picture_failed, speech_failed
from mud.media.portraits import Portraits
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
    """Create the service. `links` is the URL prefix of the cached files."""
    cache = MediaCache(data / FOLDER, settings.media_megabytes * MEGABYTE)
    portraits = Portraits(engine, cache, links)
    illustrator = speaker = None
    if backends.pictures:
        delivery = Delivery(MediaGenerator(backends.pictures, cache, budgets), links, picture_failed)
        illustrator = Illustrator(delivery, settings.image_style, engine, memories, portraits)
        if narrator:
            narrator.services.tool_providers.append(illustrator.tools_for)
    if backends.speech:
        language = backends.speech.language if isinstance(backends.speech, Piper) else None
        delivery = Delivery(MediaGenerator(backends.speech, cache, budgets), links, speech_failed)
        speaker = Speaker(delivery, language, engine, memories)
        if narrator:
            narrator.observers.append(speaker.watch_narrator)
    return Media(cache, illustrator, speaker, portraits)
