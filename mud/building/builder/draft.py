"""The staged copy of a world. The model's words choose among names held in memory, and never open a real file."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from mud.agent.tools import ToolError
from mud.building.builder.changes import Change
from mud.building.builder.files import HISTORY, MEMORY, is_linked, may_create, put, read_world
from mud.content.problems import did_you_mean, quoted

MOST_CHANGED_FILES = 100
MOST_ADDED_BYTES = 1 << 20
LONGEST_MEMORY = 6_000

# What a diff on a terminal would hide from the admin who has to judge it.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_NEW_NAMES = "areas/NAME.yaml, playtests/NAME.txt, skills/NAME/FILE.md or MEMORY.md, named in letters, digits, _ and -"


class Draft:
    """`folder` mirrors it, for the checks to read. Files behind links are there too, but closed to the model."""

    def __init__(self, world: Path, folder: Path) -> None:
        self.folder = folder
        self._world = world
        self._original = read_world(world)
        self._files = dict(self._original)
        self.linked = {name for name in self._files if is_linked(world, name)}
        for name, content in self._files.items():
            put(folder, name, content)

    def names(self) -> list[str]:
        return sorted(self._files.keys() - self.linked)

    def read(self, written: str) -> str:
        name = self._existing(written)
        try:
            return _lines_of(self._files[name].decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise ToolError(f"{name} is not UTF-8 text.") from None

    def texts(self, names: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each of these that can be read, with its name."""
        for name in names:
            with suppress(ToolError):
                yield name, self.read(name)

    def write(self, written: str, text: str) -> None:
        name = _tidy(written)
        if name in self._original and name in self._files and name != MEMORY:
            self._existing(name)
            raise ToolError(f"{name} was there before you. Change it with edit_file, as little as will do.")
        if name not in self._original and not may_create(name):
            raise ToolError(f"A new file is {_NEW_NAMES}.")
        if twin := next((other for other in self._files if other != name and other.lower() == name.lower()), None):
            raise ToolError(f"There is already a file {twin}.")
        if name in self._files:
            self.read(name)  # What isn't text could not be shown in a diff.
        text = _checked(text)
        self._store(name, text if text.endswith("\n") else text + "\n")

    def edit(self, written: str, old: str, new: str) -> None:
        text, old = self.read(written), _lines_of(old)
        count = text.count(old) if old else 0
        if count == 0:
            raise ToolError("`old` is not in the file. Copy it exactly, with its indentation; read_file shows it.")
        if count > 1:
            raise ToolError(f"`old` is in the file {count} times. Add the lines around it, so that it is there once.")
        self._store(_tidy(written), text.replace(old, _checked(new)))

    def delete(self, written: str) -> None:
        self.read(written)
        self._store(_tidy(written), None)

    def changed(self) -> list[str]:
        return _differing(self._original, self._files)

    def changes(self) -> tuple[Change, ...]:
        def text(content: bytes | None) -> str | None:
            return None if content is None else content.decode()

        return tuple(
            Change(name, text(self._original.get(name)), text(self._files.get(name))) for name in self.changed()
        )

    def _existing(self, written: str) -> str:
        name = _tidy(written)
        if name in self.linked:
            raise ToolError(f"{name} is a link, which you can neither read nor change.")
        if name not in self._files:
            raise ToolError(f"The world has no file {quoted(name)}{did_you_mean(name[:200], self.names()) or '.'}")
        return name

    def _store(self, name: str, text: str | None) -> None:
        if name == HISTORY:
            raise ToolError(f"{HISTORY} is written for you, when a build is accepted.")
        if is_linked(self._world, name):
            raise ToolError(f"{name} is behind a link, so you cannot write it.")
        if name == MEMORY and len(text or "") > LONGEST_MEMORY:
            raise ToolError(f"{MEMORY} is at most {LONGEST_MEMORY} characters. Keep only what a later build needs.")
        content = None if text is None else _saved_like(self._original.get(name, b""), text)
        files = {other: kept for other, kept in {**self._files, name: content}.items() if kept is not None}
        changed = _differing(self._original, files)
        added = sum(max(0, len(files.get(each, b"")) - len(self._original.get(each, b""))) for each in changed)
        if len(changed) > MOST_CHANGED_FILES or added > MOST_ADDED_BYTES:
            raise ToolError(f"One build may change {MOST_CHANGED_FILES} files, and add {MOST_ADDED_BYTES} bytes.")
        try:
            put(self.folder, name, content)
        except OSError as error:
            raise ToolError(f"{name} can't be written: {error.strerror}.") from None
        self._files = files


def _differing(before: dict[str, bytes], after: dict[str, bytes]) -> list[str]:
    return sorted(name for name in before.keys() | after.keys() if before.get(name) != after.get(name))


def _tidy(written: str) -> str:
    return written.strip().replace("\\", "/").removeprefix("./")


def _lines_of(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _checked(text: str) -> str:
    text = _lines_of(text)
    if unseen := _UNSEEN.search(text):
        raise ToolError(f"The text holds the control character U+{ord(unseen[0]):04X}. Leave it out.")
    return text


def _saved_like(original: bytes, text: str) -> bytes:
    """With the author's byte-order mark and line endings, so that a one-line edit is a one-line diff."""
    mark = codecs.BOM_UTF8 * original.startswith(codecs.BOM_UTF8)
    ending = re.search(rb"\r\n?|\n", original)
    return mark + text.encode().replace(b"\n", ending[0] if ending else b"\n")
