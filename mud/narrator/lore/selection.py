"""Selects the lore for one prompt: what play has touched and the rules allow, most relevant first, within a budget.

The budget is filled in these steps, and within each by `order`: `always` entries, up to half; keys in the line; entries
near the line in meaning; the other `always` entries; keys in the last turns; keys in the scene. An entry that is too
long for what is left is cut, from the sentence that best fits the line.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from memory import Embedder, estimate_tokens
from mud.content.world import World
from mud.engine.core.keys import definition_of
from mud.engine.core.things import Npc
from mud.engine.core.view import View
from mud.engine.rules.conditions import all_hold
from mud.engine.scene import scene_text
from mud.narrator.lore.index import IndexedEntry, LoreIndex

if TYPE_CHECKING:
    from mud.narrator.lore.vectors import LoreVectors

MOST_BY_MEANING = 3
MOST_CONSIDERED = 100  # Of the unlocked entries that are touched in one way.
LONGEST_SCANNED = 6000  # Characters of the line, of the scene, and of the last turns.
SHORTEST_EXCERPT = 20  # Tokens.
TOKENS_AN_ENTRY = 3  # For the marks around it in a prompt.

Reason = Literal["line", "meaning", "last turns", "scene", "always"]


@dataclass(frozen=True, slots=True)
class ChosenLore:
    """An entry as it goes into a prompt."""

    id: str
    title: str
    text: str
    reason: Reason
    known_to: tuple[str, ...]  # The names of the NPCs at hand who know it. Empty if it is common knowledge.


class Lore:
    """The current world's lore. `tokens` is the admin's limit on it in any one prompt."""

    def __init__(self, embedder: Embedder | None, data: Path, tokens: int) -> None:
        self.tokens = tokens
        self._embedder = embedder
        self._data = data
        self._index: LoreIndex | None = None
        self._vectors: LoreVectors | None = None

    @property
    def is_empty(self) -> bool:
        return self._index is None

    def prepare_for(self, world: World) -> Callable[[], None]:
        """Index a world's lore, on any thread. Call the result once the engine has switched to that world."""
        index = LoreIndex(world) if world.lore and self.tokens else None

        def apply() -> None:
            if self._vectors:
                self._vectors.cancel()
            self._index, self._vectors = index, None
            entries = [entry for entry in index.entries if entry.is_found_by_meaning] if index else []
            if entries and self._embedder:
                from mud.narrator.lore.vectors import LoreVectors  # Late, since numpy is slow to import.

                self._vectors = LoreVectors(self._embedder, entries, self._data)

        return apply

    async def settled(self) -> None:
        """Wait until every entry is embedded."""
        if self._vectors:
            await self._vectors.settled()

    async def close(self) -> None:
        if self._vectors:
            self._vectors.cancel()
        await self.settled()

    async def choose(
        self, view_now: Callable[[], View], line: str, last_turns: str, tokens: int, npcs: Sequence[str] = ()
    ) -> list[ChosenLore]:
        """The lore for a line. `npcs` are the ids of those who may speak, and whose own knowledge is wanted too."""
        vectors = self._vectors
        nearest = await vectors.nearest(line) if vectors else None
        # The world may have been reloaded, or the character moved, during that wait.
        index, view = self._index, view_now()
        if index is None:
            return []
        if nearest is None or vectors is not self._vectors:
            nearest = list(index.sharing_words(line))
        sources: dict[Reason, str] = {"line": line, "last turns": last_turns, "scene": scene_text(view)}
        keys = {reason: index.keys_in(text[-LONGEST_SCANNED:]) for reason, text in sources.items()}
        mentioned = set().union(*keys.values())
        speakers = [npc for npc in map(view.thing, npcs) if isinstance(npc, Npc)]
        budget = _Budget(index, view, line, speakers, min(tokens, self.tokens))

        def by_key(reason: Reason) -> Iterable[IndexedEntry]:
            return (entry for entry in index.with_keys(keys[reason]) if entry.secondary_keys_allow(mentioned))

        # Constant entries have the first claim on half, so that neither kind can crowd the other out.
        budget.add(index.always, "always", leaving=budget.left // 2)
        constant = len(budget.chosen)
        budget.add(by_key("line"), "line")
        budget.add(nearest, "meaning", most=MOST_BY_MEANING)
        budget.add(index.always, "always")
        budget.add(by_key("last turns"), "last turns")
        budget.add(by_key("scene"), "scene")
        chosen = list(budget.chosen.values())
        return chosen[constant:] + chosen[:constant]


@dataclass
class _Budget:
    """The entries chosen so far for one prompt, and the tokens that are left."""

    index: LoreIndex
    view: View
    line: str
    speakers: Sequence[Npc]
    left: int
    chosen: dict[str, ChosenLore] = field(default_factory=dict)

    def add(
        self, entries: Iterable[IndexedEntry], reason: Reason, *, most: int = MOST_CONSIDERED, leaving: int = 0
    ) -> None:
        """Take those that are allowed and fit. One that is too long is cut, except to stay within `leaving`."""
        for entry in islice(filter(self._is_allowed, entries), most):
            room, text = self.left - leaving - TOKENS_AN_ENTRY, self.view.filled(entry.definition.text)
            if room <= 0:
                return
            if estimate_tokens(text) > room:
                if leaving or room < SHORTEST_EXCERPT:
                    continue
                text = self.index.analyzer.excerpt(text, self.line, room)
            self.left -= estimate_tokens(text) + TOKENS_AN_ENTRY
            title = entry.definition.name or entry.id
            self.chosen[entry.id] = ChosenLore(entry.id, title, text, reason, self._knowing(entry))

    def _is_allowed(self, entry: IndexedEntry) -> bool:
        if entry.id in self.chosen or (entry.definition.known_to and not self._knowing(entry)):
            return False
        return all_hold(self.view, entry.definition.when)

    def _knowing(self, entry: IndexedEntry) -> tuple[str, ...]:
        return tuple(npc.name for npc in self.speakers if definition_of(npc.id) in entry.definition.known_to)
