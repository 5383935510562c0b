"""A child process that answers the server's requests with a prepared model: `worker FOLDER THREADS any|cpu`."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from mud.agent.local.chat import ChatFormat
from mud.agent.local.child import CannotStartError, Parent, first_line
from mud.agent.local.inference import Inference, PromptTooLongError
from mud.agent.local.resources import check_memory, usable_cores
from mud.agent.local.runtimes.runtime import Runtime
from mud.agent.local.scheduler import Lane, Scheduler
from mud.agent.model import Fault


class Worker:
    """Takes jobs from the pipe on one thread, and runs them on another."""

    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._scheduler = Scheduler()

    def load(self, folder: Path, runtime: Runtime) -> None:
        self._model = Inference(ChatFormat(folder), runtime)
        self._parent.send(ready=True, context_tokens=self._model.context_tokens, device=runtime.device)

    def receive(self, job: dict[str, Any]) -> None:
        if job.get("cancel"):
            self._scheduler.drop(job["id"])
        else:
            self._scheduler.submit(job["id"], Lane(job["lane"]), self._steps(job))

    def run_forever(self) -> None:
        while True:
            self._scheduler.run_step()

    def _steps(self, job: dict[str, Any]) -> Iterator[None]:
        send = partial(self._parent.send, id=job["id"])
        try:
            yield from self._model.run(job, job["lane"] <= Lane.PROSE, send)
        except Exception as error:
            fault = Fault.CONTEXT_TOO_LONG if isinstance(error, PromptTooLongError) else Fault.BAD_REPLY
            send(fault=fault, detail=first_line(error))


def open_runtime(folder: Path, threads: int, use_gpu: bool) -> Runtime:
    """The one that the folder was prepared for. Each is slow to import, so the other is left alone."""
    if (folder / "model.xml").exists():
        from mud.agent.local.runtimes.openvino_runtime import OpenVinoRuntime

        check_memory((folder / "model.bin").stat().st_size)
        return OpenVinoRuntime(folder / "model.xml", threads, use_gpu)
    from mud.agent.local.runtimes.torch_runtime import TorchRuntime, gpu_with_room

    size = sum(file.stat().st_size for file in folder.glob("original/*.safetensors"))
    if not (gpu := gpu_with_room(size) if use_gpu else None):
        check_memory(size)
    return TorchRuntime(folder / "original", threads, gpu)


def main() -> None:
    parent = Parent()
    worker = Worker(parent)
    parent.listen(worker.receive)
    folder = Path(sys.argv[1])
    try:
        worker.load(folder, open_runtime(folder, int(sys.argv[2]) or usable_cores(), sys.argv[3] != "cpu"))
    except CannotStartError as error:
        parent.fail(error)
    except Exception as error:
        parent.fail(CannotStartError(f"it did not load ({first_line(error)}). Delete {folder} to have it made again"))
    worker.run_forever()


if __name__ == "__main__":
    main()
