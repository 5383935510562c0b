"""The settings for pictures and speech."""

import json

from pydantic import BaseModel, Field, SecretStr, field_validator

FOLDER = "media"
MEGABYTE = 1_000_000
LARGEST_FILE = 15 * MEGABYTE
LONGEST_STYLE = 500


class MediaSettings(BaseModel):
    """The picture and speech backends, their costs in the budgets, and the size of the cache."""

    image_model: str | None = Field(None, description="a model at an images API; naming one turns pictures on")
    image_url: str | None = Field(None, description="that API's base URL (default: the narrator's)")
    image_api_key: SecretStr | None = Field(None, description="keys for --image-url, with commas between")
    image_extra_body: str | None = Field(None, description="a JSON object of further fields, such as size or quality")
    image_style: str = Field(
        "A storybook illustration in ink and watercolour.",
        max_length=LONGEST_STYLE,
        description="how every picture should look",
    )
    image_tokens: int = Field(10_000, ge=0, description="what a new picture counts as in the budgets")

    voice_piper: str | None = Field(
        None, description="speak with a local Piper voice: a name such as en_US-ljspeech-medium, or an .onnx file"
    )
    voice_model: str | None = Field(None, description="or speak with this model at a speech API")
    voice_url: str | None = Field(None, description="that API's base URL (default: the narrator's)")
    voice_api_key: SecretStr | None = Field(None, description="keys for --voice-url, with commas between")
    voice_name: str = Field("alloy", min_length=1, description="which of that API's voices")
    voice_extra_body: str | None = Field(None, description="a JSON object of further fields, such as speed")
    voice_tokens: int = Field(5, ge=0, description="what each character sent to that API counts as in the budgets")

    media_megabytes: int = Field(500, ge=LARGEST_FILE // MEGABYTE, description="disk space for pictures and speech")

    @field_validator("image_extra_body", "voice_extra_body", mode="before")
    @classmethod
    def _media_fields_as_a_toml_table(cls, value: object) -> object:
        return json.dumps(value, default=str) if isinstance(value, dict) else value
