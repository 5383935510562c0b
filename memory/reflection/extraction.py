"""Fact extraction. The model proposes facts; this code decides each one's source and basis.

A fact that shares no word with the turns that were read is dropped. A model can still misread a turn, so no extracted
fact is stored as `truth`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from memory.contents import LogContents
from memory.entries import Entry, Kind
from memory.facts import ABOUT_THE_PLAYER, Basis, append_fact
from memory.log import Log
from memory.model import Model, Task, instructions
from memory.reflection.summaries import take_batch

EXTRACTION_TOKENS = 300
_MOST_FACTS = 8
_KNOWN_KEYS = 30
# Without a last word on what to do, a small model copies the lines back.
_REMINDER = "\nWrite the lasting facts, each as: number | key | sentence"
_FACT = re.compile(r"^[^\w\n]{0,8}(?:line )?(\d{1,4})[^|\n]{0,20}\|([^|\n]{1,60})\|([^\n]+)$", re.MULTILINE | re.I)


async def extract(log: Log, contents: LogContents, model: Model, batch_tokens: int, turns: int) -> bool | None:
    """Extract facts from one batch, once `turns` turns are waiting.

    Returns whether that worked, or None if too few are waiting.
    """
    unread = contents.between(contents.messages, contents.covered_up_to(Kind.EXTRACTED) + 1, log.head)
    waiting = [message for message in unread if message.kind is not Kind.TOOL and message.text.strip()]
    if sum(message.kind is Kind.USER for message in waiting) < turns:
        return None
    batch = take_batch(waiting, batch_tokens)
    messages = dict(enumerate(waiting[: len(batch)], start=1))
    known = [fact.data["key"] for fact in contents.facts() if fact.data["basis"] != Basis.TRUTH][:_KNOWN_KEYS]
    lines = [f"Known keys: {', '.join(known) or 'none'}", *(f"{n}. {batch[each.id]}" for n, each in messages.items())]
    lines.append(_REMINDER)

    forgotten = len(contents.forgotten)
    answer = await model(Task(log.owner, instructions("facts"), "\n".join(lines), EXTRACTION_TOKENS))
    if answer is None or (answer.cut_off and "\n" not in answer.text) or forgotten != len(contents.forgotten):
        return False
    # The model read the whole batch, so any fact may owe something to its last line, whichever line it cites.
    anchor = max(batch)
    whole_lines = answer.text.rpartition("\n")[0] if answer.cut_off else answer.text
    for number, key, text in sorted(_FACT.findall(whole_lines)[:_MOST_FACTS], key=lambda fact: int(fact[0])):
        key, text = "_".join(key.strip(" `*").casefold().split()), text.strip(" |\r")
        if source := _source(contents, messages, int(number), text):
            basis = _basis(contents, messages, source, key, text)
            append_fact(log, key, text, basis, sources=[source.id], anchor=anchor)
    log.append(Kind.EXTRACTED, anchor=anchor)
    return True


def _source(contents: LogContents, messages: Mapping[int, Entry], cited: int, text: str) -> Entry | None:
    """The message that shares most terms with the fact, or None if none shares any.

    Small models often cite the wrong line number, so `cited` only breaks ties.
    """
    terms = set(contents.analyzer.terms(text))
    shared = {number: len(terms.intersection(contents.analyzer.terms(each.text))) for number, each in messages.items()}
    best = max(shared, key=lambda number: (shared[number], number == cited))
    return messages[best] if shared[best] else None


def _basis(contents: LogContents, messages: Mapping[int, Entry], source: Entry, key: str, text: str) -> Basis:
    """STORY if most of the fact's terms came from the narrator, else CLAIM.

    This keeps a player's boast a claim when the narrator repeats it.
    """
    if source.kind is Kind.USER or key.startswith(ABOUT_THE_PLAYER):
        return Basis.CLAIM
    statements = [
        each.text for each in messages.values() if each.kind is Kind.USER and not each.text.endswith(("?", "？"))
    ]
    terms = set(contents.analyzer.terms(text))
    players = terms.intersection(contents.analyzer.terms(" ".join(statements)))
    narrators = terms.intersection(contents.analyzer.terms(source.text)) - players
    return Basis.STORY if len(narrators) > len(players) else Basis.CLAIM
