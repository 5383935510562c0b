"""Remembers how a game was last served, so that `mud admin` makes the right links without the server's flags."""

from mud.cli.settings import Settings
from mud.session.auth.admission import Admission
from mud.store import GameStore

KEY = "last_served"
REMEMBERED = {"host", "web_port", "web_url", "registration"}


async def record_serving(settings: Settings, store: GameStore) -> None:
    store.values.set(KEY, settings.model_dump(mode="json", include=REMEMBERED))
    await store.committer.durable()  # Another process sees only the tables.


async def served_admission(settings: Settings, store: GameStore) -> Admission:
    """The ways into the game as it was last served, except where these settings say otherwise."""
    served = await store.values.get(KEY)
    given = settings.model_dump(mode="json", include=REMEMBERED & settings.model_fields_set)
    return Settings.model_validate((served if isinstance(served, dict) else {}) | given).admission
