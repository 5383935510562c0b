"""The retention settings."""

from typing import Annotated

from pydantic import BaseModel, Field

Days = Annotated[int, Field(ge=0, le=36_500)]


class RetentionSettings(BaseModel):
    """How long the database keeps what is not story."""

    keep_routine_days: Days = Field(30, description="days to keep routine lines, such as look and moves; 0 is for ever")
    keep_abandoned_days: Days = Field(
        30, description="days to keep chat that a load or undo took back, if no save has it; 0 is for ever"
    )
    keep_runs_days: Days = Field(
        30, description="days to keep the newest 200 narrator and builder runs; 0 sets no age limit"
    )
    keep_everything: bool = Field(False, description="prune no lines or runs, and never compact the journal")
