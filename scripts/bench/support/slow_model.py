"""A scripted API that takes a fixed time over each reply, and serves only so many at once. It needs the dev extra."""

import asyncio
from collections.abc import Sequence
from importlib import import_module
from typing import Any

IDEA = "I hum an old tune and watch the smoke"
PROSE = "The tune drifts up among the rafters."


def slow_model(seconds: float, slots: int) -> Any:
    """A scripted API server to use with `async with`. Its address is `url`."""
    free = asyncio.Semaphore(slots)

    async def reply(request: dict[str, Any]) -> str:
        model.requests.clear()
        async with free:
            await asyncio.sleep(seconds)
        return PROSE if request.get("tools") else "NONE"

    # Imported by name, to keep mypy out of the untyped test helpers.
    model = import_module("tests.support.scripted_model").ScriptedModel(reply)
    return model


def narrator_flags(models: Sequence[Any], slots: int) -> list[str]:
    urls = ",".join(model.url for model in models)
    limits = f"--llm-concurrency {slots * len(models)} --llm-turn-seconds 600"
    return f"--narrator api --llm-url {urls} --llm-model scripted {limits}".split()
