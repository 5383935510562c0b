"""What leaves the window becomes dated history, and history is compacted into one long-term summary."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from memory import window
from memory.entries import Entry, Kind
from memory.forgetting import scrubbed
from memory.log import Log
from memory.model import Answer, Model, Task, instructions
from memory.tokens import clip, estimate_tokens

if TYPE_CHECKING:
    from memory.contents import Contents

# The prompts ask for 80 and 200 words, well under these.
HISTORY_TOKENS = 300
SUMMARY_TOKENS = 700
ENTRIES_PER_COMPACTION = 3
_LONGEST_LINE = 400


def long_term(contents: Contents) -> str:
    """The summary, then the newest history that it has yet to take in."""
    summary = contents.furthest(Kind.SUMMARY)
    entries = [*([summary] if summary else []), *_uncompacted(contents)[-ENTRIES_PER_COMPACTION:]]
    return "\n".join(text for entry in entries if (text := scrubbed(contents, entry).text))


async def summarise(log: Log, contents: Contents, model: Model, batch_tokens: int) -> bool | None:
    """Turn one batch into history. Gives whether that worked, or None if there was nothing to do."""
    left = contents.between(contents.told.entries, contents.reach(Kind.HISTORY) + 1, window.start_of(contents) - 1)
    if not (batch := take_batch(left, batch_tokens)):
        return None
    task = Task(log.owner, instructions("history"), "\n".join(batch.values()), HISTORY_TOKENS)
    first, last = contents.find(min(batch)), contents.find(max(batch))
    assert first and last
    forgotten = len(contents.forgotten)
    if not (text := _accepted(await model(task), task)) or forgotten != len(contents.forgotten):
        return False
    log.append(Kind.HISTORY, text, data={"first": first.id}, anchor=last.id, at=first.at)
    return True


async def compact(log: Log, contents: Contents, model: Model) -> bool | None:
    entries = _uncompacted(contents)[: 2 * ENTRIES_PER_COMPACTION]
    if len(entries) < ENTRIES_PER_COMPACTION:
        return None
    summary = contents.furthest(Kind.SUMMARY)
    before = scrubbed(contents, summary).text if summary else "(none yet)"
    since = "\n".join(scrubbed(contents, entry).labelled for entry in entries)
    task = Task(log.owner, instructions("summary"), f"Summary:\n{before}\n\nSince then:\n{since}", SUMMARY_TOKENS)
    forgotten = len(contents.forgotten)
    if not (text := _accepted(await model(task), task)) or forgotten != len(contents.forgotten):
        return False
    log.append(Kind.SUMMARY, text, anchor=entries[-1].anchor)
    return True


def take_batch(entries: Iterable[Entry], tokens: int) -> dict[int, str]:
    """The first entries that fit, as a line each for a model to read. Never none, if there are any."""
    lines: dict[int, str] = {}
    for entry in entries:
        role = {Kind.USER: f"Player {entry.speaker}".strip(), Kind.ASSISTANT: "Narrator"}.get(entry.kind, "Event")
        words = entry.words if entry.kind is Kind.EVENT else entry.text
        line = f"{role}: {' '.join(clip(words, _LONGEST_LINE).split())}"
        tokens -= estimate_tokens(line)
        if lines and tokens < 0:
            break
        lines[entry.id] = line
    return lines


def _uncompacted(contents: Contents) -> list[Entry]:
    reach = contents.reach(Kind.SUMMARY)
    entries = (entry for entry in contents.of_kind[Kind.HISTORY] if entry.anchor > reach and contents.shows(entry))
    return sorted(entries, key=lambda entry: entry.anchor)


def _accepted(answer: Answer | None, task: Task) -> str:
    # The estimate is high for CJK, but twice the limit means that the server ignored it.
    if answer is None or answer.cut_off or estimate_tokens(answer.text) > 2 * task.max_tokens:
        return ""
    return answer.text.strip()
