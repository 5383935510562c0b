"""Writes a character's transcript and memory as files in the data folder."""

import asyncio
import shutil
import tempfile
from hashlib import sha256
from pathlib import Path

from memory import Entry, Kind, Memory
from mud.character_memory.messages import EMPTY_TOOL_RESULT
from mud.store.logs import CONTINUES
from mud.text import Text, _, verbatim

FOLDER = "exports"
SPOKEN = frozenset({Kind.USER, Kind.ASSISTANT, Kind.TOOL, Kind.ROUTINE})


def spoken_lines(entry: Entry) -> list[Text]:
    """What the player typed and what they were told, as it looked on their screen."""
    if entry.kind is Kind.ASSISTANT:
        typed, answer = "", entry.text
    elif entry.kind is Kind.TOOL:  # The engine's own report of an action. Lookups are never logged.
        typed, answer = "", "" if entry.text == EMPTY_TOOL_RESULT else entry.text
    elif entry.kind is Kind.USER:
        typed, answer = "" if entry.data.get(CONTINUES) else entry.text, ""
    else:
        typed, _break, answer = entry.text.partition("\n")
    lines = [_("> {typed}", typed=typed)] if typed else []
    return [*lines, verbatim(answer.strip())] if answer.strip() else lines


class Exports:
    """The `exports` folder, which has a folder for each character."""

    def __init__(self, data: Path) -> None:
        self._data = data

    async def write(self, memory: Memory, name: str) -> Path:
        """Replace the character's export. Returns its folder, relative to the data folder."""
        files = {"TRANSCRIPT.txt": "\n".join([*await transcript(memory, name), ""]), **(await memory.recall()).export()}
        folder = self._folder(memory.log.owner)
        await asyncio.to_thread(_write, folder, files)
        return folder.relative_to(self._data)

    async def erase(self, character: str) -> None:
        if (folder := self._folder(character)).exists():
            await asyncio.to_thread(shutil.rmtree, folder)

    def _folder(self, character: str) -> Path:
        return self._data / FOLDER / sha256(character.encode()).hexdigest()[:12]


async def transcript(memory: Memory, name: str) -> list[str]:
    lines = [str(_("The story of {name}. Times are UTC. Lines marked ~ were taken back by a load or undo.", name=name))]
    minute = ""
    async for page in memory.log.pages(SPOKEN, last=memory.log.head):
        for entry in page:
            if entry.when != minute:
                minute = entry.when
                lines += ["", f"[{minute}]"]
            mark = "  " if entry.id in memory.log.lineage else "~ "
            lines += [mark + line for text in spoken_lines(entry) for line in str(text).splitlines()]
    return lines


def _write(folder: Path, files: dict[str, str]) -> None:
    """Replace all of the files or none, so that a full disk leaves the last export whole."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as partial:
        for name, text in files.items():
            Path(partial, name).write_text(text, encoding="utf-8", errors="replace")
        for name in files:
            Path(partial, name).replace(folder / name)
