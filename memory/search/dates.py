"""Finds dates and time expressions in English text, and ISO dates in any text. Days are in UTC."""

from __future__ import annotations

import re
from datetime import UTC, datetime

DAY = 86400.0

_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_NTH = r"(\d{1,2})(?:st|nd|rd|th)?"
_WRITTEN_DATE = re.compile(rf"\b(?:{_NTH} (?:of )?|(in |of |during ))?({_MONTH})\b(?: {_NTH}\b)?(?:,? ?(\d{{4}})\b)?")
_ISO_DATE = re.compile(r"\b(\d{4})-(\d\d)(?:-(\d\d))?\b")
_YEAR = re.compile(r"\b(?:in|of|during) (\d{4})\b")
_DAYS_AGO = {"today": (1, 0), "yesterday": (2, 0.5), "last night": (1.5, 0.25), "last week": (14, 3)}
_ASKS_WHEN = re.compile(r"\bwhen\b.*\?|^when\b|\bhow long\b|\b(?:what|which) (?:day|date|week|month|year|time)\b")
_MENTIONS_TIME = re.compile(
    r"\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d{4}"
    r"|(?:last|next|this|past) (?:\w+ )?"
    r"(?:night|morning|evening|week|weekend|month|year|spring|summer|autumn|fall|winter)"
    r"|days|weeks|months|years|other day)\b"
)


def asks_when(query: str) -> bool:
    return _ASKS_WHEN.search(query[:300].lower()) is not None


def mentions_time(text: str) -> bool:
    return _MENTIONS_TIME.search(text.lower()) is not None


def period_named(query: str, now: float) -> tuple[float, float] | None:
    """The start and end of the day, month or year that `query` names."""
    query = query.lower()
    if iso := _ISO_DATE.search(query):
        return _period(int(iso[1]), int(iso[2]), int(iso[3] or 0))
    for day_before, preposition, name, day_after, year in _WRITTEN_DATE.findall(query):
        # On their own, "may" and "march" are more often verbs.
        if day_before or preposition or day_after or year:
            month, today = _MONTH.split("|").index(name) + 1, datetime.fromtimestamp(now, UTC)
            return _period(int(year or today.year - (month > today.month)), month, int(day_before or day_after or 0))
    if (year := _YEAR.search(query)) and (january := _period(int(year[1]), 1, 0)):
        return january[0], january[0] + 365 * DAY
    for phrase, (start, end) in _DAYS_AGO.items():
        if phrase in query:
            return now - start * DAY, now - end * DAY
    return None


def _period(year: int, month: int, day: int) -> tuple[float, float] | None:
    try:
        start = datetime(year, month, day or 1, tzinfo=UTC).timestamp()
    except ValueError:
        return None
    return start, start + (1 if day else 31) * DAY
