"""A tokenizer for Diku files: words, numbers, flags, and strings that end in a tilde.

Merc and ROM read a stream of characters, in which a number ends at its last digit. CircleMUD reads lines with scanf.

CircleMUD's text ends at the first tilde, and tbaMUD's at a tilde that ends a line. ROM adds a flag's letters into a
signed 32-bit number, so all 32 make -1.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from string import ascii_lowercase, ascii_uppercase
from typing import TypeVar

from mud.building.importers.report import ImportReport

T = TypeVar("T")

_CIRCLE_LETTERS = ascii_lowercase + ascii_uppercase
_ROM_LETTERS = ascii_uppercase + ascii_lowercase

_BLANKS_AND_COMMENTS = re.compile(r"\s*+(?:\*.*+\s*+)*+")
_WORD = re.compile(r"""'([^'\n]*)'|"([^"\n]*)"|(\S+)""")
_NUMBER = re.compile(r"[-+]?[0-9]{1,20}+(?![0-9])")
_SUM = re.compile(rf"{_NUMBER.pattern}(?:\|\s*{_NUMBER.pattern})*+")
_LEADING_NUMBERS = re.compile(rf"(?:\s*+{_SUM.pattern})++")
_FLAG = re.compile(r"([-+]?)(?=[A-Za-z0-9])([A-Za-z]{0,64}+)([0-9]{0,20}+)")
_FLAGS = re.compile(rf"{_FLAG.pattern}(?:\|\s*{_FLAG.pattern})*+(?=\s|[-+][0-9]|\Z)")
_VNUM = re.compile(r"#\s*([0-9]{1,9})(?![0-9])~?")
_AT_HEADING = re.compile(r"#\s*[0-9]|#[A-Za-z$]|#\s+[A-Z]{4,}\b|\$~?[ \t]*$", re.MULTILINE)
_HEADING = re.compile(r"^[ \t]*(?:#[ \t]*[0-9]|#[A-Z$]|\$~?[ \t]*$)", re.MULTILINE)
_ANY_TILDE = re.compile("~")


class FormatError(Exception):
    """The text does not match the file format."""


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def number(word: str) -> int:
    """Parse the number that a word starts with. Merc allows any number to be a sum, as in 1|64."""
    if not (found := _SUM.match(word)):
        raise FormatError(f"expected a number, not {word[:40]!r}")
    return sum(map(int, found[0].split("|")))


def leading_numbers(line: str) -> list[int]:
    """The numbers at the start of a line. Neither a minus sign nor a comment needs a space before it."""
    found = _LEADING_NUMBERS.match(line)
    return list(map(number, _SUM.findall(found[0]))) if found else []


def rom_flags(word: str) -> int:
    """Parse flags as ROM's fread_flag does: letters are added up, and the sum is a signed 32-bit number."""
    if not _FLAGS.fullmatch(word):
        raise FormatError(f"expected a number or flag letters, not {word[:40]!r}")
    total = 0
    for sign, letters, digits in reversed(_FLAG.findall(word)):
        bits = sum(1 << _ROM_LETTERS.index(letter) for letter in letters)
        total += int(f"{bits}{digits}")
        total = -total if sign == "-" else total
    return (total + 2**31) % 2**32 - 2**31


def circle_flags(word: str) -> int:
    """Parse flags as CircleMUD's asciiflag_conv does: a plain number, or else a bit for each letter in the word."""
    return (
        int(word) if is_number(word) else sum(1 << _CIRCLE_LETTERS.index(bit) for bit in set(word) & {*_CIRCLE_LETTERS})
    )


class Scanner:
    """A cursor over one file's text, which skips blanks and `*` comments. Reading may raise `FormatError`."""

    def __init__(self, name: str, text: str, report: ImportReport, clean: Callable[[str], str]) -> None:
        self.name = name
        self.report = report
        self.at = 0
        self.text = text
        self.string_end = _ANY_TILDE
        self._clean = clean
        self._last_value = 0
        self._counted_to, self._line = 0, 1

    @property
    def where(self) -> str:
        """The file and line of the value last read."""
        start, end = sorted((self._counted_to, self._last_value))
        self._line += self.text.count("\n", start, end) * (1 if end == self._last_value else -1)
        self._counted_to = self._last_value
        return f"{self.name}:{self._line}"

    def peek(self) -> str:
        """The next line that is neither blank nor a comment, or what is left of this one. Empty at the end."""
        start = self._next_value()
        return self.text[start : self._end_of_line(start)].rstrip()

    def at_heading(self) -> bool:
        """Whether a record, a section or the end of the file comes next."""
        return self._next_value() == len(self.text) or self.is_at(_AT_HEADING)

    def is_at(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.match(self.text, self._next_value()))

    def line(self) -> str:
        line = self.peek()
        self._start_value()
        self.at += len(line)
        return line

    def fields(self, least: int) -> list[str]:
        """Read a line as at least `least` words."""
        line = self.line()
        words: list[str] = []
        for word in line.split():
            numbers = _NUMBER.findall(word)
            words += numbers if "".join(numbers) == word else [word]  # scanf reads 0-1 as two.
        if len(words) < least:
            raise FormatError(f"expected {least} values, not {line[:40]!r}")
        return words

    def word(self) -> str:
        self._start_value()
        found = _WORD.match(self.text, self.at)
        assert found and found.lastindex
        self.at = found.end()
        return found[found.lastindex]

    def value(self) -> str:
        """Read a number, flags or a word, as written."""
        return found[0] if (found := self.take(_FLAGS)) else self.word()

    def values(self, count: int) -> list[str]:
        return [self.value() for _ in range(count)]

    def number(self) -> int:
        return number(found[0] if (found := self.take(_SUM)) else self.word())

    def numbers(self, least: int) -> list[int]:
        """Read the numbers that start a line and skip its comment. With too few, they go on in the next line."""
        numbers: list[int] = []
        while len(numbers) < least and self.is_at(_SUM):
            numbers += leading_numbers(self.line())
        return numbers

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Consume and return a match of the pattern, if it comes next."""
        start = self._next_value()
        if found := pattern.match(self.text, start):
            self._last_value, self.at = start, found.end()
        return found

    def string(self) -> str:
        """Read text up to `string_end`, without its colour codes."""
        found = self.string_end.search(self.text, self.at)
        if found is None:
            self._last_value = self._next_value()
            raise FormatError("this text has no ~ to end it; is the file cut short?")
        text = self.text[self.at : found.start()]
        self._last_value, self.at = found.start(), found.end()
        return self._clean(text)

    @contextmanager
    def on_trial(self, string_end: re.Pattern[str]) -> Iterator[None]:
        """Read with another end of text. What the block reports counts only if it does not raise."""
        report, usual = self.report, self.string_end
        self.report, self.string_end = ImportReport(), string_end
        try:
            yield
            report.include(self.report)
        finally:
            self.report, self.string_end = report, usual

    def skip_line(self) -> None:
        self.at = self._end_of_line(self.at)

    def skip_to(self, pattern: re.Pattern[str]) -> str:
        """Move to the next match or the end of the file, and return the text skipped."""
        found = pattern.search(self.text, self.at)
        start, self.at = self.at, found.start() if found else len(self.text)
        return self.text[start : self.at]

    def skip_unknown_line(self) -> None:
        line = self.line()
        self.report.warn("lines that the format does not have, skipped", self.where, repr(line[:60]))

    def records(self, read: Callable[["Scanner", int], T], *, last: int | None = None) -> Iterator[T]:
        """Read each `#vnum` record, up to the vnum `last`. A broken record is reported and skipped."""
        while True:
            while not self.at_heading():
                self.skip_unknown_line()
            heading = self.take(_VNUM)
            if heading is None or int(heading[1]) == last:
                return
            if "~" not in self.text[self.at : self._end_of_line(self.at)]:  # Merc's first text may start here.
                self.skip_line()
            start = self.at
            try:
                yield read(self, int(heading[1]))
            except FormatError as error:
                self.report.unreadable.append(f"{self.where}: in #{heading[1]}: {error}")
                self.at = start
                self.skip_to(_HEADING)

    def _start_value(self) -> None:
        start = self._next_value()
        if start == len(self.text):
            raise FormatError("the file ends too soon")
        self._last_value = self.at = start

    def _next_value(self) -> int:
        blanks = _BLANKS_AND_COMMENTS.match(self.text, self.at)
        assert blanks
        return blanks.end()

    def _end_of_line(self, start: int) -> int:
        end = self.text.find("\n", start)
        return len(self.text) if end < 0 else end
