"""The settings that choose the embedder for memory search."""

from importlib.util import find_spec

from pydantic import BaseModel, Field, HttpUrl, SecretStr, model_validator

from memory import ApiEmbedder, Embedder, LocalEmbedder

ENGLISH_EMBEDDER = "intfloat/e5-small-v2"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class MemorySettings(BaseModel):
    """The `--embedder` options."""

    embedder: str = Field(
        "auto",
        min_length=1,
        max_length=191,
        description="the model that finds memories by meaning; off goes by words alone, auto by the world's language",
    )
    embedder_url: HttpUrl | None = Field(None, description="an OpenAI-compatible API that serves the embedder")
    embedder_key: SecretStr | None = Field(None, description="the key for that API")

    @model_validator(mode="after")
    def _api_is_fully_named(self) -> "MemorySettings":
        if self.embedder_key and not self.embedder_url:
            raise ValueError("MUD_EMBEDDER_KEY is set, but there is no --embedder-url to send it to")
        if self.embedder_url and self.embedder.lower() == "auto":
            raise ValueError("--embedder-url needs --embedder with the name of one of its models")
        return self


def choose_embedder(settings: MemorySettings, language: str) -> Embedder | None:
    if settings.embedder.lower() == "off":
        return None
    if settings.embedder_url:
        key = settings.embedder_key.get_secret_value() if settings.embedder_key else ""
        return ApiEmbedder(settings.embedder, str(settings.embedder_url), key)
    if settings.embedder.lower() != "auto":
        return LocalEmbedder(settings.embedder)
    if find_spec("sentence_transformers") is None:
        return None
    return LocalEmbedder(embedder_for(language))


def embedder_for(language: str) -> str:
    return ENGLISH_EMBEDDER if language.lower().startswith("en") else MULTILINGUAL_EMBEDDER
