"""What a check has to say."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Literal

from mud.cli.databases import plain_failures
from mud.cli.failure import Failure


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    words: str


Findings = AsyncIterator[Finding]


def fine(subject: str, words: str) -> Finding:
    return Finding("ok", subject, words)


def note(subject: str, words: str) -> Finding:
    """The server would run, but perhaps not as its admin expects."""
    return Finding("note", subject, words)


def fault(subject: str, words: str) -> Finding:
    return Finding("FAIL", subject, words)


async def failing_as(subject: str, check: Findings) -> Findings:
    """What would stop `mud serve` ends only this check."""
    try:
        with plain_failures():
            async for finding in check:
                yield finding
    except Failure as failure:
        yield fault(subject, str(failure))
