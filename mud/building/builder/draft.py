"""The temporary copy of a world that the builder edits.

A path from the model is only a key into files held in memory, so it can never read a real file.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from mud.agent.tools import ToolError
from mud.building.builder.changes import Change
from mud.building.world_files import HISTORY, MEMORY, is_linked, may_create, read_world, write_atomically
from mud.content.problems import did_you_mean, quoted

MOST_CHANGED_FILES = 100
MOST_ADDED_BYTES = 1 << 20
LONGEST_MEMORY = 6_000

# Characters that a terminal would hide from the admin who reviews the diff.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_NEW_NAMES = "areas/NAME.yaml, playtests/NAME.txt, skills/NAME/FILE.md or MEMORY.md, named in letters, digits, _ and -"


class Draft:
    """A world's files in memory, mirrored to `folder` for the checks to read.

    Files behind symbolic links are mirrored too, but the model can neither read nor change them. An invalid request
    raises `ToolError`.
    """

    def __init__(self, world: Path, folder: Path) -> None:
        self.folder = folder
        self._world = world
        self._original = read_world(world)
        self._files = dict(self._original)
        self.linked = {name for name in self._files if is_linked(world, name)}
        for name, content in self._files.items():
            write_atomically(folder, name, content)

    def names(self) -> list[str]:
        """The files that the model may read."""
        return sorted(self._files.keys() - self.linked)

    def read(self, path: str) -> str:
        name = self._existing(path)
        try:
            return _normalise_newlines(self._files[name].decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise ToolError(f"{name} is not UTF-8 text.") from None

    def texts(self, names: Iterable[str]) -> Iterator[tuple[str, str]]:
        """The name and text of each of these files that is readable."""
        for name in names:
            with suppress(ToolError):
                yield name, self.read(name)

    def write(self, path: str, text: str) -> None:
        """Create a file, or replace MEMORY.md or a file that this build created."""
        name = _normalise_path(path)
        if name in self._original and name in self._files and name != MEMORY:
            self._existing(name)
            raise ToolError(f"{name} was there before you. Change it with edit_file, as little as will do.")
        if name not in self._original and not may_create(name):
            raise ToolError(f"A new file is {_NEW_NAMES}.")
        if same_name := next((other for other in self._files if other != name and other.lower() == name.lower()), None):
            raise ToolError(f"There is already a file {same_name}.")
        if name in self._files:
            self.read(name)  # Refuses a file that isn't text, which no diff could show.
        text = _checked_text(text)
        self._store(name, text if text.endswith("\n") else text + "\n")

    def edit(self, path: str, old: str, new: str) -> None:
        """Replace the one occurrence of `old` with `new`."""
        text, old = self.read(path), _normalise_newlines(old)
        count = text.count(old) if old else 0
        if count == 0:
            raise ToolError("`old` is not in the file. Copy it exactly, with its indentation; read_file shows it.")
        if count > 1:
            raise ToolError(f"`old` is in the file {count} times. Add the lines around it, so that it is there once.")
        self._store(_normalise_path(path), text.replace(old, _checked_text(new)))

    def delete(self, path: str) -> None:
        self.read(path)
        self._store(_normalise_path(path), None)

    def changed(self) -> list[str]:
        """The names of the files that differ from the original world's."""
        return _changed_names(self._original, self._files)

    def changes(self) -> tuple[Change, ...]:
        def text(content: bytes | None) -> str | None:
            return None if content is None else content.decode()

        return tuple(
            Change(name, text(self._original.get(name)), text(self._files.get(name))) for name in self.changed()
        )

    def _existing(self, path: str) -> str:
        name = _normalise_path(path)
        if name in self.linked:
            raise ToolError(f"{name} is a link, which you can neither read nor change.")
        if name not in self._files:
            raise ToolError(f"The world has no file {quoted(name)}{did_you_mean(name[:200], self.names()) or '.'}")
        return name

    def _store(self, name: str, text: str | None) -> None:
        """Write a file, or delete it if `text` is None, within the build's limits."""
        if name == HISTORY:
            raise ToolError(f"{HISTORY} is written for you, when a build is accepted.")
        if is_linked(self._world, name):
            raise ToolError(f"{name} is behind a link, so you cannot write it.")
        if name == MEMORY and len(text or "") > LONGEST_MEMORY:
            raise ToolError(f"{MEMORY} is at most {LONGEST_MEMORY} characters. Keep only what a later build needs.")
        content = None if text is None else _encode_like(self._original.get(name, b""), text)
        files = {other: kept for other, kept in {**self._files, name: content}.items() if kept is not None}
        changed = _changed_names(self._original, files)
        added = sum(max(0, len(files.get(each, b"")) - len(self._original.get(each, b""))) for each in changed)
        if len(changed) > MOST_CHANGED_FILES or added > MOST_ADDED_BYTES:
            raise ToolError(f"One build may change {MOST_CHANGED_FILES} files, and add {MOST_ADDED_BYTES} bytes.")
        try:
            write_atomically(self.folder, name, content)
        except OSError as error:
            raise ToolError(f"{name} can't be written: {error.strerror}.") from None
        self._files = files


def _changed_names(before: dict[str, bytes], after: dict[str, bytes]) -> list[str]:
    return sorted(name for name in before.keys() | after.keys() if before.get(name) != after.get(name))


def _normalise_path(path: str) -> str:
    return path.strip().replace("\\", "/").removeprefix("./")


def _normalise_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _checked_text(text: str) -> str:
    text = _normalise_newlines(text)
    if invisible := _INVISIBLE.search(text):
        raise ToolError(f"The text holds the control character U+{ord(invisible[0]):04X}. Leave it out.")
    return text


def _encode_like(original: bytes, text: str) -> bytes:
    """Encode with the original's byte-order mark and line endings, so that a one-line edit is a one-line diff."""
    mark = codecs.BOM_UTF8 * original.startswith(codecs.BOM_UTF8)
    ending = re.search(rb"\r\n?|\n", original)
    return mark + text.encode().replace(b"\n", ending[0] if ending else b"\n")
