"""Summaries. Messages that leave the window become history entries, which are compacted into one summary."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from memory import window
from memory.entries import Entry, Kind
from memory.forgetting import redacted
from memory.log import Log
from memory.model import Answer, Model, Task, instructions
from memory.tokens import clip, estimate_tokens

if TYPE_CHECKING:
    from memory.contents import LogContents

# The prompts ask for 80 and 200 words, well under these.
HISTORY_TOKENS = 300
SUMMARY_TOKENS = 700
ENTRIES_PER_COMPACTION = 3
_LONGEST_LINE = 400


def long_term_summary(contents: LogContents) -> str:
    """The summary, followed by the newest history entries that it does not cover yet."""
    summary = contents.furthest(Kind.SUMMARY)
    entries = [*([summary] if summary else []), *_uncompacted(contents)[-ENTRIES_PER_COMPACTION:]]
    return "\n".join(text for entry in entries if (text := redacted(contents, entry).text))


async def summarise(log: Log, contents: LogContents, model: Model, batch_tokens: int) -> bool | None:
    """Turn one batch into a history entry. Returns whether that worked, or None if there was nothing to do."""
    left = contents.between(
        contents.told.entries, contents.covered_up_to(Kind.HISTORY) + 1, window.start_of(contents) - 1
    )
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


async def compact(log: Log, contents: LogContents, model: Model) -> bool | None:
    """Merge new history entries into the long-term summary. Returns the same as `summarise`."""
    entries = _uncompacted(contents)[: 2 * ENTRIES_PER_COMPACTION]
    if len(entries) < ENTRIES_PER_COMPACTION:
        return None
    summary = contents.furthest(Kind.SUMMARY)
    before = redacted(contents, summary).text if summary else "(none yet)"
    since = "\n".join(redacted(contents, entry).labelled for entry in entries)
    task = Task(log.owner, instructions("summary"), f"Summary:\n{before}\n\nSince then:\n{since}", SUMMARY_TOKENS)
    forgotten = len(contents.forgotten)
    if not (text := _accepted(await model(task), task)) or forgotten != len(contents.forgotten):
        return False
    log.append(Kind.SUMMARY, text, anchor=entries[-1].anchor)
    return True


def take_batch(entries: Iterable[Entry], tokens: int) -> dict[int, str]:
    """The first entries that fit in `tokens`, as prompt lines by id. The first is taken even if it is too long."""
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


def _uncompacted(contents: LogContents) -> list[Entry]:
    covered = contents.covered_up_to(Kind.SUMMARY)
    entries = (
        entry for entry in contents.of_kind[Kind.HISTORY] if entry.anchor > covered and contents.is_visible(entry)
    )
    return sorted(entries, key=lambda entry: entry.anchor)


def _accepted(answer: Answer | None, task: Task) -> str:
    # The estimate is high for CJK, but twice the limit means that the server ignored it.
    if answer is None or answer.cut_off or estimate_tokens(answer.text) > 2 * task.max_tokens:
        return ""
    return answer.text.strip()
