"""Words for players, kept as data until the edge renders them in the reader's language."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from gettext import NullTranslations


@dataclass(frozen=True, slots=True)
class Text:
    """A catalogue message and its values. Values are never read as templates, so players' words stay as typed."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None
    style: str = ""  # What the line is ("room", "speech", "roll"), for clients that set it apart.

    def render(self, catalogue: NullTranslations) -> str:
        if self.plural is None:
            template = catalogue.gettext(self.template)
        else:
            template = catalogue.ngettext(self.template, self.plural, int(str(self.values["count"])))
        return template.format_map(_Rendered(self.values, catalogue))

    def styled(self, style: str) -> Text:
        return Text(self.template, self.values, self.plural, style)

    def __str__(self) -> str:
        return self.render(NullTranslations())


class _Rendered:
    """Renders values on demand. `{Name}` is the value `name` with a capital, for the start of a sentence."""

    def __init__(self, values: Mapping[str, object], catalogue: NullTranslations) -> None:
        self._values = values
        self._catalogue = catalogue

    def __getitem__(self, name: str) -> object:
        if name[0].isupper():
            words = str(self[name.lower()])
            return words[:1].upper() + words[1:]
        value = self._values[name]
        if isinstance(value, tuple):
            return self._series(value, self._values.get("last_joint"))
        return self._render(value)

    def _render(self, value: object) -> object:
        return value.render(self._catalogue) if isinstance(value, Text) else value

    def _series(self, parts: tuple[object, ...], last_joint: object) -> str:
        words = [str(self._render(part)) for part in parts]
        comma = _(", ").render(self._catalogue)
        if len(words) < 2 or last_joint is None:
            return comma.join(words)
        return f"{comma.join(words[:-1])}{self._render(last_joint)}{words[-1]}"


def _(template: str, /, **values: object) -> Text:
    """Mark a message for translation."""
    return Text(template, values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Text:
    """Mark a message whose wording follows `{count}`."""
    return Text(singular, {"count": count, **values}, plural)


def verbatim(words: str) -> Text:
    """An author's, player's or model's words, shown as they are."""
    return Text("{words}", {"words": words})


def term(word: str) -> Text:
    """A word of the game, such as a direction or a skill, that an author may also have coined."""
    return Text(word.replace("{", "{{").replace("}", "}}"))


def all_of(parts: Iterable[object]) -> Text:
    return Text("{parts}", {"parts": tuple(parts), "last_joint": _(" and ")})


def one_of(parts: Iterable[object]) -> Text:
    return Text("{parts}", {"parts": tuple(parts), "last_joint": _(" or ")})


def listed(parts: Iterable[object]) -> Text:
    return Text("{parts}", {"parts": tuple(parts)})
