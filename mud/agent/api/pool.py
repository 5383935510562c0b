"""Load balancing and failover over API keys and endpoints."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from mud.agent.api.config import ApiConfig
from mud.agent.api.endpoint import Endpoint
from mud.agent.api.errors import KeyRefused
from mud.agent.api.route import Route
from mud.agent.model import Fault, ModelError, Reply, Request, Status

TRIES = 2
# When routes fail in different ways, the player hears of the one that will pass soonest.
_MOST_HOPEFUL_FIRST = (Fault.LOADING, Fault.RATE_LIMITED, Fault.BAD_REPLY, Fault.TIMED_OUT, Fault.UNREACHABLE)


class Pool:
    """A `Model` that sends each request by the healthiest route, and retries on others."""

    def __init__(self, config: ApiConfig) -> None:
        self.context_tokens = config.context_tokens
        self.max_output_tokens = config.max_output_tokens
        self.endpoints = [Endpoint(target) for target in config.targets]
        self.routes = [Route(endpoint, key) for endpoint in self.endpoints for key in endpoint.target.keys or [""]]
        self._seconds = config.turn_seconds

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
                if error.fault is Fault.CONTEXT_TOO_LONG:
                    raise
                self._record_failure(route, error, tries, clock())
                if has_begun:
                    raise ModelError(Fault.BAD_REPLY, f"the stream broke: {error.detail}") from None
            except asyncio.CancelledError:
                if clock() >= deadline and not has_begun:
                    late = ModelError(Fault.TIMED_OUT, "no answer by the deadline; --llm-turn-seconds sets it")
                    self._record_failure(route, late, tries, clock())
                raise
            else:
                route.worked()
                return
            finally:
                route.in_flight -= 1
        wait = min(route.barred_until for route in self.routes) - clock()
        raise ModelError(self._most_hopeful_fault(), "no key or endpoint is left to try", wait if wait > 0 else None)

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

    def _record_failure(self, route: Route, error: ModelError, tries: Counter[Route], now: float) -> None:
        is_the_key = isinstance(error, KeyRefused) or error.fault in (Fault.RATE_LIMITED, Fault.QUOTA_SPENT)
        may_pass = error.fault in (Fault.RATE_LIMITED, Fault.UNREACHABLE)
        for each in self.routes:
            if each is route or (each.endpoint is route.endpoint and not is_the_key):
                each.failed(error, now, quietly=each is not route)
                tries[each] += 1 if may_pass else TRIES

    def _most_hopeful_fault(self) -> Fault:
        faults = [route.fault or Fault.RATE_LIMITED for route in self.routes]
        return next((fault for fault in _MOST_HOPEFUL_FIRST if fault in faults), faults[0])
