"""The values that each player setting accepts, and their aliases."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from mud.engine.player_settings import AUTO, OFF, ON
from mud.languages import LANGUAGES, language_named
from mud.session.terminal.charsets import CHARSETS, charset_named
from mud.text import Text, _, listed

NARROWEST, WIDEST = 20, 500
SHORTEST_PAGE, LONGEST_PAGE = 5, 200

_VALUE_ALIASES = {
    **dict.fromkeys(("yes", "开", "开启", "打开"), ON),
    **dict.fromkeys(("no", "none", "0", "关", "关闭"), OFF),
    **dict.fromkeys(("truecolor", "truecolour", "24bit"), "true"),
    "自动": AUTO,
}
_NAME_ALIASES = {
    **dict.fromkeys(("color", "colors", "colours", "颜色"), "colour"),
    **dict.fromkeys(("wrap", "宽度"), "width"),
    **dict.fromkeys(("pager", "page", "分页"), "paging"),
    **dict.fromkeys(("charset", "编码"), "encoding"),
    **dict.fromkeys(("screen-reader", "screen_reader", "reader", "读屏"), "screenreader"),
    **dict.fromkeys(("lang", "语言"), "language"),
    **dict.fromkeys(("images", "pictures"), "image"),
}


@dataclass(frozen=True, slots=True)
class SettingValues:
    """One setting's valid values: fixed `words`, and whatever `other` parses."""

    words: tuple[str, ...]
    explanation: Text
    other: Callable[[str], str | None] = lambda _word: None

    def read(self, typed: str) -> str | None:
        """The canonical value for what was typed, or None if it is invalid."""
        word = _folded(typed)
        word = _VALUE_ALIASES.get(word, word)
        return word if word in self.words else self.other(word)


def _number(least: int, most: int) -> Callable[[str], str | None]:
    return lambda word: str(int(word)) if word.isdecimal() and least <= int(word) <= most else None


SETTING_VALUES: Mapping[str, SettingValues] = {
    "colour": SettingValues((AUTO, ON, OFF, "16", "256", "true"), _("auto, on, off, 16, 256 or true")),
    "width": SettingValues(
        (AUTO, OFF),
        _("auto, off, or {least} to {most} columns", least=NARROWEST, most=WIDEST),
        _number(NARROWEST, WIDEST),
    ),
    "paging": SettingValues(
        (ON, OFF),
        _("on, off, or {least} to {most} rows", least=SHORTEST_PAGE, most=LONGEST_PAGE),
        _number(SHORTEST_PAGE, LONGEST_PAGE),
    ),
    "brief": SettingValues((ON, OFF), _("on or off")),
    "encoding": SettingValues((AUTO,), listed((AUTO, *CHARSETS)), charset_named),
    "screenreader": SettingValues((AUTO, ON, OFF), _("auto, on or off")),
    "language": SettingValues(
        (AUTO,), listed((AUTO, *(f"{code} ({name})" for code, name in LANGUAGES.items()))), language_named
    ),
    "image": SettingValues((ON, OFF), _("on or off")),
    "voice": SettingValues((ON, OFF), _("on or off")),
}


def setting_named(typed: str) -> str | None:
    """The setting with this name or alias, or None."""
    name = _folded(typed)
    return name if name in SETTING_VALUES else _NAME_ALIASES.get(name)


def _folded(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).casefold()
