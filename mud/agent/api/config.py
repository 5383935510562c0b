"""Resolves the API settings and provider presets into URLs, models and keys.

A key goes only where it was meant to. `MUD_LLM_API_KEYS` goes to the provider or to every `--llm-url`. A provider's own
variable is read only when it is named, and only for its own URL. A different fallback URL gets only its own keys, with
the request fields of the preset whose URL it is.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from pydantic import SecretStr

from mud.agent.api.dialect import Dialect
from mud.agent.api.presets import PRESETS, Preset, preset_at
from mud.agent.settings import ApiSettings, SettingsError


@dataclass(frozen=True, slots=True)
class Target:
    """One model at one URL, and the keys that may be sent there."""

    url: str
    model: str
    keys: tuple[str, ...] = field(repr=False)
    extra_body: Mapping[str, object] = field(default_factory=dict)
    is_fallback: bool = False
    dialect: Dialect = field(default_factory=Dialect)
    always_reasons: bool = False


@dataclass(frozen=True, slots=True)
class ApiConfig:
    """The resolved settings: where requests can go, and their limits."""

    targets: tuple[Target, ...]
    context_tokens: int
    max_output_tokens: int
    turn_seconds: float
    concurrency: int


def resolve_api_config(settings: ApiSettings, environ: Mapping[str, str]) -> ApiConfig | None:
    """The configuration, or None if no API is set. Raises SettingsError."""
    if not settings.has_api:
        if read_keys(settings.llm_api_keys) or read_keys(settings.llm_fallback_api_keys):
            raise SettingsError("API keys are set, but not where to send them. Add --llm-provider or --llm-url.")
        if any(
            (settings.llm_model, settings.llm_fallback_model, settings.llm_fallback_provider, settings.moderation_model)
        ):
            raise SettingsError("An API model is named, but not where it is. Add --llm-provider or --llm-url.")
        return None
    preset = PRESETS[settings.llm_provider] if settings.llm_provider else Preset()
    first = _first_targets(settings, preset, environ)
    config = ApiConfig(
        (*first, *_fallback_targets(settings, preset, first, environ)),
        settings.llm_context_tokens or preset.context_tokens,
        settings.llm_max_output_tokens or preset.max_output_tokens,
        settings.llm_turn_seconds or preset.turn_seconds,
        settings.llm_concurrency or preset.concurrency * len(first),
    )
    if config.max_output_tokens > config.context_tokens // 2:
        raise SettingsError("--llm-max-output-tokens leaves no room for a prompt. Raise --llm-context-tokens too.")
    return config


def _first_targets(settings: ApiSettings, preset: Preset, environ: Mapping[str, str]) -> list[Target]:
    urls = read_urls(settings.llm_url or preset.url, "--llm-url")
    model = (settings.llm_model or preset.model).strip()
    if not model:
        flag = "--llm-url" if settings.llm_url else f"--llm-provider {settings.llm_provider}"
        raise SettingsError(f"{flag} needs --llm-model, the name that the server knows the model by.")
    keys = read_keys(settings.llm_api_keys) or _providers_keys(preset, urls, environ, "MUD_LLM_API_KEYS")
    extra_body = _merged(preset.extra_body, settings.llm_extra_body, "--llm-extra-body")
    dialects = (preset if settings.llm_provider else preset_at(url) or preset for url in urls)
    return [
        Target(url, model, keys, extra_body, dialect=known.dialect, always_reasons=known.always_reasons)
        for url, known in zip(urls, dialects, strict=True)
    ]


def _fallback_targets(
    settings: ApiSettings, first_preset: Preset, first: list[Target], environ: Mapping[str, str]
) -> list[Target]:
    keys = read_keys(settings.llm_fallback_api_keys)
    named = PRESETS[settings.llm_fallback_provider] if settings.llm_fallback_provider else None
    model = (settings.llm_fallback_model or (named or first[0]).model).strip()
    if not model:
        raise SettingsError(f"--llm-fallback-provider {settings.llm_fallback_provider} needs --llm-fallback-model.")
    if url_list := settings.llm_fallback_url or (named and named.url):
        urls = read_urls(url_list, "--llm-fallback-url", "MUD_LLM_FALLBACK_API_KEYS")
    elif keys:
        raise SettingsError("Fallback keys are set, but not where to send them. Add --llm-fallback-url.")
    else:
        urls = [target.url for target in first if target.model != model]
    shared = {target.url: target for target in first}
    targets = []
    for url in urls:
        if not (target := shared.get(url)):
            # The same model at an unknown URL is a mirror, and needs the same fields.
            preset = named or preset_at(url) or (first_preset if model == first[0].model else Preset())
            own = keys or (_providers_keys(named, urls, environ, "MUD_LLM_FALLBACK_API_KEYS") if named else ())
            target = Target(
                url, model, own, preset.extra_body, dialect=preset.dialect, always_reasons=preset.always_reasons
            )
        extra_body = _merged(target.extra_body, settings.llm_fallback_extra_body, "--llm-fallback-extra-body")
        targets.append(replace(target, model=model, keys=keys or target.keys, extra_body=extra_body, is_fallback=True))
    return targets


def _providers_keys(preset: Preset, urls: list[str], environ: Mapping[str, str], otherwise: str) -> tuple[str, ...]:
    """The keys in a provider's own variable. They were meant for the provider, so they never go to another URL."""
    if not preset.key_variable or urls != [preset.url]:
        return ()
    keys = read_keys(SecretStr(environ.get(preset.key_variable, "")))
    if preset.needs_key and not keys:
        raise SettingsError(f"{urlsplit(preset.url).hostname} needs a key. Set {preset.key_variable} or {otherwise}.")
    return keys


def _merged(fields: Mapping[str, object], added: str | None, flag: str) -> Mapping[str, object]:
    """A preset's request fields with the admin's on top. A null removes a field."""
    merged = {**fields, **(read_extra_body(added, flag) if added else {})}
    return {name: value for name, value in merged.items() if value is not None}


def _listed(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (part.strip().strip("\"'") for part in text.split(",")))))


def read_keys(secret: SecretStr | None) -> tuple[str, ...]:
    """The keys in a comma-separated list. Raises SettingsError."""
    keys = _listed(secret.get_secret_value()) if secret else []
    for number, key in enumerate(keys, 1):
        if not (key.isascii() and key.isprintable()) or " " in key:
            raise SettingsError(f"API key {number} holds a space or an odd character. Put commas between keys.")
    return tuple(keys)


def read_urls(text: str, flag: str, key_variable: str = "MUD_LLM_API_KEYS") -> list[str]:
    """The base URLs in a comma-separated list. Raises SettingsError."""
    urls = [url.rstrip("/").removesuffix("/chat/completions") for url in _listed(text)]
    # The URL is not quoted in these messages, since it may hold a secret.
    if not urls or not all(map(_is_web_address, urls)):
        raise SettingsError(f"{flag} should look like http://localhost:8080/v1.")
    if any("@" in urlsplit(url).netloc or "?" in url for url in urls):
        raise SettingsError(f"{flag} cannot hold a password or a query. Put keys in {key_variable}.")
    return urls


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_plain = url.isprintable() and " " not in url
        return is_plain and parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def read_extra_body(text: str, flag: str) -> Mapping[str, object]:
    try:
        body = json.loads(text)
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise SettingsError(f'{flag} should be a JSON object, such as {{"name": "value"}}.')
    return body
