"""A child process that answers the server's requests with a converted model: `worker FOLDER THREADS`."""

import os
import sys
import threading
from pathlib import Path
from typing import Any

import psutil

from mud.agent.local.child import CannotStartError, Parent, first_line
from mud.agent.local.inference import Inference, PromptTooLongError
from mud.agent.local.resources import check_memory
from mud.agent.local.scheduler import Lane, Lanes
from mud.agent.model import Fault

MOST_THREADS = 8  # Writing is bound by memory bandwidth, which a few cores use up.


class Worker:
    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._lanes = Lanes()

    def load(self, folder: Path, threads: int) -> None:
        check_memory((folder / "model.bin").stat().st_size)
        self._model = Inference(folder, threads or _usable_cores(), len(Lane))
        self._parent.send(ready=True, context_tokens=self._model.context_tokens)

    def receive(self, job: dict[str, Any]) -> None:
        if job.get("cancel"):
            self._lanes.drop(job["id"])
        else:
            self._lanes.submit(job["id"], Lane(job["lane"]), lambda: self._run(job))

    def _run(self, job: dict[str, Any]) -> None:
        def take(piece: str) -> bool:
            self._parent.send(id=job["id"], piece=piece)
            return self._lanes.wait_for_turn(job["id"])

        try:
            prompt = self._model.prompt(job["messages"], job["max_tokens"], job["cache"])
            if "answers" in job:
                self._parent.send(id=job["id"], weights=self._model.weigh(prompt, job["answers"]))
            else:
                written = self._model.write(prompt, job["max_tokens"], job["temperature"], take)
                self._parent.send(id=job["id"], read=len(prompt), written=written)
        except Exception as error:
            fault = Fault.CONTEXT_TOO_LONG if isinstance(error, PromptTooLongError) else Fault.BAD_REPLY
            self._parent.send(id=job["id"], fault=fault, detail=first_line(error))


def _usable_cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else MOST_THREADS
    return min(psutil.cpu_count(logical=False) or allowed, allowed, MOST_THREADS)


def main() -> None:
    parent = Parent()
    worker = Worker(parent)
    parent.listen(worker.receive)
    folder = Path(sys.argv[1])
    try:
        worker.load(folder, int(sys.argv[2]))
    except CannotStartError as error:
        parent.fail(error)
    except Exception as error:
        parent.fail(CannotStartError(f"it did not load ({first_line(error)}). Delete {folder} to have it made again"))
    threading.Event().wait()


if __name__ == "__main__":
    main()
