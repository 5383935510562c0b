"""Forgetting: hiding an entry, and whatever was derived from it, on every branch. The log keeps the entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from memory.entries import MESSAGES, ROOT, Entry, Kind
from memory.log import Log

if TYPE_CHECKING:
    from memory.contents import LogContents

_MAX_DISTINCTIVE_TERMS = 8
_RARITY_FACTOR = 4  # Times as common as the rarest word.


def forget(log: Log, contents: LogContents, entries: Sequence[Entry], words: str) -> None:
    """Log a FORGET entry that hides these entries, their sources, the replies to them and the facts made from them."""
    source_ids = (source_id for entry in entries for source_id in entry.data.get("sources", ()))
    ids = {entry.id for entry in entries}
    for entry in (*entries, *filter(None, map(contents.find, source_ids))):
        if entry.kind in MESSAGES:
            ids |= _turn_of(log, contents, entry)
    ids |= {fact.id for fact in contents.of_kind[Kind.FACT] if not ids.isdisjoint(fact.data["sources"])}
    terms = {
        term
        for text in ([words] if words else [entry.text for entry in entries])
        for term in _distinctive_terms(contents, text)
    }
    since = min(entry.data.get("first", min(ids)) for entry in entries)
    log.append(Kind.FORGET, data={"ids": sorted(ids), "terms": sorted(terms), "since": since}, anchor=ROOT)


def redacted(contents: LogContents, entry: Entry) -> Entry:
    """A summary or history entry without the sentences about anything forgotten since it was written."""
    if entry.kind not in (Kind.HISTORY, Kind.SUMMARY):
        return entry
    terms = {
        term
        for forgetting in contents.of_kind[Kind.FORGET]
        if forgetting.data["since"] <= entry.anchor and entry.id < forgetting.id
        for term in forgetting.data["terms"]
    }
    return replace(entry, text=contents.analyzer.without(entry.text, terms))


def history(contents: LogContents) -> list[Entry]:
    """The visible history entries, redacted."""
    return [kept for entry in contents.visible(Kind.HISTORY) if (kept := redacted(contents, entry)).text]


def _turn_of(log: Log, contents: LogContents, message: Entry) -> set[int]:
    """The ids of the message and of the replies to it, which tend to repeat it."""
    later = contents.between(contents.messages, message.id + 1, log.head)
    return {message.id, *(reply.id for reply in takewhile(lambda each: each.kind is not Kind.USER, later))}


def _distinctive_terms(contents: LogContents, text: str) -> list[str]:
    """The text's rarest terms. They are the likeliest to survive a summary's rewording, and to refer only to it."""
    terms = set(contents.analyzer.terms(text))
    frequency = {term: count for term in terms if (count := contents.told.frequency(term))} or dict.fromkeys(terms, 1)
    rare = [term for term, count in frequency.items() if count <= _RARITY_FACTOR * min(frequency.values())]
    return sorted(rare, key=lambda term: (frequency[term], -len(term), term))[:_MAX_DISTINCTIVE_TERMS]
