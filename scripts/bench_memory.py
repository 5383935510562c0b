"""Measure retrieval on a file in LoCoMo's format: python scripts/bench_memory.py FILE [--json]

Each conversation is a memory of its own, searched as the game searches a player's. For each question of categories
1 to 4, recall@k is the share of its evidence turns among the k turns found.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import os
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean
from typing import Any

from memory import EmbedderError, JsonlStore, Kind, Library, LocalEmbedder, Memory
from memory.search.ranking import Method

CUT_OFFS = (5, 10)
# Each row: whether the library has an embedder, and how it ranks.
ROWS: dict[str, tuple[bool, Method]] = {
    "hybrid": (True, "hybrid"),
    "embedder_off": (False, "hybrid"),
    "bm25_alone": (False, "bm25"),
    "embeddings_alone": (True, "embeddings"),
}


def remember(memory: Memory, conversation: dict[str, Any]) -> dict[str, int]:
    """Log every turn, and give each one's entry id by its id in the file."""
    ids = {}
    for number in sorted(int(key[8:]) for key in conversation if re.fullmatch(r"session_\d+", key)):
        date = datetime.strptime(conversation[f"session_{number}_date_time"], "%I:%M %p on %d %B, %Y")
        for turn in conversation[f"session_{number}"]:
            kind = Kind.USER if turn["speaker"] == conversation["speaker_a"] else Kind.ASSISTANT
            text = f"{turn['text']} {turn.get('blip_caption') or ''}".strip()
            entry = memory.add(kind, text, speaker=turn["speaker"], at=date.replace(tzinfo=UTC).timestamp())
            ids[turn["dia_id"]] = entry.id
    return ids


def questions(sample: dict[str, Any], ids: dict[str, int]) -> Iterator[tuple[str, set[int]]]:
    for question in sample["qa"]:
        named = re.findall(r"D\d+:\d+", " ".join(question.get("evidence", ())))
        if question["category"] in (1, 2, 3, 4) and (evidence := {ids[name] for name in named if name in ids}):
            yield question["question"], evidence


async def measure(samples: list[dict[str, Any]], embedder: LocalEmbedder | None) -> dict[str, list[list[float]]]:
    recalls = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        library = Library(JsonlStore(folder), embedder=embedder)
        try:
            if embedder:
                await embedder.embed(["Fail here, rather than fall back to words alone."])
            for number, sample in enumerate(samples):
                memory = await library.open(str(number))
                ids = remember(memory, sample["conversation"])
                recall = await memory.recall()
                await memory.settle()
                for question, evidence in questions(sample, ids):
                    if embedder:  # Into its cache, since on a busy machine a search would stop waiting for it.
                        await embedder.embed([question], as_query=True)
                    for row, (needs_embedder, method) in ROWS.items():
                        if needs_embedder == (embedder is not None):
                            found = [entry.id for entry in await recall.search.told(question, 10, method=method)]
                            recalls[row].append([len(evidence & set(found[:k])) / len(evidence) for k in CUT_OFFS])
        finally:
            await library.shut_down()
    return recalls


async def report(samples: list[dict[str, Any]], embedder: str) -> dict[str, Any]:
    recalls = await measure(samples, None)
    if embedder != "off":
        recalls |= await measure(samples, LocalEmbedder(embedder, threads=min(4, os.cpu_count() or 1)))
    if not recalls:
        raise ValueError("no question has evidence")
    rows = {
        row: {f"recall_at_{k}": round(100 * mean(each[n] for each in recalls[row]), 1) for n, k in enumerate(CUT_OFFS)}
        for row in ROWS
        if row in recalls
    }
    return {**rows.get("hybrid", rows["embedder_off"]), "questions": len(recalls["embedder_off"]), **rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--embedder", default=LocalEmbedder().name, help="a sentence-transformers model, or off")
    arguments = parser.parse_args()
    try:
        result = asyncio.run(report(json.loads(arguments.file.read_bytes()), arguments.embedder))
    except EmbedderError as error:
        sys.exit(f"{error} Install the [local] extra, or pass --embedder off.")
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"{arguments.file} cannot be read as LoCoMo conversations: {error!r}")
    if arguments.json:
        print(json.dumps(result))
        return
    print(f"{result['questions']} questions{'recall@5':>16}{'recall@10':>11}")
    for row in filter(result.__contains__, ROWS):
        print(f"{row:<20}{result[row]['recall_at_5']:>9}{result[row]['recall_at_10']:>11}")


if __name__ == "__main__":
    main()
