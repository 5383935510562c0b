"""Forgetting hides an entry, and what was made from it, on every branch. The log itself keeps it."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from memory.contents import Contents
from memory.entries import MESSAGES, ROOT, Entry, Kind
from memory.log import Log

_TELLING_TERMS = 4


def forget(log: Log, contents: Contents, entry: Entry) -> None:
    sources = [source for source_id in entry.data.get("sources", ()) if (source := contents.find(source_id))]
    ids = {entry.id}
    for message in (entry, *sources):
        if message.kind in MESSAGES:
            ids |= _turn_of(log, contents, message)
    ids |= {fact.id for fact in contents.of_kind[Kind.FACT] if not ids.isdisjoint(fact.data["sources"])}

    # Summaries have reworded it. Its rarest words are the ones that they are likeliest to have kept.
    terms = set(contents.words.terms(entry.text))
    terms = {term for term in terms if contents.told.frequency(term)} or terms
    rarest = sorted(terms, key=lambda term: (contents.told.frequency(term), -len(term), term))[:_TELLING_TERMS]
    since = entry.data.get("first", min(ids))
    log.append(Kind.FORGET, data={"ids": sorted(ids), "terms": rarest, "since": since}, anchor=ROOT)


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
