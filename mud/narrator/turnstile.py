"""Spaces out the starts of turns. Building a crowd's prompts all at once would hold up everyone's plain commands."""

import asyncio

SECONDS_BETWEEN_TURNS = 0.02  # About what a whole turn costs in CPU, so one core could not serve many more anyway.


class Turnstile:
    def __init__(self) -> None:
        self._gate = asyncio.Lock()

    async def pass_through(self) -> None:
        """In order of arrival, and at once if nobody has just gone through."""
        await self._gate.acquire()
        asyncio.get_running_loop().call_later(SECONDS_BETWEEN_TURNS, self._gate.release)
