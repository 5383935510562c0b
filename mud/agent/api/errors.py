"""Classifies an API's HTTP errors as faults."""

import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from mud.agent.model import Fault, ModelError

LONGEST_RETRY_AFTER = 24 * 3600

# Not the bare word "quota": some providers use it for their per-minute limits as well.
_QUOTA = re.compile(
    r"insufficient[_ ](quota|balance|credit|funds)|billing_hard_limit|credit[_ ]balance|(spend|usage)_limit_exceeded"
)
_CONTEXT = re.compile(r"context[_ ](length|size|window)|(prompt|input) is too long|maximum model length")


class KeyRefused(ModelError):
    """The server rejected the key, so another key may work."""


def refusal(status: int, body: object, headers: Mapping[str, str]) -> ModelError:
    """The error for a failed response. `body` is its error object, or else its text."""
    fault = fault_of(status, str(body))
    if status in (401, 403) and fault is Fault.REJECTED:
        # Not the body: providers quote part of the key in it.
        return KeyRefused(fault, f"HTTP {status}: the key is missing, wrong or not allowed this model")
    said = body.get("message", body) if isinstance(body, dict) else body
    hint = " (check the model's name, and that the URL ends in /v1)" if status == 404 else ""
    return ModelError(fault, f"HTTP {status}{hint}: {said}", retry_after(headers))


def fault_of(status: int, body: str) -> Fault:
    """The kind of fault that a status and body show."""
    body = body.lower()
    if status == 402 or _QUOTA.search(body):
        return Fault.QUOTA_SPENT
    if status == 429 or "rate_limit" in body:
        # OpenAI's answer to a request that alone is over the per-minute limit: waiting would never help.
        return Fault.CONTEXT_TOO_LONG if "request too large" in body else Fault.RATE_LIMITED
    if status == 413 or _CONTEXT.search(body):
        return Fault.CONTEXT_TOO_LONG
    if status == 503 and "loading" in body:
        return Fault.LOADING
    return Fault.REJECTED if 300 <= status < 500 and status not in (408, 409) else Fault.UNREACHABLE


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds to wait, from a number of seconds, an HTTP date or OpenAI's milliseconds."""
    seconds = math.nan
    with suppress(KeyError, ValueError, OverflowError):
        if "retry-after-ms" in headers:
            seconds = float(headers["retry-after-ms"]) / 1000
        elif headers["retry-after"][:1].isalpha():
            seconds = parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
        else:
            seconds = float(headers["retry-after"])
    return None if math.isnan(seconds) else min(max(seconds, 0), LONGEST_RETRY_AFTER)
