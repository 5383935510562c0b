"""The embedded model as the server sees it."""

import asyncio
import itertools
import time
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from mud.agent.local.child import CannotStartError
from mud.agent.local.process import Child, child_process
from mud.agent.local.scheduler import Lane
from mud.agent.local.settings import AUTO, DEFAULT_MODEL, LocalSettings, converted_folder, is_installed, model_source
from mud.agent.model import Fault, Message, ModelError, Priority, Reply, Request, Status, Usage

MOST_WAITING = 32
RETRY_SECONDS = (1, 10, 60, 600)
STEADY_SECONDS = 600
TEMPERATURE = 0.4

Answers = asyncio.Queue[dict[str, Any]]


class LocalModel:
    """Keeps a worker running, and passes requests to it. `announce` gets lines for the admin's console."""

    max_output_tokens = 256

    def __init__(self, settings: LocalSettings, announce: Callable[[str], None]) -> None:
        self.context_tokens = 4096
        self._settings = settings
        self._name = Path(model_source(settings)).name
        self._device = "cpu" if settings.local_no_gpu else "any"
        self._announce = announce
        self._status = Status("loading", self._name, Fault.LOADING)
        self._settled = asyncio.Event()
        self._keeper: asyncio.Task[None] | None = None
        self._worker: Child | None = None
        self._ids = itertools.count()
        self._waiting: dict[int, tuple[Lane, Answers]] = {}
        self._standing: list[Sequence[Message]] = []

    def start(self) -> None:
        if self._keeper:
            return
        if self._settings.local_model == AUTO and model_source(self._settings) != DEFAULT_MODEL:
            self._say(f"chosen because this machine has too little memory for {DEFAULT_MODEL}. It understands less.")
        self._keeper = asyncio.create_task(self._keep_running())

    async def settled(self) -> None:
        """Wait until the model is ready or unavailable."""
        await self._settled.wait()

    def status(self) -> Status:
        return self._status

    def keep_cached(self, opening: Sequence[Message]) -> None:
        """Have every worker read these messages as it starts. A request that adds one to them then skips them."""
        if opening not in self._standing:
            self._standing.append(opening)
            if self._worker:
                self._cache(self._worker, opening)

    async def read_ahead(self, messages: Sequence[Message]) -> None:
        """Read these into the cache while nobody is waiting. A request may then add lines to the last of them."""
        with self._job(Lane.READ_AHEAD, messages) as job:
            await _next_answer(job)

    async def probabilities(self, messages: Sequence[Message], answers: Sequence[str]) -> list[float]:
        """For each answer, the probability that the reply begins with it. Very unlikely ones get 0."""
        with self._job(Lane.PICK, messages, answers=answers) as job:
            return list((await _next_answer(job))["probabilities"])

    async def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        if request.tools:
            raise ModelError(Fault.REJECTED, "the embedded model has no function calling; use the pick style")
        lane = Lane.PROSE if request.priority is Priority.FOREGROUND else Lane.BACKGROUND
        limit = request.max_tokens or self.max_output_tokens
        temperature = TEMPERATURE if request.temperature is None else request.temperature
        text = ""
        with self._job(lane, request.messages, max_tokens=limit, temperature=temperature) as job:
            while "piece" in (answer := await _next_answer(job)):
                text += answer["piece"]
                yield answer["piece"]
        yield Reply(text, usage=Usage(answer["read"], answer["written"]), cut_off=answer["written"] >= limit)

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            with suppress(asyncio.CancelledError):
                await self._keeper
        self._become(Status("unavailable", f"{self._name}, stopped", Fault.UNREACHABLE))

    @contextmanager
    def _job(self, lane: Lane, messages: Sequence[Message], **options: object) -> Iterator[Answers]:
        worker = self._worker
        if worker is None or self._status.state != "ready":
            raise ModelError(self._status.fault or Fault.UNREACHABLE, self._status.detail)
        if sum(other is lane for other, _ in self._waiting.values()) >= MOST_WAITING:
            raise ModelError(Fault.QUEUE_FULL)
        job = next(self._ids)
        answers = Answers()
        self._waiting[job] = lane, answers
        worker.send(id=job, lane=lane, messages=_plain(messages), **options)
        try:
            yield answers
        finally:
            del self._waiting[job]
            worker.send(id=job, cancel=True)

    def _cache(self, worker: Child, opening: Sequence[Message]) -> int:
        job = next(self._ids)
        worker.send(id=job, lane=Lane.PICK, messages=_plain([*opening, Message("user", "")]), pin=True)
        return job

    async def _keep_running(self) -> None:
        failures = 0
        last_reason = ""
        while True:
            started = time.monotonic()
            try:
                await self._serve(await self._prepare())
            except (CannotStartError, OSError) as error:
                passing = isinstance(error, CannotStartError) and error.passing
                if str(error) != last_reason or self._status.state == "ready":
                    self._say(f"unavailable: {error}.{' It will be tried again.' if passing else ''}")
                last_reason = str(error)
                self._become(Status("unavailable", f"{self._name}; the server's console says why", Fault.UNREACHABLE))
                if not passing:
                    return
            failures = 0 if time.monotonic() - started > STEADY_SECONDS else failures
            await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
            failures += 1

    async def _prepare(self) -> Path:
        if not is_installed():
            raise CannotStartError("its libraries are not installed. Run: pip install 'hearthwick[local]'")
        folder = converted_folder(self._settings)
        if not folder.exists():
            arguments = (model_source(self._settings), str(folder), self._device)
            async with child_process("mud.agent.local.setup.prepare", *arguments) as child:
                async for message in child.messages():
                    if message.get("announce"):
                        self._say(f"{message['announce']}.")
                    if message.get("progress"):
                        self._become(Status("loading", f"{self._name}, {message['progress']}", Fault.LOADING))
        return folder

    async def _serve(self, folder: Path) -> None:
        self._become(Status("loading", self._name, Fault.LOADING))
        arguments = (str(folder), str(self._settings.local_threads), self._device)
        async with child_process("mud.agent.local.worker", *arguments) as worker:
            warming: set[int] = set()
            device = ""
            try:
                async for message in worker.messages():
                    if "ready" in message:
                        self._worker, self.context_tokens, device = worker, message["context_tokens"], message["device"]
                        warming = {self._cache(worker, opening) for opening in self._standing}
                    elif message["id"] in self._waiting:
                        self._waiting[message["id"]][1].put_nowait(message)
                    warming.discard(message.get("id"))
                    if not warming and self._status.state != "ready":
                        self._become(Status("ready", self._name))
                        self._say(f"ready ({device}).")
            finally:
                self._worker = None
                for _, answers in self._waiting.values():
                    answers.put_nowait({"fault": Fault.UNREACHABLE, "detail": "the model's process ended"})

    def _become(self, status: Status) -> None:
        self._status = status
        if status.state == "loading":
            self._settled.clear()
        else:
            self._settled.set()

    def _say(self, news: str) -> None:
        self._announce(f"Local model {self._name}: {news}")


def _plain(messages: Sequence[Message]) -> list[dict[str, str]]:
    return [{"role": message.role, "content": message.content} for message in messages]


async def _next_answer(answers: Answers) -> dict[str, Any]:
    answer = await answers.get()
    if "fault" in answer:
        raise ModelError(Fault(answer["fault"]), answer["detail"])
    return answer
