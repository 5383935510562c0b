"""The builder's settings."""

from pydantic import BaseModel, Field, HttpUrl


class BuilderSettings(BaseModel):
    """The builder's limits and its web search. Its model is the narrator's API model."""

    builder_requests: int = Field(100, ge=5, le=1000, description="requests to the model that one build may make")
    builder_output_tokens: int = Field(8192, ge=256, description="the builder's longest reply")
    searxng_url: HttpUrl | None = Field(None, description="a SearXNG server, which lets the builder search the web")
