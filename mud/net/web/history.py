"""A page of the browser's History: the character's log, with the session's asides in their places."""

import sys

from memory import Entry, Memory
from mud.character_memory.exports import SPOKEN, spoken_lines
from mud.session.output.asides import Aside, Asides

ENTRIES_A_PAGE = 100


async def history_page(memory: Memory, asides: Asides, before: int) -> dict[str, object]:
    """The entries before this id, and as `before` the id to ask with for the page before, if there is one."""
    found = await memory.log.before(SPOKEN, before, ENTRIES_A_PAGE + 1)
    page = found[-ENTRIES_A_PAGE:]
    earlier = page[0].id if len(found) > len(page) else None
    placed = [(entry.id, _logged(entry, memory)) for entry in page]
    for aside in asides:
        after = sys.maxsize - 1 if aside.after is None else aside.after
        if (earlier or 0) <= after < before:
            placed.append((after, _aside(aside)))
    # The sort is stable, so asides stay in order, after the entry whose id they have.
    return {"entries": [shown for _id, shown in sorted(placed, key=lambda pair: pair[0])], "before": earlier}


def _logged(entry: Entry, memory: Memory) -> dict[str, object]:
    said = {name: words for line in spoken_lines(entry) for name, words in line.values.items()}
    is_taken_back = entry.id not in memory.log.lineage
    return {"at": entry.at, "typed": said.get("typed"), "told": said.get("words"), "is_taken_back": is_taken_back}


def _aside(aside: Aside) -> dict[str, object]:
    return {
        "at": aside.at,
        "typed": aside.typed or None,
        "told": "\n".join(line.words for line in aside.lines) or None,
        "is_taken_back": False,
        "lines": [line._asdict() for line in aside.lines],
    }
