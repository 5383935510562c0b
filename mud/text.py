"""Translatable messages. They stay data until they are rendered in each reader's language."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from gettext import NullTranslations
from itertools import pairwise
from string import Formatter
from typing import Final

ENGLISH: Final = NullTranslations()
_AS_THEY_ARE = "{words}"
_SENTENCE_ENDS = tuple(".!?…。！？")
_CLOSERS = "\"'”’」』"


# Treat it as immutable. It is not frozen because a turn builds many, and freezing would triple their cost.
@dataclass(slots=True)
class Text:
    """A message template and its values. Values are never read as templates, so players' words stay as typed."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None
    style: str = ""  # What the line is ("room", "speech", "roll"), for clients that set it apart.
    # The last rendering, since one message goes to each witness, the journal and memory.
    last_catalogue: NullTranslations | None = field(default=None, init=False, repr=False, compare=False)
    last_words: str = field(default="", init=False, repr=False, compare=False)

    def render(self, catalogue: NullTranslations) -> str:
        if self.last_catalogue is not catalogue:
            self.last_words, self.last_catalogue = self._filled_in(catalogue), catalogue
        return self.last_words

    def styled(self, style: str) -> Text:
        return Text(self.template, self.values, self.plural, style)

    def given(self, values: Mapping[str, object]) -> Text:
        """A copy with these as defaults for the values that it lacks."""
        return Text(self.template, {**values, **self.values}, self.plural, self.style)

    def __str__(self) -> str:
        return self.render(ENGLISH)

    def _filled_in(self, catalogue: NullTranslations) -> str:
        """`{Name}` is the value `name` with a capital, for the start of a sentence.

        A full stop or colon is left out after a value that ends a sentence itself, such as the title "Who Did It?".
        """
        template, values = self.template, self.values
        if template is _AS_THEY_ARE:
            return str(values["words"])
        if self.plural is not None:
            template = catalogue.ngettext(template, self.plural, int(str(values["count"])))
        elif catalogue is not ENGLISH:
            template = catalogue.gettext(template)
        filling = {}
        for written, name, mark in _blanks_in(template):
            value = values[name]
            if isinstance(value, Text):
                value = value.last_words if value.last_catalogue is catalogue else value.render(catalogue)
            elif isinstance(value, tuple):
                value = _series(value, values.get("last_joint"), catalogue)
            if written != name:
                words = str(value)
                value = words[:1].upper() + words[1:]
            if mark and isinstance(value, str) and value.rstrip(_CLOSERS).endswith(_SENTENCE_ENDS):
                template = template.replace(f"{{{written}}}{mark}", f"{{{written}}}")
            filling[written] = value
        return template.format_map(filling)


@lru_cache(maxsize=4096)
def _blanks_in(template: str) -> tuple[tuple[str, str, str], ...]:
    """Each placeholder as written, with the name of its value, and the full stop or colon that follows it, if any."""
    return tuple(
        (blank, blank.lower() if blank[0].isupper() else blank, _mark_at_start(after[0]))
        for (_before, blank, _spec, _conversion), after in pairwise([*Formatter().parse(template), ("", "", "", "")])
        if blank
    )


def _mark_at_start(words: str) -> str:
    return words[0] if words in (".", ":") or words.startswith((". ", ": ", "。", "：")) else ""


def _series(parts: tuple[object, ...], last_joint: object, catalogue: NullTranslations) -> str:
    words = [part.render(catalogue) if isinstance(part, Text) else str(part) for part in parts]
    if len(words) > 1 and isinstance(last_joint, Text):
        words[-2:] = [words[-2] + last_joint.render(catalogue) + words[-1]]
    return _COMMA.render(catalogue).join(words)


def _(template: str, /, **values: object) -> Text:
    """Make a `Text`, which is translated if the game's catalogue has it. `{Name}` is `name` with a capital."""
    return Text(template, values)


_COMMA, _AND, _OR = _(", "), _(" and "), _(" or ")


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Text:
    """Mark a message whose wording follows `{count}`."""
    return Text(singular, {"count": count, **values}, plural)


def verbatim(words: str, style: str = "") -> Text:
    """An author's, player's or model's words, shown as they are."""
    return Text(_AS_THEY_ARE, {"words": words}, None, style)


def as_text(line: Text | str) -> Text:
    """A plain string is shown as it is, and is never a template."""
    return line if isinstance(line, Text) else verbatim(str(line))


@lru_cache(maxsize=1024)
def term(word: str) -> Text:
    """A game term, such as a direction or a skill. It is translated if the catalogue has it."""
    return Text(word.replace("{", "{{").replace("}", "}}"))


def all_of(parts: Iterable[object]) -> Text:
    """Join as "a, b and c"."""
    return Text("{parts}", {"parts": tuple(parts), "last_joint": _AND})


def one_of(parts: Iterable[object]) -> Text:
    """Join as "a, b or c"."""
    return Text("{parts}", {"parts": tuple(parts), "last_joint": _OR})


def listed(parts: Iterable[object]) -> Text:
    """Join as "a, b, c"."""
    return Text("{parts}", {"parts": tuple(parts)})
