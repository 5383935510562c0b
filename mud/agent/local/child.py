"""The child's end of the pipe to the server: JSON lines, and no life of its own."""

import json
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

NICENESS = 10


class CannotStartError(Exception):
    """Why there is no model, in words for the admin. `passing` says that trying later may work."""

    def __init__(self, reason: str, passing: bool = False) -> None:
        super().__init__(reason)
        self.passing = passing


class Parent:
    def __init__(self) -> None:
        # Libraries print. Keep the pipe for ourselves and send their words to stderr.
        self._pipe = os.fdopen(os.dup(sys.stdout.fileno()), "w")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        self._sending = threading.Lock()
        if sys.platform != "win32":
            os.nice(NICENESS)

    def send(self, **message: object) -> None:
        with self._sending:
            print(json.dumps(message), file=self._pipe, flush=True)

    def fail(self, error: CannotStartError) -> None:
        self.send(failed=str(error), passing=error.passing)
        os._exit(1)

    def listen(self, receive: Callable[[dict[str, Any]], None]) -> None:
        """The pipe closes however the server ends, even by `kill -9`, and this process ends with it."""

        def until_closed() -> None:
            try:
                for line in sys.stdin:
                    receive(json.loads(line))
            finally:
                os._exit(0)

        threading.Thread(target=until_closed, daemon=True).start()


def first_line(error: BaseException) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0][:300]
