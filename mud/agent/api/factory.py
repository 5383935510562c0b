"""Builds the API model and the moderator from the settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mud.agent.api.config import resolve_api_config
from mud.agent.api.moderation import ApiModerator
from mud.agent.api.pool import Pool
from mud.agent.budget import BudgetedModel, Budgets
from mud.agent.model import Model
from mud.agent.moderation import Moderator, read_word_list
from mud.agent.queue import QueuedModel
from mud.agent.settings import ApiSettings

USAGE_FILE = "token-usage.json"


@dataclass(frozen=True, slots=True)
class Api:
    """The API back end. `model` is the pool, wrapped in the budgets and the queue."""

    model: Model
    budgets: Budgets
    turn_seconds: float
    pool: Pool

    def warm_up(self) -> None:
        """Load the HTTP client in the background, so that the first player need not wait. It makes no request."""
        for endpoint in self.pool.endpoints:
            endpoint.connection()


def open_api(settings: ApiSettings, environ: Mapping[str, str], data: Path, no_throttle: bool = False) -> Api | None:
    """Build the back end, or return None if no provider or URL is set. Raises SettingsError."""
    config = resolve_api_config(settings, environ)
    if config is None:
        return None
    pool = Pool(config)
    budgets = Budgets(settings, data / USAGE_FILE, lifted=no_throttle)
    # Budgets are checked on leaving the queue, so requests that wait together cannot all overspend.
    return Api(QueuedModel(BudgetedModel(pool, budgets), config.concurrency), budgets, config.turn_seconds, pool)


def open_moderator(settings: ApiSettings, api: Api | None) -> Moderator:
    """Build the moderator. Raises SettingsError."""
    blocked = read_word_list(settings.moderation_words) if settings.moderation_words else []
    if api and settings.moderation_model:
        return Moderator(blocked, ApiModerator(api.pool, settings.moderation_model).is_flagged)
    return Moderator(blocked)
