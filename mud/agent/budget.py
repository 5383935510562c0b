"""Daily token budgets: for each player, for guests together and for the whole server.

Tokens are counted for each UTC day from the API's usage figures, or estimated where there are none. A budget is checked
before each request, so the last one may pass it. The counts are kept in the data folder, and survive a restart.
"""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from memory import estimate_tokens
from mud.agent.model import Fault, Model, ModelError, ModelWrapper, Payer, Reply, Request, Usage
from mud.agent.settings import ApiSettings

STORE_SECONDS = 5  # Counts are written at most this often, so a crash can lose so many seconds of them.

log = logging.getLogger(__name__)


class _Ledger(BaseModel):
    """One day's token counts, as stored."""

    format: Literal[1] = 1
    day: date
    server: int = 0
    guests: int = 0
    payers: dict[str, int] = {}


@dataclass(frozen=True, slots=True)
class TokenAllowance:
    """How many tokens of a daily budget have been used."""

    used: int
    limit: int | None  # None is no limit.


def _utc_today() -> date:
    return datetime.now(UTC).date()


class Budgets:
    """Counts tokens and enforces the daily limits. Counts are stored in `file`, even when the limits are `lifted`."""

    def __init__(
        self, settings: ApiSettings, file: Path, lifted: bool = False, today: Callable[[], date] = _utc_today
    ) -> None:
        self._settings = settings
        self._file = file
        self._lifted = lifted
        self._today = today
        self._ledger = self._read()
        self._is_stored = True
        self._storing: asyncio.Task[None] | None = None
        self._is_awaited = asyncio.Event()

    def allowance(self, payer: Payer) -> TokenAllowance:
        limit = self._settings.budget_guest_tokens if payer.guest else self._settings.budget_player_tokens
        return TokenAllowance(self._current().payers.get(payer.name, 0), None if self._lifted else limit or None)

    def server_allowance(self) -> TokenAllowance:
        return TokenAllowance(
            self._current().server, None if self._lifted else self._settings.budget_server_tokens or None
        )

    def check(self, payer: Payer, share: float = 1) -> None:
        """Raises ModelError once this share of any of the payer's budgets is used."""
        if self._lifted:
            return
        ledger, own = self._current(), self.allowance(payer)
        if payer.name and own.limit and own.used >= own.limit * share:
            raise ModelError(Fault.PLAYER_BUDGET_SPENT)
        # A guest can come back under another name, so guests also share one budget.
        if payer.guest and 0 < self._settings.budget_all_guests_tokens * share <= ledger.guests:
            raise ModelError(Fault.SERVER_BUDGET_SPENT, "the budget for all guests")
        if 0 < self._settings.budget_server_tokens * share <= ledger.server:
            raise ModelError(Fault.SERVER_BUDGET_SPENT)

    def charge(self, payer: Payer, tokens: int) -> None:
        """Add to the counts, and store them in the background."""
        ledger = self._current()
        ledger.server += tokens
        ledger.guests += tokens if payer.guest else 0
        ledger.payers[payer.name] = ledger.payers.get(payer.name, 0) + tokens
        self._is_stored = False
        if self._storing is None or self._storing.done():
            self._is_awaited.clear()
            self._storing = asyncio.create_task(self._store())

    def forget(self, payer: Payer) -> None:
        """Drop the own count of a payer who cannot come back, such as a guest. The shared counts keep it."""
        self._ledger.payers.pop(payer.name, None)

    async def stored(self) -> None:
        """Wait until the counts have been written."""
        if self._storing:
            self._is_awaited.set()
            await self._storing

    def _current(self) -> _Ledger:
        if self._ledger.day != self._today():
            self._ledger = _Ledger(day=self._today())
        return self._ledger

    def _read(self) -> _Ledger:
        try:
            return _Ledger.model_validate_json(self._file.read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValidationError):
            log.warning("%s cannot be read, so today's token counts begin again from nothing", self._file)
        return _Ledger(day=self._today())

    async def _store(self) -> None:
        while not self._is_stored:
            self._is_stored = True
            try:
                await asyncio.to_thread(self._write, self._ledger.model_dump_json())
            except OSError as error:
                log.warning("Token counts were not stored: %s", error)
            with suppress(TimeoutError):
                async with asyncio.timeout(STORE_SECONDS):
                    await self._is_awaited.wait()

    def _write(self, text: str) -> None:
        draft = self._file.with_suffix(".new")
        draft.write_text(text, encoding="utf-8")
        draft.replace(self._file)


class BudgetedModel(ModelWrapper):
    """Refuses a request whose payer is over budget, and charges for the others."""

    def __init__(self, inner: Model, budgets: Budgets) -> None:
        super().__init__(inner)
        self._budgets = budgets

    async def stream(self, request: Request) -> AsyncGenerator[str | Reply, None]:
        self._budgets.check(request.payer)
        heard: list[str] = []
        usage, was_refused = None, False
        try:
            async with aclosing(self._inner.stream(request)) as chunks:
                async for chunk in chunks:
                    if isinstance(chunk, Reply):
                        reply = chunk if chunk.usage.total else replace(chunk, usage=_estimate(request, chunk))
                        usage = reply.usage
                        yield reply
                    else:
                        heard.append(chunk)
                        yield chunk
        except ModelError:
            was_refused = not heard
            raise
        finally:
            # The provider bills a request that we stop halfway, so stopping must not be a way round the budget.
            if not was_refused:
                self._budgets.charge(request.payer, (usage or _estimate(request, Reply("".join(heard)))).total)

    async def close(self) -> None:
        await super().close()
        await self._budgets.stored()


def _estimate(request: Request, reply: Reply) -> Usage:
    read = [message.content for message in request.messages]
    read += [spec.as_sent for spec in request.tools]
    written = [reply.text, reply.reasoning, *(call.name + call.arguments for call in reply.calls)]
    return Usage(sum(map(estimate_tokens, read)), sum(map(estimate_tokens, written)))
