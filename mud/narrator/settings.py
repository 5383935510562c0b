"""What an admin can set about the narrator, whichever model it runs on."""

from pathlib import Path

from pydantic import BaseModel, Field


class NarratorSettings(BaseModel):
    prompts: Path | None = Field(None, description="a folder of Markdown prompts to use in place of the built-in ones")
    npc_reactions_per_hour: int = Field(
        20, ge=0, le=3600, description="how often a model may have NPCs react to one player; 0 is never"
    )
