"""Chooses the narrator's model from the settings and from what is installed."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from mud.agent.api.factory import Api, open_api, open_moderator
from mud.agent.local.machine import why_unsupported
from mud.agent.local.model import LocalModel
from mud.agent.local.settings import is_installed
from mud.agent.model import Model
from mud.agent.moderation import Moderator
from mud.agent.settings import SettingsError
from mud.cli.failure import Failure
from mud.cli.settings import Settings
from mud.narrator.templates import Templates

HOW_TO_INSTALL = "install the local model (scripts/run does, or `scripts/install local` in the checkout)"
HOW_TO_NAME_AN_API = "name an API with --llm-provider or --llm-url"


@dataclass(frozen=True, slots=True)
class ChatModels:
    """The narrator's model, moderator and prompt templates. At most one of `api` and `local` is set."""

    moderator: Moderator
    templates: Templates
    api: Api | None = None
    local: LocalModel | None = None

    @property
    def model(self) -> Model | None:
        return self.api.model if self.api else self.local


def choose_models(settings: Settings, announce: Callable[[str], None]) -> ChatModels:
    """Validate the settings and choose a model, without loading, downloading or contacting anything."""
    try:
        # Keys with nowhere to go are a mistake whichever narrator is chosen, and open_api says so.
        sets_api_aside = settings.has_api and settings.narrator in ("local", "off")
        api = None if sets_api_aside else open_api(settings, os.environ, settings.data, settings.no_throttle)
        moderator, templates = open_moderator(settings, api), Templates(settings.prompts)
    except SettingsError as error:
        raise Failure(str(error)) from None
    if api or settings.narrator == "off":
        return ChatModels(moderator, templates, api=api)
    if settings.narrator == "api":
        raise Failure(f"--narrator api needs a model: {HOW_TO_NAME_AN_API}.")
    if is_installed():
        if settings.llm_style not in (None, "pick") and not settings.has_api:
            raise Failure(f"The local model has only the pick style. For {settings.llm_style}, {HOW_TO_NAME_AN_API}.")
        return ChatModels(moderator, templates, local=LocalModel(settings, announce))
    if reason := why_unsupported():
        if settings.narrator == "local":
            raise Failure(f"{reason} In place of --narrator local, {HOW_TO_NAME_AN_API}.")
        announce(f"The narrator is off. {reason} To get a narrator, {HOW_TO_NAME_AN_API}.")
        return ChatModels(moderator, templates)
    if settings.narrator == "local":
        raise Failure(f"--narrator local needs more libraries: {HOW_TO_INSTALL}.")
    announce(f"The narrator is off. To get one, {HOW_TO_INSTALL}, or {HOW_TO_NAME_AN_API}.")
    return ChatModels(moderator, templates)
