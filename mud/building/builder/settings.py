"""What an admin can set about the builder. Its model is the API's."""

from pydantic import BaseModel, Field, HttpUrl


class BuilderSettings(BaseModel):
    builder_requests: int = Field(100, ge=5, le=1000, description="requests to the model that one build may make")
    builder_output_tokens: int = Field(8192, ge=256, description="the builder's longest reply")
    searxng_url: HttpUrl | None = Field(None, description="a SearXNG server, which lets the builder search the web")
