"""What each setting may be set to, as players type it."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from mud.engine.player_settings import AUTO, OFF, ON
from mud.languages import LANGUAGES, language_named
from mud.session.charsets import CHARSETS, charset_named
from mud.text import Text, _, listed

NARROWEST, WIDEST = 20, 500
SHORTEST_PAGE, LONGEST_PAGE = 5, 200

_OTHER_WORDS = {
    **dict.fromkeys(("yes", "开", "开启", "打开"), ON),
    **dict.fromkeys(("no", "none", "0", "关", "关闭"), OFF),
    **dict.fromkeys(("truecolor", "truecolour", "24bit"), "true"),
    "自动": AUTO,
}
_OTHER_NAMES = {
    **dict.fromkeys(("color", "colors", "colours", "颜色"), "colour"),
    **dict.fromkeys(("wrap", "宽度"), "width"),
    **dict.fromkeys(("pager", "page", "分页"), "paging"),
    **dict.fromkeys(("charset", "编码"), "encoding"),
    **dict.fromkeys(("screen-reader", "screen_reader", "reader", "读屏"), "screenreader"),
    **dict.fromkeys(("lang", "语言"), "language"),
    **dict.fromkeys(("images", "pictures"), "image"),
}


@dataclass(frozen=True, slots=True)
class Choices:
    words: tuple[str, ...]
    explanation: Text
    other: Callable[[str], str | None] = lambda _word: None

    def read(self, typed: str) -> str | None:
        word = _folded(typed)
        word = _OTHER_WORDS.get(word, word)
        return word if word in self.words else self.other(word)


def _number(least: int, most: int) -> Callable[[str], str | None]:
    return lambda word: str(int(word)) if word.isdecimal() and least <= int(word) <= most else None


CHOICES: Mapping[str, Choices] = {
    "colour": Choices((AUTO, ON, OFF, "16", "256", "true"), _("auto, on, off, 16, 256 or true")),
    "width": Choices(
        (AUTO, OFF),
        _("auto, off, or {least} to {most} columns", least=NARROWEST, most=WIDEST),
        _number(NARROWEST, WIDEST),
    ),
    "paging": Choices(
        (ON, OFF),
        _("on, off, or {least} to {most} rows", least=SHORTEST_PAGE, most=LONGEST_PAGE),
        _number(SHORTEST_PAGE, LONGEST_PAGE),
    ),
    "brief": Choices((ON, OFF), _("on or off")),
    "encoding": Choices((AUTO,), listed((AUTO, *CHARSETS)), charset_named),
    "screenreader": Choices((AUTO, ON, OFF), _("auto, on or off")),
    "language": Choices(
        (AUTO,), listed((AUTO, *(f"{code} ({name})" for code, name in LANGUAGES.items()))), language_named
    ),
    "image": Choices((ON, OFF), _("on or off")),
    "voice": Choices((ON, OFF), _("on or off")),
}


def setting_named(typed: str) -> str | None:
    name = _folded(typed)
    return name if name in CHOICES else _OTHER_NAMES.get(name)


def _folded(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).casefold()
