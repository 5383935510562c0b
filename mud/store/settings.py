"""The database setting."""

from pydantic import BaseModel, Field


class StoreSettings(BaseModel):
    """The `--db` option."""

    db: str | None = Field(
        default=None,
        repr=False,  # It may hold a password.
        description="database URL: mysql://user:pass@host:port/name or sqlite:///path/to/file.db "
        "(default: SQLite in the data folder)",
    )
