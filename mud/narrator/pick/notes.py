"""The few lines of scene and memory that a reply rests on. A small model reads slowly, and is muddled by more."""

import re
from collections.abc import Iterable, Sequence

from memory.tokens import clip, estimate_tokens, fit
from mud.character_memory.prompt_context import MemoryContext
from mud.engine.scene import Person, Scene
from mud.narrator.lore.selection import ChosenLore
from mud.narrator.pick.spellings import stems_of
from mud.narrator.templates import quoted

_WHEN = re.compile(r"^\[[^\]]*\] ")


def lore_tokens(tokens: int) -> int:
    """Lore's share of the notes, less the words that introduce an entry."""
    return tokens // 2 - 4


def with_lore(lore: Sequence[ChosenLore], tokens: int, others: Iterable[str] = (), label: str = "Known") -> list[str]:
    """Lore, and the other notes that still fit. Lore that the line did not ask for stands furthest from it."""
    asked = [f"{label}: {quoted(entry.text)}" for entry in lore if entry.reason in ("line", "meaning")]
    background = [f"{label}: {quoted(entry.text)}" for entry in lore if entry.reason not in ("line", "meaning")]
    left = tokens - sum(map(estimate_tokens, (*asked, *background)))
    # The first that fit, turned round so that the best stands next to the player's words.
    fitting = fit([clip(note, tokens // 2) for note in dict.fromkeys(others)], left, str)
    return [*asked, *fitting, *background][::-1]


def for_a_question(
    line: str, scene: Scene, recalled: MemoryContext, lore: Sequence[ChosenLore], tokens: int
) -> list[str]:
    quests = [f"What to do next: {quest.hint or quest.description}" for quest in scene.quests]
    known = [
        *(
            f"{seen.name}: {seen.description}"
            for seen in (*scene.people, *scene.things, *scene.details, *scene.carried)
        ),
        *(f"Somebody left a mark: {quoted(mark)}" for mark in scene.marks),
        f"The player is called {scene.character}, and has {scene.coins} {scene.currency} and {scene.health} health.",
        f"The player carries: {', '.join(scene.inventory) or 'nothing'}.",
        *(f"{gauge.name}: {gauge.value}" for gauge in scene.counters),
        *(f"Noted: {quoted(note)}" for note in scene.notes),
        *([f"The player looks like this: {quoted(scene.persona)}"] if scene.persona else ()),
        *recalled.facts,
        *(f"The player claims: {quoted(claim)}" for claim in recalled.claims),
    ]
    said = [f"{scene.character} said: {message.content}" for message in recalled.window if message.role == "user"]
    remembered = _remembered([*reversed(said), *recalled.memories], scene.character)
    bearing = _bearing_on(line, [*remembered, *known, *quests])
    by_meaning = _remembered(recalled.best_memories, scene.character)
    story = [f"The story so far: {recalled.summary}"] if recalled.summary else []
    first = [*bearing[:2], *by_meaning[:2], *bearing[2:], *quests[:1], *remembered[:2]]
    return with_lore(lore, tokens, [*first, f"Exits: {' '.join(scene.exits)}", *story, *remembered])


def for_a_reply(
    line: str, scene: Scene, person: Person, recalled: MemoryContext, lore: Sequence[ChosenLore], tokens: int
) -> list[str]:
    """Only the NPC's own topics and lore, and what it saw or heard."""
    topics = [f"You know, of {topic}: {text}" for topic, text in person.topics.items()]
    witnessed = _remembered(reversed(recalled.npc_memories.get(person.id, [])), scene.character)
    bearing = _bearing_on(line, [*witnessed, *topics]) or [*witnessed[:2], *topics[:1]]
    return with_lore(lore, tokens, bearing, label="You know")


def _remembered(memories: Iterable[str], name: str) -> list[str]:
    """Without earlier questions, which match a question best and answer nothing."""
    notes = []
    for memory in (_WHEN.sub("", memory) for memory in memories):
        said = re.fullmatch(rf"""{re.escape(name)} (?:said: (.*)|says(?: to [^,]+)?, ["'](.*)["'])""", memory)
        if not said:
            notes.append(f"Earlier: {quoted(memory.removeprefix('Narrated: '))}")
        elif not (words := said[1] or said[2] or "").endswith(("?", "？")) or re.search(r"[.!] ", words):
            notes.append(f"The player said earlier: {quoted(words)}")
    return notes


def _bearing_on(line: str, notes: Iterable[str]) -> list[str]:
    asked = stems_of(line)
    shared = {note: len(asked & stems_of(note)) for note in notes}
    return sorted(filter(shared.__getitem__, shared), key=lambda note: -shared[note])
