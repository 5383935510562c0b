"""Logging to standard error: a line for each event, as text with `name=value` fields or as JSON."""

import json
import logging
import sys
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, Field

from mud.session import limits
from mud.session.limits import TokenBucket

OWN_LOGGERS = ("mud", "memory")
REFUSALS_AT_ONCE = 20
REFUSALS_PER_SECOND = 1

_BUILT_IN = frozenset({*vars(logging.makeLogRecord({})), "message", "asctime"})


class LogSettings(BaseModel):
    """The level and format of the log."""

    log_level: Literal["info", "warning", "error"] = Field(
        "warning", description="info adds logins, departures and what staff do"
    )
    log_format: Literal["text", "json"] = Field("text", description="json is one object a line")


def start_logging(settings: LogSettings) -> None:
    handler = _StandardError(settings.log_level.upper())
    handler.setFormatter(_JsonLines() if settings.log_format == "json" else _TextLines())
    root = logging.getLogger()
    root.handlers = [*(other for other in root.handlers if not isinstance(other, _StandardError)), handler]
    logging.captureWarnings(True)
    # Libraries stay at warnings: their info messages can hold what a client sent.
    for name in OWN_LOGGERS:
        logging.getLogger(name).setLevel(logging.INFO if settings.log_level == "info" else logging.NOTSET)
    # It warns of every odd byte, which would let any stranger fill the log.
    logging.getLogger("telnetlib3").setLevel(logging.CRITICAL)
    limits.log.filters = [_RateLimitFilter()]


class _StandardError(logging.Handler):
    """Writes to whatever `sys.stderr` is at the time."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            print(self.format(record), file=sys.stderr, flush=True)
        except Exception:
            self.handleError(record)


class _RateLimitFilter(logging.Filter):
    """Keeps a flood of refusals from filling the disk. The next record that passes counts those dropped."""

    def __init__(self) -> None:
        super().__init__()
        self._bucket = TokenBucket(REFUSALS_AT_ONCE, REFUSALS_PER_SECOND)
        self._left_out = 0

    def filter(self, record: logging.LogRecord) -> bool:
        if not self._bucket.try_spend():
            self._left_out += 1
            return False
        if self._left_out:
            record.left_out, self._left_out = self._left_out, 0
        return True


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        event = {"time": time, "level": record.levelname.lower(), "logger": record.name, "message": record.getMessage()}
        fault = {"traceback": self.formatException(record.exc_info)} if record.exc_info else {}
        return json.dumps(_fields(record) | event | fault, default=str)


class _TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = "".join(f" {name}={_quoted(str(value))}" for name, value in _fields(record).items())
        text = f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {record.getMessage()}{fields}"
        if record.exc_info:
            text += f"\n{self.formatException(record.exc_info)}"
        # Only an event's first line starts at the margin, so that nobody's words can pose as another event.
        return "\n  ".join(map(_printable, text.split("\n")))


def _fields(record: logging.LogRecord) -> dict[str, object]:
    return {name: value for name, value in vars(record).items() if name not in _BUILT_IN}


def _quoted(value: str) -> str:
    is_plain = value and value.isprintable() and not any(mark in value for mark in ' "=')
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def _printable(line: str) -> str:
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in line)
