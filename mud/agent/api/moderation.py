"""Asks the API's /moderations whether a text is harmful."""

import asyncio
import logging

from pydantic import BaseModel, ValidationError

from mud.agent.api.pool import Pool
from mud.agent.model import ModelError

PATIENCE_SECONDS = 3
REST_SECONDS = 30

log = logging.getLogger(__name__)


class _ModerationResult(BaseModel):
    flagged: bool


class _Moderation(BaseModel):
    results: list[_ModerationResult]


class ApiModerator:
    """A client for /moderations, which pauses for a while after a failure."""

    def __init__(self, pool: Pool, model: str) -> None:
        self._routes = [route for route in pool.routes if not route.endpoint.target.is_fallback]
        self._model = model
        self._rests_until = 0.0

    async def is_flagged(self, text: str) -> bool:
        """Whether the API flags the text. An outage counts as not flagged, so that it does not stop the game."""
        clock = asyncio.get_running_loop().time
        if clock() < self._rests_until:
            return False
        route = min(self._routes, key=lambda route: route.fault is not None)
        await route.endpoint.connection()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                body = await route.endpoint.ask("/moderations", {"model": self._model, "input": text}, route.key)
            return any(verdict.flagged for verdict in _Moderation.model_validate(body).results)
        except (ModelError, TimeoutError, ValidationError) as error:
            why = error if isinstance(error, ModelError) else "no usable answer"
            log.warning("Moderation failed (%s); only the word list applies for %d s", why, REST_SECONDS)
            self._rests_until = clock() + REST_SECONDS
            return False
