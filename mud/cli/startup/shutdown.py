"""Signal handling and graceful shutdown."""

import asyncio
import signal
from collections.abc import Coroutine

from mud.cli.failure import Failure
from mud.session.game import Game
from mud.text import Text


def stop_on_signals() -> asyncio.Event:
    """An event that SIGINT, SIGTERM and SIGHUP set. SIGHUP stays ignored if it was, as under `nohup`."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            loop.add_signal_handler(number, stop.set)
    return stop


async def run_until_stopped(game: Game, stop: asyncio.Event, *work: Coroutine[None, None, None], goodbye: Text) -> None:
    """Wait for a signal or the end of `work`, then close the game with a goodbye."""
    halted = game.committer.halted
    waits = [asyncio.create_task(waiting) for waiting in (stop.wait(), halted.wait(), *work)]
    await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
    for waiting in waits:
        waiting.cancel()
    await game.close(goodbye)
    if halted.is_set():
        raise Failure(game.committer.halt_reason)
