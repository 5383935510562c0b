"""A tokenizer for Diku files: words, numbers, flags, and strings that end in a tilde."""

import re
from collections.abc import Callable, Iterator
from string import ascii_lowercase, ascii_uppercase
from typing import TypeVar

from mud.building.importers.report import ImportReport

T = TypeVar("T")

CIRCLE_LETTERS = ascii_lowercase + ascii_uppercase
ROM_LETTERS = ascii_uppercase + ascii_lowercase

_BLANKS_AND_COMMENTS = re.compile(r"\s*+(?:\*.*+\s*+)*+")
_WORD = re.compile(r"""'([^'\n]*)'|"([^"\n]*)"|(\S+)""")
_NUMBER = re.compile(r"[-+]?[0-9]{1,20}")
_LEADING_NUMBERS = re.compile(r"(?:(?:^\s*+|\s++)[-+]?[0-9]{1,20}+)+")
_VNUM = re.compile(r"#[ \t]*([0-9]{1,9})\b~?")
_HEADING = re.compile(r"^[ \t]*(?:#[ \t]*[0-9]|#[A-Z$]|\$~?[ \t]*$)", re.MULTILINE)


class FormatError(Exception):
    """The text does not match the file format."""


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def number(word: str) -> int:
    """Parse a number. Merc allows any number to be a sum, as in 1|64."""
    parts = word.split("|")
    if not all(map(is_number, parts)):
        raise FormatError(f"expected a number, not {word[:40]!r}")
    return sum(map(int, parts))


def leading_numbers(line: str) -> list[int]:
    """The numbers at the start of a line. A comment may follow them with no marker or space."""
    found = _LEADING_NUMBERS.match(line)
    return list(map(int, found[0].split())) if found else []


def flags(word: str, letters: str) -> int:
    """Parse a flag field, which is a number or a letter for each bit."""
    bits = 0
    for part in word.split("|"):
        bits |= sum(1 << letters.index(bit) for bit in set(part)) if set(part) <= set(letters) else number(part)
    return bits


class Scanner:
    """A cursor over one file's text, which skips blanks and `*` comments. Reading may raise `FormatError`."""

    def __init__(self, name: str, text: str, report: ImportReport, clean: Callable[[str], str]) -> None:
        self.name = name
        self.report = report
        self.at = 0
        self._text = text
        self._clean = clean
        self._last_value = 0
        self._counted_to, self._line = 0, 1

    @property
    def where(self) -> str:
        """The file and line of the value last read."""
        start, end = sorted((self._counted_to, self._last_value))
        self._line += self._text.count("\n", start, end) * (1 if end == self._last_value else -1)
        self._counted_to = self._last_value
        return f"{self.name}:{self._line}"

    def peek(self) -> str:
        """The next line that is neither blank nor a comment, or what is left of this one. Empty at the end."""
        start = self._next_value()
        return self._text[start : self._end_of_line(start)].rstrip()

    def at_heading(self) -> bool:
        """Whether a record, a section or the end of the file comes next."""
        line = self.peek()
        return not line or bool(_HEADING.match(line))

    def line(self) -> str:
        line = self.peek()
        self._start_value()
        self.at += len(line)
        return line

    def fields(self, least: int) -> list[str]:
        """Read a line as at least `least` words."""
        line = self.line()
        if len(words := line.split()) < least:
            raise FormatError(f"expected {least} values, not {line[:40]!r}")
        return words

    def word(self) -> str:
        self._start_value()
        found = _WORD.match(self._text, self.at)
        assert found and found.lastindex
        self.at = found.end()
        return found[found.lastindex]

    def words(self, count: int) -> list[str]:
        return [self.word() for _ in range(count)]

    def number(self) -> int:
        return number(self.word())

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Consume and return a match of the pattern, if it comes next."""
        start = self._next_value()
        if found := pattern.match(self._text, start):
            self._last_value, self.at = start, found.end()
        return found

    def string(self, end: re.Pattern[str]) -> str:
        """Read text up to the terminator `end`, without its colour codes."""
        found = end.search(self._text, self.at)
        if found is None:
            self._last_value = self._next_value()
            raise FormatError("this text has no ~ to end it; is the file cut short?")
        text = self._text[self.at : found.start()]
        self._last_value, self.at = found.start(), found.end()
        return self._clean(text)

    def skip_line(self) -> None:
        self.at = self._end_of_line(self.at)

    def skip_to(self, pattern: re.Pattern[str]) -> str:
        """Move to the next match or the end of the file, and return the text skipped."""
        found = pattern.search(self._text, self.at)
        start, self.at = self.at, found.start() if found else len(self._text)
        return self._text[start : self.at]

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
        if start == len(self._text):
            raise FormatError("the file ends too soon")
        self._last_value = self.at = start

    def _next_value(self) -> int:
        blanks = _BLANKS_AND_COMMENTS.match(self._text, self.at)
        assert blanks
        return blanks.end()

    def _end_of_line(self, start: int) -> int:
        end = self._text.find("\n", start)
        return len(self._text) if end < 0 else end
