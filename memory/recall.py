"""The read interface of a memory: the parts of a prompt, search, pinning and forgetting."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from memory import facts, forgetting, markdown, window
from memory.entries import ROOT, Entry, Kind
from memory.log import Log
from memory.reflection import summaries

if TYPE_CHECKING:
    from memory.contents import LogContents
    from memory.searcher import Searcher

MOST_PINS = 12


class Recall:
    """A live view of a memory, returned by `Memory.recall`. It follows later writes and rewinds."""

    def __init__(self, log: Log, contents: LogContents, search: Searcher) -> None:
        self.search = search
        """Await `search.told(query, limit)` for messages and events, or `search.facts` or `search.history`."""
        self._log = log
        self._contents = contents
        self._usage: window.PromptUsage | None = None

    def window(self, budget: int, fixed_tokens: int = 0) -> list[Entry]:
        """The newest messages. Call it before adding the user's next; `fixed_tokens` is the rest of the prompt."""
        return window.roll(self._log, self._contents, budget, fixed_tokens, self._usage)

    def halve_window(self) -> list[Entry]:
        """Cut the window in half, for when a provider says that the prompt is too long."""
        return window.halve(self._log, self._contents)

    def note_usage(self, prompt_tokens: int) -> None:
        """Record the size of the last prompt, as the API counted it."""
        self._usage = window.PromptUsage(prompt_tokens, self._log.head)

    def summary(self) -> str:
        """The long-term summary, followed by the newest history that it does not cover yet."""
        return summaries.long_term_summary(self._contents)

    def facts(self) -> list[Entry]:
        """The current facts, newest first. `data` has each one's `key`, `basis` and `sources`."""
        return list(self._contents.facts())

    def profile(self) -> str:
        """A short description of the player, made from the facts whose keys start with `player.`."""
        return facts.profile(self._contents.facts())

    def latest(self, count: int, witness: str | None = None) -> list[Entry]:
        """The last messages and events, newest first: those that `witness` saw, if one is named."""
        told = self._contents.told.entries
        places = range(len(told)) if witness is None else self._contents.witnessed.get(witness, [])
        return list(islice(filter(self._contents.is_visible, (told[place] for place in reversed(places))), count))

    def excerpt(self, entry: Entry, query: str, tokens: int) -> str:
        """The entry's text cut to fit, keeping the part that matches `query`."""
        return self._contents.analyzer.excerpt(entry.text, query, tokens)

    def find(self, entry_id: int) -> Entry | None:
        """The visible message, event, fact or history entry with this id."""
        return self._contents.find(entry_id)

    def mentioning(self, words: str) -> list[Entry]:
        """Every message, event and fact that has all of these words, oldest first."""
        contents, terms = self._contents, set(self._contents.analyzer.terms(words))
        current = {fact.id for fact in contents.facts()}
        told = [entry for entry in contents.told.containing_all(terms) if contents.is_visible(entry)]
        return told + [entry for entry in contents.notes.containing_all(terms) if entry.id in current]

    def told(self) -> list[Entry]:
        """Every visible message and event, oldest first."""
        return list(self._contents.between(self._contents.told.entries, ROOT, self._log.head))

    def history(self) -> list[Entry]:
        """A dated summary of each batch that has left the window, oldest first."""
        return forgetting.history(self._contents)

    def pinned(self) -> list[Entry]:
        """The pinned entries."""
        return [forgetting.redacted(self._contents, entry) for entry in self._contents.pinned()]

    def pin(self, entry: Entry, pinned: bool = True) -> None:
        """Pin or unpin an entry. Raises ValueError beyond the limit of pins."""
        if pinned and len({entry.id, *(other.id for other in self._contents.pinned())}) > MOST_PINS:
            raise ValueError(f"At most {MOST_PINS} memories can be pinned.")
        self._log.append(Kind.PIN, data={"id": entry.id, "pinned": pinned}, anchor=entry.anchor)

    def forget(self, *entries: Entry, words: str = "") -> None:
        """Hide the entries permanently, with the replies to them, the facts made from them and a fact's own source.

        Summaries lose each sentence that has one of `words`, or by default one of the entries' rarest words.
        """
        forgetting.forget(self._log, self._contents, entries, words)

    def export(self) -> dict[str, str]:
        """The text of MEMORY.md and HISTORY.md, by file name."""
        return markdown.export(self._contents)
