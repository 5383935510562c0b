"""Settings for models behind an API."""

import json
import re
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, SecretStr, field_validator

Provider = Literal["openai", "deepseek", "openrouter", "gemini", "anthropic", "groq", "ollama", "lmstudio", "llamacpp"]


class SettingsError(Exception):
    """The settings cannot work. The message says why, and holds no key."""


class ApiSettings(BaseModel):
    """Each field is a flag, a MUD_ variable and a key of mud.toml."""

    llm_provider: Provider | None = Field(None, description="presets the URL, model and context size")
    llm_url: str | None = Field(None, description="an OpenAI-compatible base URL, or several with commas between")
    llm_model: str | None = Field(None, description="the model's name at that URL")
    llm_style: Literal["tools", "xml", "json", "pick"] | None = Field(
        None, description="how the model chooses actions (default: tools for an API)"
    )
    llm_api_keys: SecretStr | None = Field(None, description="keys for the provider or URL, with commas between")
    llm_extra_body: str | None = Field(
        None, description="a JSON object of fields for each request, added to the preset's; a null removes one"
    )
    llm_fallback_provider: Provider | None = Field(None, description="a provider to use when the first fails")
    llm_fallback_model: str | None = Field(None, description="a model to use when the first fails")
    llm_fallback_url: str | None = Field(None, description="where the fallback model is (default: with the first)")
    llm_fallback_api_keys: SecretStr | None = Field(None, description="keys for the fallback URL, which gets no others")
    llm_fallback_extra_body: str | None = Field(None, description="further fields for each request to the fallback")
    llm_context_tokens: int | None = Field(None, ge=2048, description="the context window (default: 8192 or a preset)")
    llm_max_output_tokens: int | None = Field(
        None, ge=16, description="the longest reply, not counting reasoning (default: 1024 or a preset)"
    )
    llm_turn_seconds: float | None = Field(
        None,
        gt=0,
        le=3600,
        description="the deadline for a whole narrated turn (default: 25; 60 embedded; 120 for a local server)",
    )
    llm_concurrency: int | None = Field(
        None, ge=1, le=1000, description="requests at a time (default: 16 per URL, or 1 for a local server)"
    )

    budget_player_tokens: int = Field(3_000_000, ge=0, description="API tokens a day for each account; 0 is no limit")
    budget_guest_tokens: int = Field(300_000, ge=0, description="API tokens a day for each guest")
    budget_all_guests_tokens: int = Field(3_000_000, ge=0, description="API tokens a day for all guests together")
    budget_server_tokens: int = Field(30_000_000, ge=0, description="API tokens a day for the whole server")

    moderation_model: str | None = Field(None, description="check text with this model at the API's /moderations")
    moderation_words: Path | None = Field(
        None, description="a file of blocked words and phrases, one a line, matched whole; # starts a comment line"
    )

    @field_validator("llm_provider", "llm_fallback_provider", "llm_style", mode="before")
    @classmethod
    def _however_spelled(cls, value: object) -> object:
        return (re.sub(r"[\s._-]", "", value.lower()) or None) if isinstance(value, str) else value

    @field_validator("llm_url", "llm_api_keys", "llm_fallback_url", "llm_fallback_api_keys", mode="before")
    @classmethod
    def _as_a_toml_array(cls, value: object) -> object:
        return ",".join(map(str, value)) if isinstance(value, list) else value

    @field_validator("llm_extra_body", "llm_fallback_extra_body", mode="before")
    @classmethod
    def _as_a_toml_table(cls, value: object) -> object:
        return json.dumps(value, default=str) if isinstance(value, dict) else value

    @property
    def has_api(self) -> bool:
        return bool(self.llm_provider or self.llm_url)
