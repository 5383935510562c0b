"""Reading a memory: what goes into a prompt, and what its owner may look at and change."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from memory import facts, forgetting, markdown, window
from memory.entries import ROOT, Entry, Kind
from memory.log import Log
from memory.reflection import summaries

if TYPE_CHECKING:
    from memory.contents import Contents
    from memory.searcher import Searcher

MOST_PINS = 12


class Recall:
    """Given by `Memory.recall`. It stays up to date as the memory is written to and rewound."""

    def __init__(self, log: Log, contents: Contents, search: Searcher) -> None:
        self.search = search
        self._log = log
        self._contents = contents
        self._usage: window.Usage | None = None

    def window(self, budget: int, fixed_tokens: int = 0) -> list[Entry]:
        """The newest messages. Ask before adding the user's next; `fixed_tokens` is the rest of the prompt."""
        return window.roll(self._log, self._contents, budget, fixed_tokens, self._usage)

    def halve_window(self) -> list[Entry]:
        """For when a provider says that the prompt is too long."""
        return window.halve(self._log, self._contents)

    def note_usage(self, prompt_tokens: int) -> None:
        """The size of the last prompt, by the API's own count."""
        self._usage = window.Usage(prompt_tokens, self._log.head)

    def summary(self) -> str:
        return summaries.long_term(self._contents)

    def facts(self) -> list[Entry]:
        """Newest first. `data` has each one's `key`, `basis` and `sources`."""
        return list(self._contents.facts())

    def profile(self) -> str:
        return facts.profile(self._contents.facts())

    def latest(self, count: int, witness: str | None = None) -> list[Entry]:
        """The last messages and events, newest first: those that `witness` saw, if one is named."""
        told = self._contents.told.entries
        places = range(len(told)) if witness is None else self._contents.witnessed.get(witness, [])
        return list(islice(filter(self._contents.shows, (told[place] for place in reversed(places))), count))

    def excerpt(self, entry: Entry, query: str, tokens: int) -> str:
        """The entry's text cut to fit, keeping the part that matches `query`."""
        return self._contents.words.excerpt(entry.text, query, tokens)

    def find(self, entry_id: int) -> Entry | None:
        return self._contents.find(entry_id)

    def mentioning(self, words: str) -> list[Entry]:
        """Every message, event and fact that has all of these words, oldest first."""
        contents, terms = self._contents, set(self._contents.words.terms(words))
        current = {fact.id for fact in contents.facts()}
        told = [entry for entry in contents.told.holding_all(terms) if contents.shows(entry)]
        return told + [entry for entry in contents.notes.holding_all(terms) if entry.id in current]

    def told(self) -> list[Entry]:
        """Every message and event that shows, oldest first."""
        return list(self._contents.between(self._contents.told.entries, ROOT, self._log.head))

    def history(self) -> list[Entry]:
        """A dated summary of each batch that has left the window, oldest first."""
        return forgetting.history(self._contents)

    def pinned(self) -> list[Entry]:
        return [forgetting.scrubbed(self._contents, entry) for entry in self._contents.pinned()]

    def pin(self, entry: Entry, pinned: bool = True) -> None:
        if pinned and len({entry.id, *(other.id for other in self._contents.pinned())}) > MOST_PINS:
            raise ValueError(f"At most {MOST_PINS} memories can be pinned.")
        self._log.append(Kind.PIN, data={"id": entry.id, "pinned": pinned}, anchor=entry.anchor)

    def forget(self, *entries: Entry, words: str = "") -> None:
        """Hide them for good, with the replies to them, the facts made from them and a fact's own source.

        Summaries lose each sentence that has one of `words`, or by default one of the entries' rarest words.
        """
        forgetting.forget(self._log, self._contents, entries, words)

    def export(self) -> dict[str, str]:
        """The text of MEMORY.md and HISTORY.md, by file name."""
        return markdown.export(self._contents)
