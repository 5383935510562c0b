"""Chooses the picture and speech backends from the settings, and which API key is sent to which URL."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pydantic import SecretStr

from mud.agent.api.config import Target, read_extra_body, read_keys, read_urls, resolve_api_config
from mud.agent.settings import ApiSettings, SettingsError
from mud.media.backends.openai_api import ImagesApi, SpeechApi
from mud.media.backends.piper import Piper
from mud.media.settings import MediaSettings


@dataclass(frozen=True, slots=True)
class MediaBackends:
    """The configured backends. Each is None if its feature is off."""

    pictures: ImagesApi | None
    speech: SpeechApi | Piper | None


def choose_backends(settings: MediaSettings, chat: ApiSettings, environ: Mapping[str, str]) -> MediaBackends:
    """Create the backends without loading or contacting anything, or raise `SettingsError`."""
    wants_api = settings.image_model or settings.voice_model
    chat_target = plan.targets[0] if wants_api and (plan := resolve_api_config(chat, environ)) else None
    images = _target(
        "image",
        settings.image_model,
        settings.image_url,
        settings.image_api_key,
        settings.image_extra_body,
        chat_target,
    )
    speech = _target(
        "voice",
        settings.voice_model,
        settings.voice_url,
        settings.voice_api_key,
        settings.voice_extra_body,
        chat_target,
    )
    pictures = ImagesApi(images, settings.image_tokens) if images else None
    if speech and settings.voice_piper:
        raise SettingsError("Choose one voice: --voice-piper or --voice-model.")
    if speech:
        speech = replace(speech, extra_body={"voice": settings.voice_name, **speech.extra_body})
        return MediaBackends(pictures, SpeechApi(speech, settings.voice_tokens))
    return MediaBackends(pictures, Piper(settings.voice_piper.strip()) if settings.voice_piper else None)


def _target(
    kind: str, model: str | None, url: str | None, key: SecretStr | None, body: str | None, chat_target: Target | None
) -> Target | None:
    """The API to use for pictures or speech. The narrator's keys are used only with the narrator's URL."""
    variable, keys = f"MUD_{kind.upper()}_API_KEY", read_keys(key)
    if keys and not url:
        raise SettingsError(f"{variable} is set, but not where to send it. Add --{kind}-url.")
    if not model:
        if url:
            raise SettingsError(f"--{kind}-url needs --{kind}-model, the name that the server knows the model by.")
        return None
    if url:
        url, *others = read_urls(url, f"--{kind}-url", variable)
        url = url.removesuffix("/images/generations").removesuffix("/audio/speech")
        if others:
            raise SettingsError(f"--{kind}-url takes one URL.")
    elif chat_target:
        url = chat_target.url
    else:
        raise SettingsError(f"--{kind}-model names a model, but not where it is. Add --{kind}-url.")
    if not keys and chat_target and url == chat_target.url:
        keys = chat_target.keys
    return Target(url, model.strip(), keys, read_extra_body(body, f"--{kind}-extra-body") if body else {})
