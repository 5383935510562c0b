"""Tracks the health of one key at one endpoint."""

import logging
from dataclasses import dataclass, field

from mud.agent.api.endpoint import Endpoint
from mud.agent.model import Fault, ModelError

QUOTA_REST_SECONDS = 600
LONGEST_BACK_OFF_SECONDS = 60

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Route:
    """One key at one endpoint, with its load, its last fault and its back-off."""

    endpoint: Endpoint
    key: str = field(repr=False)
    in_flight: int = 0
    fault: Fault | None = None
    barred_until: float = 0  # The server asked us to stay away.
    suspect_until: float = 0  # It failed, so the others go first; alone, it is still tried.
    shares_fault: bool = False  # The fault is the endpoint's, so it is over once any key works there.
    _failures: int = 0

    def __str__(self) -> str:
        target = self.endpoint.target
        which_key = f" (key {target.keys.index(self.key) + 1})" if self.key else ""
        return f"{target.model} at {target.url}{which_key}"

    def worked(self, quietly: bool = False) -> None:
        if self.fault and not quietly:
            log.info("The model %s works again", self)
        self.fault, self._failures, self.suspect_until, self.shares_fault = None, 0, 0, False

    def failed(self, error: ModelError, now: float, quietly: bool) -> None:
        # One line for each change of health, not one for each player's turn.
        if error.fault is not self.fault and not quietly:
            log.warning("The model %s failed: %s", self, error)
        self.fault = error.fault
        # Requests that were in flight together fail together, and count once.
        if now >= self.barred_until:
            self._failures = min(self._failures + 1, 10)
        back_off = min(2 ** (self._failures - 1), LONGEST_BACK_OFF_SECONDS)
        if error.retry_after is not None:
            self._bar(now + error.retry_after)
        elif error.fault is Fault.QUOTA_SPENT:
            self._bar(now + QUOTA_REST_SECONDS)
        elif error.fault is Fault.RATE_LIMITED:
            self._bar(now + back_off)
        else:
            self.suspect_until = now + 10 * back_off

    def _bar(self, until: float) -> None:
        self.barred_until = max(self.barred_until, until)
