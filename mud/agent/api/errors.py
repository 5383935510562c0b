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
_CONTEXT = re.compile(
    r"context[_ ](length|size|window)|(prompt|input) is too long|maximum model length|input token count.{0,20} exceeds"
)
_FILTERED = re.compile(
    r"\bflagged|moderation_blocked|content[_ ](filter|policy|management policy|exists risk)|prohibited_content"
    r"|safety system|data_inspection_failed"
)
# Groq checks the model's own output, and answers 400 where it is malformed.
_BAD_OUTPUT = re.compile(r"tool_use_failed|json_validate_failed|output_parse_failed")
# Google answers 400 to a bad key, and gives its retry delay in the body.
_BAD_KEY = re.compile(r"api[_ ]key[_ ](not valid|invalid|expired)|valid api key|incorrect api key", re.IGNORECASE)
_RETRY_DELAY = re.compile(r"retryDelay\W+([0-9.]{1,20})s")


class KeyRefused(ModelError):
    """The server rejected the key, so another key may work."""


class RequestRefused(ModelError):
    """The server rejected this one request. That says nothing of the key, or of the next request."""


def is_the_keys_fault(error: ModelError) -> bool:
    """Whether another key might fare better."""
    return isinstance(error, KeyRefused) or error.fault in (Fault.RATE_LIMITED, Fault.QUOTA_SPENT)


def refusal(status: int, body: object, headers: Mapping[str, str]) -> ModelError:
    """The error for a failed response. `body` is its error object, or else its text."""
    if isinstance(body, list) and len(body) == 1 and isinstance(body[0], dict):
        body = body[0].get("error", body)
    fault = fault_of(status, str(_without_generated_text(body)))
    if fault is Fault.FILTERED:
        return ModelError(fault, f"HTTP {status}: the provider's moderation refused the prompt")
    if fault is Fault.REJECTED and (status in (401, 403) or _BAD_KEY.search(str(body))):
        # Not the body: providers quote part of the key in it.
        return KeyRefused(fault, f"HTTP {status}: the key is missing, wrong or not allowed this model")
    hint = " (check the model's name, and that the URL ends in /v1)" if status == 404 else ""
    if delay := _RETRY_DELAY.search(str(body)):
        headers = {"retry-after": delay[1], **headers}
    is_about_the_request = status in (400, 422) and fault in (Fault.REJECTED, Fault.BAD_REPLY)
    kind = RequestRefused if is_about_the_request else ModelError
    return kind(fault, f"HTTP {status}{hint}: {_message_in(body)}", retry_after(headers))


def error_in_stream(body: object) -> ModelError:
    """The error for an error object that came with status 200. Its code is often the status that it stands for."""
    codes = (body.get("code"), body.get("status_code")) if isinstance(body, dict) else ()
    if status := next((code for code in codes if isinstance(code, int) and 400 <= code < 600), None):
        return refusal(status, body, {})
    return ModelError(fault_of(200, str(_without_generated_text(body))), f"an error in the response: {body}")


def _without_generated_text(body: object) -> object:
    """An error without what it quotes of the prompt or the reply, whose words could pass for the server's."""
    if not isinstance(body, dict):
        return body
    quoting = ("failed_generation", "flagged_input")
    return {name: _without_generated_text(value) for name, value in body.items() if name not in quoting}


def _message_in(body: object) -> str:
    if not isinstance(body, dict):
        return str(body)
    # OpenRouter says only "Provider returned error", and puts the provider's words here.
    upstream = metadata.get("raw", "") if isinstance(metadata := body.get("metadata"), dict) else ""
    return f"{body.get('message', body)} {upstream}".rstrip()


def fault_of(status: int, body: str) -> Fault:
    """The kind of fault that a status and body show."""
    body = body.lower()
    if status in (200, 400, 403, 422, 451) and _FILTERED.search(body):
        return Fault.FILTERED
    if _BAD_OUTPUT.search(body):
        return Fault.BAD_REPLY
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
