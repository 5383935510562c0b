"""The narrator's settings that do not depend on the model."""

from pathlib import Path

from pydantic import BaseModel, Field


class NarratorSettings(BaseModel):
    """Each field is a flag, a MUD_ variable and a key of mud.toml."""

    prompts: Path | None = Field(None, description="a folder of Markdown prompts to use in place of the built-in ones")
    lore_tokens: int = Field(
        1000, ge=0, le=100_000, description="the most tokens of lore in one prompt, up to a fifth of it; 0 is none"
    )
    npc_reactions_per_hour: int = Field(
        20, ge=0, le=3600, description="how often a model may have NPCs react to one player; 0 is never"
    )
