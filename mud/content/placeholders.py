"""The syntax of placeholders in authors' text, such as {player}."""

import re
from collections.abc import Callable

PLACEHOLDER = re.compile(r"\{(\w[\w.-]*)\}")


def filled_in(text: str, value_of: Callable[[str], str | None]) -> str:
    """Replace each placeholder that has a value, in one pass, so that no value is read as one.

    `{Item}` is the value of `item` with a capital.
    """

    def replacement(found: re.Match[str]) -> str:
        if (value := value_of(name := found[1])) is not None:
            return value
        value = value_of(name.lower()) if name.istitle() else None
        return found[0] if value is None else value[:1].upper() + value[1:]

    return PLACEHOLDER.sub(replacement, text)
