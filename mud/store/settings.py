"""Where the game is kept."""

from pydantic import BaseModel, Field


class StoreSettings(BaseModel):
    db: str | None = Field(
        default=None,
        repr=False,  # It may hold a password.
        description="database URL, such as mysql://user:pass@host:port/name (default: SQLite in the data folder)",
    )
