"""The results of `mud doctor`'s checks."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Literal

from mud.cli.databases import errors_as_failures
from mud.cli.failure import Failure


@dataclass(frozen=True, slots=True)
class Finding:
    """One line of the report."""

    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    message: str


Findings = AsyncIterator[Finding]


def ok(subject: str, message: str) -> Finding:
    return Finding("ok", subject, message)


def note(subject: str, message: str) -> Finding:
    """A finding that wouldn't stop the server, but may surprise its admin."""
    return Finding("note", subject, message)


def fail(subject: str, message: str) -> Finding:
    return Finding("FAIL", subject, message)


async def catch_failures(subject: str, check: Findings) -> Findings:
    """Report an error that would stop `mud serve` as a finding, so that the other checks still run."""
    try:
        with errors_as_failures():
            async for finding in check:
                yield finding
    except Failure as failure:
        yield fail(subject, str(failure))
