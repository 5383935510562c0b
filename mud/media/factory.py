"""Puts pictures and speech together, and lends the narrator its tool."""

from pathlib import Path

from mud.agent.budget import Budgets
from mud.character_memory.memories import Memories
from mud.engine.engine import GameEngine
from mud.media.backends.config import Makers
from mud.media.backends.piper import Piper
from mud.media.cache import Cache
from mud.media.delivery import Channel
from mud.media.generator import Studio
from mud.media.illustrator import Illustrator
from mud.media.messages import no_picture, no_speech
from mud.media.service import Media
from mud.media.settings import FOLDER, MEGABYTE, MediaSettings
from mud.media.speaker import Speaker
from mud.narrator.narrator import Narrator


def assemble_media(
    makers: Makers,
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
    if makers.pictures:
        channel = Channel(Studio(makers.pictures, cache, budgets), links, no_picture)
        illustrator = Illustrator(channel, settings.image_style, engine, memories)
        if narrator:
            narrator.services.tool_providers.append(illustrator.tools_for)
    if makers.speech:
        language = makers.speech.language if isinstance(makers.speech, Piper) else None
        speaker = Speaker(Channel(Studio(makers.speech, cache, budgets), links, no_speech), language, engine, memories)
        if narrator:
            narrator.observers.append(speaker.watch_narrator)
    return Media(cache, illustrator, speaker)
