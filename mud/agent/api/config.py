"""Resolves the API settings and provider presets into URLs, models and keys."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from pydantic import SecretStr

from mud.agent.settings import ApiSettings, SettingsError


@dataclass(frozen=True, slots=True)
class Preset:
    """The defaults for one `--llm-provider`."""

    url: str = ""
    model: str = ""
    key_variable: str = ""
    extra_body: Mapping[str, object] = field(default_factory=dict)
    context_tokens: int = 8192
    max_output_tokens: int = 1024
    turn_seconds: float = 25
    concurrency: int = 16


# Reasoning is off: a player is waiting, and it would use up the reply's tokens.
PRESETS = {
    "openai": Preset(
        "https://api.openai.com/v1", "gpt-6-luna", "OPENAI_API_KEY", {"reasoning_effort": "none"}, 128_000
    ),
    "deepseek": Preset(
        "https://api.deepseek.com", "deepseek-flash", "DEEPSEEK_API_KEY", {"thinking": {"type": "disabled"}}, 128_000
    ),
    "ollama": Preset(
        "http://localhost:11434/v1",
        "llama3.2",
        extra_body={"reasoning_effort": "none"},
        context_tokens=4096,
        max_output_tokens=512,
        turn_seconds=120,
        concurrency=1,
    ),
}


@dataclass(frozen=True, slots=True)
class Target:
    """One model at one URL, and the keys that may be sent there."""

    url: str
    model: str
    keys: tuple[str, ...] = field(repr=False)
    extra_body: Mapping[str, object] = field(default_factory=dict)
    is_fallback: bool = False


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
        if settings.llm_model or settings.llm_fallback_model or settings.moderation_model:
            raise SettingsError("An API model is named, but not where it is. Add --llm-provider or --llm-url.")
        return None
    preset = PRESETS[settings.llm_provider] if settings.llm_provider else Preset()
    first = _first_targets(settings, preset, environ)
    config = ApiConfig(
        (*first, *_fallback_targets(settings, first)),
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
        raise SettingsError("--llm-url needs --llm-model, the name that the server knows the model by.")
    keys = read_keys(settings.llm_api_keys)
    # The provider's own variable was meant for the provider, so it never follows --llm-url elsewhere.
    if not keys and preset.key_variable and urls == [preset.url]:
        keys = read_keys(SecretStr(environ.get(preset.key_variable, "")))
        if not keys:
            raise SettingsError(f"{settings.llm_provider} needs a key. Set {preset.key_variable} or MUD_LLM_API_KEYS.")
    extra_body = (
        read_extra_body(settings.llm_extra_body, "--llm-extra-body") if settings.llm_extra_body else preset.extra_body
    )
    return [Target(url, model, keys, extra_body) for url in urls]


def _fallback_targets(settings: ApiSettings, first: list[Target]) -> list[Target]:
    keys = read_keys(settings.llm_fallback_api_keys)
    model = settings.llm_fallback_model or first[0].model
    if settings.llm_fallback_url:
        urls = read_urls(settings.llm_fallback_url, "--llm-fallback-url")
        shared = {target.url: target.keys for target in first}
        return [Target(url, model, keys or shared.get(url, ()), is_fallback=True) for url in urls]
    if keys:
        raise SettingsError("Fallback keys are set, but not where to send them. Add --llm-fallback-url.")
    return [replace(target, model=model, is_fallback=True) for target in first if target.model != model]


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
