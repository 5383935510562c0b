"""Looks up a language by name or tag, and loads its .po file on first use."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Final

from mud.text import ENGLISH

SOURCE_LANGUAGE: Final = "en"
# Each language's code, then its own name, then whatever else players call it.
_NAMES: Final = {
    "en": ("English", "英文", "英语"),
    "zh": ("中文", "Chinese", "简体中文", "简体", "汉语", "zhongwen", "cn"),
}
LANGUAGES: Final[Mapping[str, str]] = {code: names[0] for code, names in _NAMES.items()}


def language_named(typed: str) -> str | None:
    """The code for a name or a tag: "Chinese", "中文", "zh", "zh-CN", "zh_CN.UTF-8"."""
    name = re.split(r"[-_.]", typed.strip().casefold())[0]
    return next((code for code, names in _NAMES.items() if name in (code, *map(str.casefold, names))), None)


def language_accepted(header: str) -> str | None:
    """The first of our languages in an Accept-Language value, which browsers list in order of preference."""
    return next(filter(None, (language_named(entry.partition(";")[0]) for entry in header.split(","))), None)


@lru_cache(maxsize=64)
def catalogue_for(language: str) -> NullTranslations:
    """The catalogue for a language. Unknown languages and untranslated messages fall back to English."""
    code = language_named(language)
    return ENGLISH if code in (None, SOURCE_LANGUAGE) else _compiled(code)


def po_file(code: str) -> Path:
    return Path(__file__).with_name(f"{code}.po")


@cache
def _compiled(code: str) -> NullTranslations:
    # Imported here, so that a game played in English never pays for Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with po_file(code).open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
