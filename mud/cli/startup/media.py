"""Chooses the back ends for pictures and speech, and the base URL of their links."""

import os
from collections.abc import Callable
from functools import partial

from mud.agent.api.factory import USAGE_FILE, Api
from mud.agent.budget import Budgets
from mud.agent.settings import SettingsError
from mud.character_memory.memories import Memories
from mud.cli.failure import Failure
from mud.cli.settings import Settings
from mud.engine.engine import GameEngine
from mud.media.backends.config import choose_backends
from mud.media.factory import create_media
from mud.media.service import Media
from mud.media.settings import FOLDER
from mud.narrator.narrator import Narrator


def choose_media(
    settings: Settings, api: Api | None, is_served: bool
) -> Callable[[GameEngine, Memories, Narrator | None], Media]:
    """Validate the media settings now, and return a factory to call once the engine exists."""
    try:
        backends = choose_backends(settings, settings, os.environ)
    except SettingsError as error:
        raise Failure(str(error)) from None
    if is_served and not settings.web_port and (backends.pictures or backends.speech):
        raise Failure("Pictures and speech reach players through the web port, and --web-port 0 turns that off.")
    links = f"{settings.web_address}media/" if is_served else f"{(settings.data / FOLDER).resolve().as_uri()}/"
    if is_served and not settings.web_port:
        links = ""
    budgets = api.budgets if api else Budgets(settings, settings.data / USAGE_FILE, lifted=settings.no_throttle)
    return partial(create_media, backends, settings, budgets, data=settings.data, links=links)
