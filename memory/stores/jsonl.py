"""The JSON Lines store. It has a folder for each owner, with `log.jsonl` and a vector file for each embedding model."""

from __future__ import annotations

import asyncio
import json
import logging
import os
import re
import shutil
from base64 import b64decode, b64encode
from bisect import bisect_left, bisect_right
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from memory.entries import ROOT, Entry, Kind
from memory.stores.store import StoreError

FORMAT = 1
_VECTORS_PER_PAGE = 500

logger = logging.getLogger(__name__)


class JsonlStore:
    """A Store in files, for one process at a time.

    An owner's entries stay in RAM from the first read until `release`.

    Each line has `"format": 1`, and a higher one is refused. A line of `log.jsonl` is an entry. One of
    `vectors-MODEL.jsonl` has `id`, `model` and `vector`: little-endian 16-bit floats, in base64. A torn line is skipped
    with a warning, and loses only itself.
    """

    def __init__(self, folder: Path | str) -> None:
        self._folder = Path(folder)
        self._entries: dict[str, list[Entry]] = {}
        self._unsynced: set[Path] = set()

    def append(self, owner: str, entry: Entry) -> None:
        record = {name: getattr(entry, name) for name in Entry.__slots__} | {"data": dict(entry.data)}
        self._write(self._owner_folder(owner) / "log.jsonl", [record])
        if owner in self._entries:
            self._entries[owner].append(entry)

    async def last_id(self, owner: str) -> int:
        entries = await self._load(owner)
        return entries[-1].id if entries else ROOT

    async def read(
        self, owner: str, kinds: Collection[Kind], first: int, last: int, *, limit: int, newest_first: bool = False
    ) -> list[Entry]:
        entries = await self._load(owner)
        places = range(bisect_left(entries, first, key=_id), bisect_right(entries, last, key=_id))
        ordered = (entries[place] for place in (reversed(places) if newest_first else places))
        return list(islice((entry for entry in ordered if entry.kind in kinds), limit))

    def add_vectors(self, owner: str, model: str, vectors: Mapping[int, bytes]) -> None:
        records = [{"id": key, "model": model, "vector": b64encode(value).decode()} for key, value in vectors.items()]
        self._write(self._vector_file(owner, model), records)

    async def vectors(self, owner: str, model: str) -> AsyncIterator[dict[int, bytes]]:
        records = await asyncio.to_thread(_read_records, self._vector_file(owner, model))
        for start in range(0, len(records), _VECTORS_PER_PAGE):
            yield {record["id"]: b64decode(record["vector"]) for record in records[start : start + _VECTORS_PER_PAGE]}

    async def drop_other_vectors(self, owner: str, model: str) -> None:
        for path in set(self._owner_folder(owner).glob("vectors-*.jsonl")) - {self._vector_file(owner, model)}:
            await asyncio.to_thread(path.unlink)

    async def erase(self, owner: str) -> None:
        self.release(owner)
        if self._owner_folder(owner).exists():
            await asyncio.to_thread(shutil.rmtree, self._owner_folder(owner))

    def release(self, owner: str) -> None:
        self._entries.pop(owner, None)

    async def flush(self) -> None:
        paths, self._unsynced = self._unsynced, set()
        await asyncio.to_thread(_sync, paths)

    def _owner_folder(self, owner: str) -> Path:
        return self._folder / _file_name(owner)

    def _vector_file(self, owner: str, model: str) -> Path:
        return self._owner_folder(owner) / f"vectors-{_file_name(model)}.jsonl"

    async def _load(self, owner: str) -> list[Entry]:
        if owner not in self._entries:
            self._entries.setdefault(
                owner, await asyncio.to_thread(_read_entries, self._owner_folder(owner) / "log.jsonl")
            )
        return self._entries[owner]

    def _write(self, path: Path, records: Iterable[dict[str, Any]]) -> None:
        lines = "".join(json.dumps({"format": FORMAT, **record}, ensure_ascii=False) + "\n" for record in records)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            if file.tell():
                # A line torn by a crash has no end, and would swallow the next one.
                file.seek(-1, os.SEEK_END)
                lines = lines if file.read(1) == b"\n" else "\n" + lines
            file.write(lines.encode(errors="replace"))
        self._unsynced.add(path)


def _id(entry: Entry) -> int:
    return entry.id


def _file_name(name: str) -> str:
    """A name that is readable, safe in a path, and different for names that differ only in case."""
    return f"{re.sub(r'[^A-Za-z0-9]+', '_', name)[:40]}-{sha256(name.encode()).hexdigest()[:16]}"


def _entry(line: dict[str, Any]) -> Entry:
    return Entry(
        line["id"], Kind(line["kind"]), line["anchor"], line["at"], line["speaker"], line["text"], line["data"]
    )


def _read_entries(path: Path) -> list[Entry]:
    try:
        entries = [_entry(record) for record in _read_records(path)]
    except (KeyError, ValueError) as error:
        raise StoreError(f"{path} has a line that is not an entry: {error!r}") from None
    # The id of a lost last line is used again, and must not inherit that line's vector.
    last_id = entries[-1].id if entries else ROOT
    for vector_file in path.parent.glob("vectors-*.jsonl"):
        records = _read_records(vector_file)
        if any(record["id"] > last_id for record in records):
            vector_file.write_text("".join(json.dumps(record) + "\n" for record in records if record["id"] <= last_id))
    return entries


def _read_records(path: Path) -> list[dict[str, Any]]:
    records = []
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else [], start=1):
        try:
            record = json.loads(line)
            is_newer = record["format"] > FORMAT
        except (ValueError, KeyError, TypeError):
            if line.strip():
                logger.warning("%s, line %d, is damaged and was skipped.", path, number)
            continue
        if is_newer:
            raise StoreError(f"{path} was written by a newer release.")
        records.append(record)
    return records


def _sync(paths: Iterable[Path]) -> None:
    for path in filter(Path.exists, paths):
        with path.open("ab") as file:
            os.fsync(file.fileno())
