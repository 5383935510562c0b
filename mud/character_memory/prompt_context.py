"""Selects the memories for a prompt. Each part has its own token budget, so prompts don't grow over a long game."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile

from rapidfuzz import fuzz, utils

from memory import Basis, Entry, Kind, Memory, Recall
from memory.tokens import clip, estimate_tokens, fit
from mud.agent.model import Message
from mud.engine.core.keys import definition_of

RECENT_TURNS = 8
RECENT_TURN_TOKENS = 40
MEMORIES = 10
MEMORY_TOKENS = 160
MOST_NPCS = 4
NPC_CANDIDATES = 24

_ONLY_A_QUESTION = re.compile(r"(?!.*[.!。！]\s).*[?？][\"'”」]?", re.DOTALL)
_SOURCES = {Basis.CLAIM: "The player claims: ", Basis.STORY: "The story has it: "}


@dataclass(frozen=True, slots=True)
class MemoryContext:
    """Everything that a character's memory contributes to one prompt."""

    summary: str = ""
    window: list[Message] = field(default_factory=list)
    recent: list[str] = field(default_factory=list)  # Mechanical turns since the last narrated one.
    facts: list[str] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)  # Only the player's word.
    profile: str = ""
    memories: list[str] = field(default_factory=list)
    npc_memories: dict[str, list[str]] = field(default_factory=dict)
    best_memories: list[str] = field(default_factory=list)  # Pins aside and best first, for a prompt with room for few.


@dataclass(frozen=True, slots=True)
class TokenBudgets:
    """The most tokens for each part of a MemoryContext."""

    world_facts: int = 500
    facts: int = 250
    claims: int = 150
    pinned: int = 600
    memories: int = 700
    npc: int = 150

    @classmethod
    @lru_cache(maxsize=8)
    def within(cls, tokens: int) -> "TokenBudgets":
        """The default budgets, scaled down if they add up to more than `tokens`."""
        full = [getattr(cls(), part) for part in cls.__slots__]
        return cls(*(min(share, share * tokens // sum(full)) for share in full))


def label(entry: Entry, text: str | None = None) -> str:
    """An entry as one prompt line, with its time and who said or claimed it."""
    when = ", ".join(filter(None, (entry.when, entry.data.get("day"))))
    if entry.kind is Kind.FACT:
        who = _SOURCES.get(entry.data["basis"], "")
    else:
        who = {Kind.USER: f"{entry.speaker} said: ", Kind.ASSISTANT: "Narrated: "}.get(entry.kind, "")
    return f"[{when}] {who}{' '.join((entry.text if text is None else text).split())}"


def labelled(recall: Recall, entries: Iterable[Entry], query: str, tokens: int) -> list[str]:
    """The first of `entries` that fit, in the order in which they happened."""
    return in_order(excerpts(recall, entries, query, tokens), tokens)


def excerpts(recall: Recall, entries: Iterable[Entry], query: str, tokens: int) -> list[tuple[int, str]]:
    """Each distinct entry's anchor and prompt line, cut to a share of `tokens`."""
    each = min(MEMORY_TOKENS, max(tokens // 2, 20))
    distinct = {entry.id: entry for entry in entries}.values()
    return [(entry.anchor, label(entry, recall.excerpt(entry, query, each))) for entry in distinct]


def in_order(lines: Iterable[tuple[int, str]], tokens: int) -> list[str]:
    """The first of these excerpts that fit, in the order in which they happened."""
    return [line for _, line in sorted(fit(lines, tokens, lambda line: line[1]))]


def pinned_lines(recall: Recall, tokens: int) -> list[str]:
    """Every pinned entry, each clipped to an equal part of `tokens`."""
    pinned = recall.pinned()
    return [clip(label(entry), tokens // len(pinned)) for entry in pinned]


async def retrieved(recall: Recall, line: str, window: Sequence[Entry], most: int = MEMORIES) -> list[Entry]:
    """The entries that are relevant to `line` and not already in the prompt, best first."""
    skip = [entry.id for entry in (*window, *recall.pinned())]
    told = await recall.search.told(line, most, skip=skip)
    # The full ranking favours subjects that were talked over. A detail dropped in passing has only its own meaning.
    nearest = await recall.search.told(line, most // 3, skip=skip, method="embeddings")
    history = [entry for entry in await recall.search.history(line, 1) if entry.text not in recall.summary()]
    found = [*told[:2], *nearest, *told[2:5], *history, *told[5:]]
    return list({entry.id: entry for entry in found}.values())


def world_facts(facts: Iterable[str], line: str, tokens: int) -> list[str]:
    """The world's facts in the author's order. If they don't all fit, those most like `line` are kept."""
    facts = [clip(fact, tokens // 2) for fact in facts]
    if sum(map(estimate_tokens, facts)) <= tokens:
        return facts
    nearest = sorted(facts, key=lambda fact: -fuzz.token_set_ratio(line, fact, processor=utils.default_process))
    kept = set(fit(nearest, tokens, str))
    return [fact for fact in facts if fact in kept]


async def learned_facts(recall: Recall, line: str, budgets: TokenBudgets) -> tuple[list[str], list[str]]:
    """The facts and the claims that fit their budgets: those relevant to `line` first, then the newest."""
    newest = recall.facts()[:40]
    nearest = await recall.search.facts(line, 8) if len(newest) > 8 else []
    facts = {fact.id: fact for fact in (*nearest, *newest)}.values()
    claims = [fact.text for fact in facts if fact.data["basis"] == Basis.CLAIM]
    others = [
        fact.text if fact.data["basis"] == Basis.TRUTH else f"The story has it: {fact.text}"
        for fact in facts
        if fact.data["basis"] != Basis.CLAIM
    ]
    return fit(others, budgets.facts, str), fit(claims, budgets.claims, str)


async def npc_memories(recall: Recall, line: str, npcs: Sequence[str], tokens: int) -> dict[str, list[str]]:
    """For each NPC, the last thing that they saw this player do, and what they saw that is relevant to `line`."""
    found: dict[str, list[str]] = {}
    for npc in npcs:
        if len(found) < MOST_NPCS and (last := recall.latest(4, definition_of(npc))):
            nearest = await recall.search.told(line, NPC_CANDIDATES, witness=definition_of(npc)) if last[3:] else []
            # Earlier askings match a question best, and would crowd out its answer.
            nearest = sorted(nearest, key=lambda entry: _ONLY_A_QUESTION.fullmatch(entry.text) is not None)[:3]
            found[npc] = labelled(recall, [*nearest[:2], last[0], *nearest[2:], *last[1:]], line, tokens)
    return found


async def recent_turns(memory: Memory) -> list[str]:
    """The commands typed since the last narrated turn, with their answers."""
    # They may repeat what the player has just asked to have forgotten, so that ends the run too.
    # So does a notice, which has no command, and is part of a narrated turn.
    latest = await memory.log.latest({Kind.ROUTINE, Kind.USER, Kind.FORGET}, RECENT_TURNS)
    turns = list(takewhile(lambda entry: entry.kind is Kind.ROUTINE and entry.text[0] != "\n", reversed(latest)))
    return [clip(" ".join(turn.text.replace("\n", " -> ", 1).split()), RECENT_TURN_TOKENS) for turn in reversed(turns)]
