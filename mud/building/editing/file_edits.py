"""The pending edits to a world's area files, addressed by the ids of definitions."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Container
from itertools import count
from pathlib import Path

from mud.building.builder.changes import Change
from mud.building.editing.yaml_edit import CannotEdit, Data, Keys, value_of, with_value, without_key
from mud.content.loader import WorldReport
from mud.content.problems import WorldError
from mud.content.values import HERE, NOWHERE, PLAYER, full_direction
from mud.content.yaml_source import read_source
from mud.engine.core.outcomes import Refusal
from mud.engine.words import bare
from mud.text import _

LONGEST_STEM = 40


class FileEdits:
    """Edits the text of a world's files in memory. `world` stays as the files were before any edit."""

    def __init__(self, report: WorldReport, used_ids: Container[str] = ()) -> None:
        """`used_ids` are those that the game still has state for, which a new definition would inherit."""
        assert report.world
        self.world = report.world
        self._origins = report.origins
        self._used_ids = used_ids
        self._changes: dict[str, Change] = {}
        self._encodings: dict[str, str] = {}

    @property
    def changes(self) -> list[Change]:
        return [change for change in self._changes.values() if change.before != change.after]

    def contents(self) -> dict[str, bytes]:
        """The edited files, in the order in which to write them, each in the encoding that it had."""
        return {change.name: (change.after or "").encode(self._encodings[change.name]) for change in self.changes}

    def new_id(self, name: str, otherwise: str) -> str:
        """An unused id, in the name's own script."""
        letters = (each for each in unicodedata.normalize("NFKC", bare(name)).casefold() if not _is_silent(each))
        stem = "_".join(re.findall(r"[^\W_]+", "".join(letters)))[:LONGEST_STEM].strip("_") or otherwise
        ids = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        taken = (self._origins, self._used_ids, (NOWHERE, PLAYER, HERE))
        return next(id_ for id_ in ids if not any(id_ in each for each in taken))

    def define(self, section: str, id_: str, definition: Data, beside: str) -> None:
        """Add a definition to the file that has the definition `beside`."""
        self._edit(beside, lambda text: with_value(text, (section, id_), definition))

    def set(self, id_: str, keys: Keys, value: Data, after: str = "") -> None:
        self._edit(id_, lambda text: with_value(text, self._path(text, id_, keys), value, after=after))

    def remove(self, id_: str, keys: Keys = ()) -> None:
        self._edit(id_, lambda text: without_key(text, self._path(text, id_, keys)))

    def revert(self, change: Change) -> None:
        """Take back an earlier change, and keep what has been edited since. Raises `BuildRefused` on a conflict."""
        try:
            content = read_source(self.world.folder / change.name).content
        except WorldError as error:
            raise Refusal(str(error)) from None
        self._edit_file(change.name, content, lambda text: change.inverted().merged_into(text) or "")

    def _path(self, text: str, id_: str, keys: Keys) -> Keys:
        """The keys from the top of the file, with an exit as its author spelt it: `n` or `North` for north."""
        kind = self._origins[id_].kind
        if keys[:1] == ("exits",):
            written = value_of(text)[kind][id_].get("exits") or ()
            keys = ("exits", next((key for key in written if full_direction(key) == keys[1]), keys[1]))
        return (kind, id_, *keys)

    def _edit(self, id_: str, edit: Callable[[str], str]) -> None:
        source = self._origins[id_].source
        self._edit_file(Path(source.name).relative_to(self.world.folder).as_posix(), source.content, edit)

    def _edit_file(self, name: str, content: bytes, edit: Callable[[str], str]) -> None:
        if name not in self._changes:
            boms = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
            self._encodings[name] = boms.get(content[:2], "utf-8")  # Each leaves the BOM in the text.
            text = content.decode(self._encodings[name])
            self._changes[name] = Change(name, text, text)
        # Moved to the end, so that a definition is deleted only after the files that name it have been written.
        change = self._changes.pop(name)
        try:
            self._changes[name] = Change(name, change.before, edit(change.after or ""))
        except CannotEdit:
            why = _("That part of {file} can't be edited safely, as when a YAML anchor shares it. Edit it by hand.")
            raise Refusal(why.given({"file": name})) from None


def _is_silent(character: str) -> bool:
    """Whether a character is dropped from an id without splitting its word: an apostrophe, or a vowel mark."""
    return character in "'’" or unicodedata.category(character).startswith("M")
