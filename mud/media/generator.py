"""Gets a file from the cache, or generates it within the token budgets and the queue's limit.

A refused request costs nothing, and one that times out or gives a bad answer is charged. After a fault the backend
rests, unless it refused only that one prompt.
"""

import asyncio
import logging
import time
from dataclasses import dataclass, field

from mud.agent.api.errors import KeyRefused
from mud.agent.budget import Budgets
from mud.agent.model import Fault, ModelError, Payer
from mud.media.backends.base import MediaBackend, MediaFile
from mud.media.cache import MediaCache, key_for, key_prefix

SHARE_OF_BUDGETS = 0.75  # The rest is left for the narrator.
MOST_JOBS_A_SLOT = 8
BACKOFF_SECONDS = 30
_PERHAPS_BILLED = (Fault.TIMED_OUT, Fault.BAD_REPLY)
_OF_ONE_PROMPT = (Fault.REJECTED, Fault.FILTERED, Fault.CONTEXT_TOO_LONG)

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _GenerationJob:
    key: str
    words: str
    payer: Payer
    is_erased: bool = False
    result: asyncio.Task[str | Fault] = field(init=False)


class MediaGenerator:
    """A job queue for one backend, which merges identical requests and backs off after a failure.

    A job that has started is finished and cached even if nobody still waits for it, since it has been paid for.
    """

    def __init__(self, backend: MediaBackend, cache: MediaCache, budgets: Budgets) -> None:
        self._backend = backend
        self._cache = cache
        self._budgets = budgets
        self._slots = asyncio.Semaphore(backend.slots)
        self._jobs: dict[str, _GenerationJob] = {}
        self._fault: Fault | None = None
        self._backoff_until = 0.0

    def health(self) -> dict[str, Fault | None]:
        """Each of the backend's routes, with its own fault, or else that of the last job."""
        return {name: fault or self._fault for name, fault in self._backend.routes().items()}

    @property
    def seconds_resting(self) -> float:
        return max(0, self._backoff_until - time.monotonic())

    def why_unavailable(self, payer: Payer, words: str = "") -> Fault | None:
        """The reason that a new job for this payer would be refused now, if there is one."""
        try:
            if self._backend.price(words):
                self._budgets.check(payer, SHARE_OF_BUDGETS)
        except ModelError as error:
            return error.fault
        is_full = len(self._jobs) >= MOST_JOBS_A_SLOT * self._backend.slots
        return self._backoff_fault() or (Fault.QUEUE_FULL if is_full else None)

    async def get(self, words: str, payer: Payer, owner: str) -> str | Fault:
        """Return the file's name, or the fault that prevented it. A payer has one job at a time."""
        key = key_for(owner, self._backend.fingerprint, words)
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
            elif fault := self.why_unavailable(payer, words):
                return fault
            else:
                job = self._jobs[key] = _GenerationJob(key, words, payer)
                job.result = asyncio.create_task(self._work(job))
                break
        return await asyncio.shield(self._jobs[key].result)

    def discard_jobs_of(self, owner: str) -> None:
        """Keep the results of an owner's unfinished jobs out of the cache."""
        for job in self._jobs.values():
            job.is_erased |= job.key.startswith(key_prefix(owner))

    async def close(self) -> None:
        running = [job.result for job in self._jobs.values()]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        await self._backend.close()
        await self._budgets.stored()

    async def _work(self, job: _GenerationJob) -> str | Fault:
        try:
            async with self._slots:
                if fault := self._backoff_fault():
                    return fault
                if job.is_erased:
                    return ""
                file = await self._make(job)
            name = "" if job.is_erased else await self._cache.store(job.key, file)
        except ModelError as error:
            return self._failed(error)
        except OSError as error:
            return self._failed(_unusable_folder(error))
        finally:
            del self._jobs[job.key]
        if self._fault and not self._backoff_fault():
            log.info("Files come from %s again", self._backend.name)
            self._fault = None
        return name

    async def _make(self, job: _GenerationJob) -> MediaFile:
        price = self._backend.price(job.words)
        try:
            return await self._backend.make(job.words)
        except ModelError as error:
            price *= error.fault in _PERHAPS_BILLED
            raise
        finally:
            if price:
                self._budgets.charge(job.payer, price)

    def _backoff_fault(self) -> Fault | None:
        return self._fault if time.monotonic() < self._backoff_until else None

    def _failed(self, error: ModelError) -> Fault:
        if error.fault is not self._fault:
            log.warning("No file came from %s: %s", self._backend.name, error)
        self._fault = error.fault
        # One rejected prompt is no reason to hold back the others.
        if isinstance(error, KeyRefused) or error.fault not in _OF_ONE_PROMPT:
            self._backoff_until = time.monotonic() + (
                BACKOFF_SECONDS if error.retry_after is None else error.retry_after
            )
        return error.fault


def _unusable_folder(error: OSError) -> ModelError:
    return ModelError(Fault.UNREACHABLE, f"the media folder can't be used ({error})")
