"""Optional moderation of a model's input and output, by a word list and by an API."""

import re
import unicodedata
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path

from mud.agent.settings import SettingsError

LARGEST_WORD_LIST = 1_000_000

# Scripts written without spaces have no word boundaries to respect, so each of their characters is a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")


def _words(text: str) -> tuple[str, ...]:
    folded = _UNSEEN.sub("", unicodedata.normalize("NFKC", text)).casefold()
    # Vowel signs are not \w, and would break Indic words in pieces.
    lettered = "".join(f"m{ord(each)}" if unicodedata.category(each).startswith("M") else each for each in folded)
    return tuple(_WORD.findall(lettered))


def read_word_list(file: Path) -> list[str]:
    """The lines of a word list, without comments. Raises SettingsError."""
    try:
        if file.stat().st_size > LARGEST_WORD_LIST:
            raise SettingsError(f"The word list {file} is over {LARGEST_WORD_LIST} bytes.")
        lines = file.read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        raise SettingsError(f"The word list {file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SettingsError(f"The word list {file} is not UTF-8. Save it as UTF-8.") from None
    return [line for line in lines if not line.lstrip().startswith("#")]


class Moderator:
    """Decides whether a text is allowed. With no `blocked` phrases and no `is_flagged`, everything is."""

    def __init__(self, blocked: Iterable[str] = (), is_flagged: Callable[[str], Awaitable[bool]] | None = None) -> None:
        self._phrases = set(filter(None, map(_words, blocked)))
        self._lengths = {len(phrase) for phrase in self._phrases}
        self._is_flagged = is_flagged

    async def allows(self, text: str) -> bool:
        return not self._is_listed(text) and not (self._is_flagged and await self._is_flagged(text))

    def _is_listed(self, text: str) -> bool:
        words = _words(text) if self._phrases else ()
        return any(words[at : at + length] in self._phrases for length in self._lengths for at in range(len(words)))
