"""Cleans, validates and looks up save names. A name is never used as a path, and letter case is ignored."""

import unicodedata
from collections.abc import Sequence

from mud.engine.core.outcomes import Refusal
from mud.store import name_key
from mud.store.slots import Slot
from mud.text import _

DEFAULT = "quicksave"
AUTOMATIC = "autosave"  # Made before each load.
AUTOSAVES = (AUTOMATIC, "autosave~2", "autosave~3")  # Newest first, so that a second load doesn't replace the first's.
LONGEST = 60

_QUOTES = ('""', "''", "“”", "‘’", "「」")


def clean(typed: str) -> str:
    """The typed name without control characters, extra spaces or surrounding quotes."""
    plain = "".join(" " if unicodedata.category(character) in ("Cc", "Cs") else character for character in typed)
    name = " ".join(plain.split())
    return name[1:-1].strip() if len(name) > 1 and name[0] + name[-1] in _QUOTES else name


def named(slots: Sequence[Slot], name: str) -> Slot | None:
    return next((slot for slot in slots if name_key(slot.name) == name_key(name)), None)


def for_saving(slots: Sequence[Slot], typed: str, most: int) -> str:
    """The name to save under. Raises Refusal if it is too long or reserved, or if there are too many saves."""
    name = clean(typed) or DEFAULT
    if len(name) > LONGEST:
        raise Refusal(_("A save's name can have at most {most} characters.", most=LONGEST))
    if name_key(name) in AUTOSAVES:
        raise Refusal(_("That name is kept for the save made before each load. Choose another."))
    if not named(slots, name) and sum(slot.name not in AUTOSAVES for slot in slots) >= most:
        raise Refusal(_("You have {most} saves, which is the limit. Reuse a name, or /delete-save one.", most=most))
    return name


def chosen(slots: Sequence[Slot], typed: str) -> Slot:
    """The slot of that name, or with no name the newest that the player made."""
    name = clean(typed)
    slot = named(slots, name) if name else next((slot for slot in slots if slot.name not in AUTOSAVES), None)
    if slot:
        return slot
    if not slots or not name:
        raise Refusal(_("You have no saves yet. /save makes one."))
    raise Refusal(_("You have no save called {name}. /saves lists them.", name=name[:LONGEST]))
