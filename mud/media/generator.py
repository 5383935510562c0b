"""Gets one kind of file: from the cache, from work already under way, or newly made within the budgets."""

import asyncio
import logging
import time
from dataclasses import dataclass, field

from mud.agent.api.errors import KeyRefused
from mud.agent.budget import Budgets
from mud.agent.model import Fault, ModelError, Payer
from mud.media.backends.base import Made, Maker
from mud.media.cache import Cache, key_for, keys_of

SHARE_OF_BUDGETS = 0.75  # The rest is left for the narrator.
MOST_JOBS_A_SLOT = 8
REST_SECONDS = 30
_PERHAPS_BILLED = (Fault.TIMED_OUT, Fault.BAD_REPLY)

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Job:
    key: str
    words: str
    payer: Payer
    is_erased: bool = False
    result: asyncio.Task[str | Fault] = field(init=False)


class Studio:
    """A job that has begun is finished and kept, even if nobody waits for it any more, since it is paid for."""

    def __init__(self, maker: Maker, cache: Cache, budgets: Budgets) -> None:
        self._maker = maker
        self._cache = cache
        self._budgets = budgets
        self._slots = asyncio.Semaphore(maker.slots)
        self._jobs: dict[str, _Job] = {}
        self._fault: Fault | None = None
        self._rests_until = 0.0

    def obstacle(self, payer: Payer, words: str = "") -> Fault | None:
        """Why nothing new would be made for this payer now."""
        try:
            if self._maker.price(words):
                self._budgets.check(payer, SHARE_OF_BUDGETS)
        except ModelError as error:
            return error.fault
        is_full = len(self._jobs) >= MOST_JOBS_A_SLOT * self._maker.slots
        return self._resting() or (Fault.QUEUE_FULL if is_full else None)

    async def get(self, words: str, payer: Payer, owner: str) -> str | Fault:
        """The file's name, or why there is none. A payer has one job at a time."""
        key = key_for(owner, self._maker.recipe, words)
        while True:
            try:
                if name := await self._cache.find(key):
                    return name
            except OSError as error:
                return self._failed(_unusable_folder(error))
            if key in self._jobs:
                break
            if earlier := [job.result for job in self._jobs.values() if job.payer == payer]:
                await asyncio.wait(earlier)
            elif fault := self.obstacle(payer, words):
                return fault
            else:
                job = self._jobs[key] = _Job(key, words, payer)
                job.result = asyncio.create_task(self._work(job))
                break
        return await asyncio.shield(self._jobs[key].result)

    def abandon(self, owner: str) -> None:
        for job in self._jobs.values():
            job.is_erased |= job.key.startswith(keys_of(owner))

    async def close(self) -> None:
        running = [job.result for job in self._jobs.values()]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        await self._maker.close()
        await self._budgets.stored()

    async def _work(self, job: _Job) -> str | Fault:
        try:
            async with self._slots:
                if fault := self._resting():
                    return fault
                if job.is_erased:
                    return ""
                made = await self._make(job)
            name = "" if job.is_erased else await self._cache.keep(job.key, made)
        except ModelError as error:
            return self._failed(error)
        except OSError as error:
            return self._failed(_unusable_folder(error))
        finally:
            del self._jobs[job.key]
        if self._fault and not self._resting():
            log.info("Files come from %s again", self._maker.name)
            self._fault = None
        return name

    async def _make(self, job: _Job) -> Made:
        price = self._maker.price(job.words)
        try:
            return await self._maker.make(job.words)
        except ModelError as error:
            price *= error.fault in _PERHAPS_BILLED
            raise
        finally:
            if price:
                self._budgets.charge(job.payer, price)

    def _resting(self) -> Fault | None:
        return self._fault if time.monotonic() < self._rests_until else None

    def _failed(self, error: ModelError) -> Fault:
        if error.fault is not self._fault:
            log.warning("No file came from %s: %s", self._maker.name, error)
        self._fault = error.fault
        # A refusal of these words says nothing about anyone else's.
        if isinstance(error, KeyRefused) or error.fault not in (Fault.REJECTED, Fault.CONTEXT_TOO_LONG):
            self._rests_until = time.monotonic() + (REST_SECONDS if error.retry_after is None else error.retry_after)
        return error.fault


def _unusable_folder(error: OSError) -> ModelError:
    return ModelError(Fault.UNREACHABLE, f"the media folder can't be used ({error})")
