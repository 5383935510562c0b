"""Load balancing and failover over API keys and endpoints.

A request goes to the least busy route that is healthy, and then to the fallback model. After a failure:

- A rate limit rests the key for its `Retry-After`, or for a time that doubles. Spent quota rests it for longer.
- A refused key gives way to the next, and goes last for a while.
- A refused request goes to the next endpoint and marks no key. Several in a row mark the endpoint.
- A server error or a failed connection goes to the next endpoint, and each gets one retry.
- A prompt that is too long, or that moderation refuses, is the caller's to deal with.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from mud.agent.api.config import ApiConfig
from mud.agent.api.endpoint import Endpoint
from mud.agent.api.errors import RequestRefused, is_the_keys_fault
from mud.agent.api.route import Route
from mud.agent.model import Fault, ModelError, Reply, Request, Status

TRIES = 2
REFUSALS_OF_A_BROKEN_ENDPOINT = 3  # In a row. A wrong model name or field is refused every time.
# When routes fail in different ways, the player hears of the one that will pass soonest.
_MOST_HOPEFUL_FIRST = (Fault.LOADING, Fault.RATE_LIMITED, Fault.BAD_REPLY, Fault.TIMED_OUT, Fault.UNREACHABLE)

log = logging.getLogger(__name__)


class Pool:
    """A `Model` that sends each request by the healthiest route, and retries on others."""

    def __init__(self, config: ApiConfig) -> None:
        self.context_tokens = config.context_tokens
        self.max_output_tokens = config.max_output_tokens
        self.endpoints = [Endpoint(target, config.context_tokens) for target in config.targets]
        self.routes = [Route(endpoint, key) for endpoint in self.endpoints for key in endpoint.target.keys or [""]]
        self._seconds = config.turn_seconds
        self._refusals: Counter[Endpoint] = Counter()

    def status(self) -> Status:
        now = asyncio.get_running_loop().time()
        for route in self.routes:
            if route.fault is None or (route.fault is Fault.RATE_LIMITED and route.barred_until <= now):
                return Status("ready", route.endpoint.target.model)
        fault = self._most_hopeful_fault()
        return Status("loading" if fault is Fault.LOADING else "unavailable", self.endpoints[0].target.model, fault)

    async def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        clock = asyncio.get_running_loop().time
        request = replace(request, max_tokens=request.max_tokens or self.max_output_tokens)
        deadline = request.deadline or clock() + self._seconds
        tries: Counter[Route] = Counter()
        refused: ModelError | None = None
        last = ""
        while route := await self._next_route(tries, deadline):
            # A silent server may use only half of the time that is left, if there is another to ask.
            has_another = any(each.endpoint is not route.endpoint for each in self._left(tries))
            patience = (deadline - clock()) / 2 if has_another else None
            has_begun = False
            route.in_flight += 1
            try:
                async with aclosing(route.endpoint.chat(request, route.key, patience)) as chunks:
                    async for chunk in chunks:
                        has_begun = has_begun or bool(chunk)
                        yield chunk
            except ModelError as error:
                if error.fault in (Fault.CONTEXT_TOO_LONG, Fault.FILTERED):
                    raise
                refused = error if isinstance(error, RequestRefused) else refused
                last = f"; the last was {route}: {error.detail}"
                self._record_failure(route, error, tries, clock())
                if has_begun:
                    raise ModelError(Fault.BAD_REPLY, f"the stream broke: {error.detail}") from None
            except asyncio.CancelledError:
                if clock() >= deadline and not has_begun:
                    late = ModelError(Fault.TIMED_OUT, "no answer by the deadline; --llm-turn-seconds sets it")
                    self._record_failure(route, late, tries, clock())
                raise
            else:
                self._record_success(route)
                return
            finally:
                route.in_flight -= 1
        wait = min(route.barred_until for route in self.routes) - clock()
        why = f"no key or endpoint is left to try{last}"
        raise refused or ModelError(self._most_hopeful_fault(), why, wait if wait > 0 else None)

    async def close(self) -> None:
        for endpoint in self.endpoints:
            await endpoint.close()

    def _left(self, tries: Counter[Route]) -> list[Route]:
        return [route for route in self.routes if tries[route] < TRIES]

    async def _next_route(self, tries: Counter[Route], deadline: float) -> Route | None:
        while left := self._left(tries):
            now = asyncio.get_running_loop().time()
            if free := [route for route in left if route.barred_until <= now]:
                # Ties go to the first, so a quiet server keeps to one endpoint and its cached prompt.
                return min(
                    free,
                    key=lambda route: (
                        tries[route],
                        route.suspect_until > now,
                        route.endpoint.target.is_fallback,
                        route.in_flight,
                    ),
                )
            wait = min(route.barred_until for route in left) - now
            if wait > (deadline - now) * 0.75:
                break
            await asyncio.sleep(wait)
        return None

    def _record_success(self, route: Route) -> None:
        self._refusals[route.endpoint] = 0
        route.worked()
        for each in self.routes:
            if each.endpoint is route.endpoint and each.shares_fault:
                each.worked(quietly=True)

    def _record_failure(self, route: Route, error: ModelError, tries: Counter[Route], now: float) -> None:
        is_the_key = is_the_keys_fault(error)
        may_pass = error.fault in (Fault.RATE_LIMITED, Fault.UNREACHABLE)
        affected = [route] if is_the_key else [each for each in self.routes if each.endpoint is route.endpoint]
        tries.update(dict.fromkeys(affected, 1 if may_pass else TRIES))
        if isinstance(error, RequestRefused):
            self._refusals[route.endpoint] += 1
            if self._refusals[route.endpoint] < REFUSALS_OF_A_BROKEN_ENDPOINT:
                log.warning("The model %s refused a request: %s", route, error)
                return
        for each in affected:
            # A key's own fault, such as spent quota, outlasts its endpoint's.
            if each is route or each.fault is None or each.shares_fault:
                each.failed(error, now, quietly=each is not route)
                each.shares_fault = not is_the_key

    def _most_hopeful_fault(self) -> Fault:
        faults = [route.fault or Fault.RATE_LIMITED for route in self.routes]
        return next((fault for fault in _MOST_HOPEFUL_FIRST if fault in faults), faults[0])
