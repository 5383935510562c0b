"""Forgetting hides an entry, and what was made from it, on every branch. The log itself keeps it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from memory.entries import MESSAGES, ROOT, Entry, Kind
from memory.log import Log

if TYPE_CHECKING:
    from memory.contents import Contents

_TELLING_TERMS = 8
_STILL_RARE = 4  # Times as common as the rarest word.


def forget(log: Log, contents: Contents, entries: Sequence[Entry], words: str) -> None:
    source_ids = (source_id for entry in entries for source_id in entry.data.get("sources", ()))
    ids = {entry.id for entry in entries}
    for entry in (*entries, *filter(None, map(contents.find, source_ids))):
        if entry.kind in MESSAGES:
            ids |= _turn_of(log, contents, entry)
    ids |= {fact.id for fact in contents.of_kind[Kind.FACT] if not ids.isdisjoint(fact.data["sources"])}
    terms = {
        term for text in ([words] if words else [entry.text for entry in entries]) for term in _telling(contents, text)
    }
    since = min(entry.data.get("first", min(ids)) for entry in entries)
    log.append(Kind.FORGET, data={"ids": sorted(ids), "terms": sorted(terms), "since": since}, anchor=ROOT)


def scrubbed(contents: Contents, entry: Entry) -> Entry:
    """A summary or history entry, less the sentences that tell of what was forgotten after it was written."""
    if entry.kind not in (Kind.HISTORY, Kind.SUMMARY):
        return entry
    terms = {
        term
        for forgetting in contents.of_kind[Kind.FORGET]
        if forgetting.data["since"] <= entry.anchor and entry.id < forgetting.id
        for term in forgetting.data["terms"]
    }
    return replace(entry, text=contents.words.without(entry.text, terms))


def history(contents: Contents) -> list[Entry]:
    return [kept for entry in contents.shown(Kind.HISTORY) if (kept := scrubbed(contents, entry)).text]


def _turn_of(log: Log, contents: Contents, message: Entry) -> set[int]:
    """The message and the replies to it, which tend to repeat it."""
    later = contents.between(contents.messages, message.id + 1, log.head)
    return {message.id, *(reply.id for reply in takewhile(lambda each: each.kind is not Kind.USER, later))}


def _telling(contents: Contents, text: str) -> list[str]:
    """Summaries have reworded the text. Its rarest words are the likeliest to have been kept, and to mean only it."""
    terms = set(contents.words.terms(text))
    frequency = {term: count for term in terms if (count := contents.told.frequency(term))} or dict.fromkeys(terms, 1)
    rare = [term for term, count in frequency.items() if count <= _STILL_RARE * min(frequency.values())]
    return sorted(rare, key=lambda term: (frequency[term], -len(term), term))[:_TELLING_TERMS]
