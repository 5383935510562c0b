"""Reads the values that Diku files are made of: words, numbers, flags and strings that end in a tilde."""

import re
from collections.abc import Callable, Iterator
from string import ascii_lowercase, ascii_uppercase
from typing import TypeVar

from mud.building.importers.report import Report

T = TypeVar("T")

CIRCLE_LETTERS = ascii_lowercase + ascii_uppercase
ROM_LETTERS = ascii_uppercase + ascii_lowercase

_BLANKS_AND_COMMENTS = re.compile(r"\s*+(?:\*.*+\s*+)*+")
_WORD = re.compile(r"""'([^'\n]*)'|"([^"\n]*)"|(\S+)""")
_NUMBER = re.compile(r"[-+]?[0-9]{1,20}")
_LEADING_NUMBERS = re.compile(r"(?:(?:^\s*+|\s++)[-+]?[0-9]{1,20}+)+")
_VNUM = re.compile(r"#[ \t]*([0-9]{1,9})\b~?")
_HEADING = re.compile(r"^[ \t]*(?:#[ \t]*[0-9]|#[A-Z$]|\$~?[ \t]*$)", re.MULTILINE)


class Malformed(Exception):
    """The text is not what the format has at that point."""


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def number(word: str) -> int:
    """Merc lets any number be a sum, as in 1|64."""
    parts = word.split("|")
    if not all(map(is_number, parts)):
        raise Malformed(f"expected a number, not {word[:40]!r}")
    return sum(map(int, parts))


def leading_numbers(line: str) -> list[int]:
    """Those before the comment, which needs no mark or space in front."""
    found = _LEADING_NUMBERS.match(line)
    return list(map(int, found[0].split())) if found else []


def flags(word: str, letters: str) -> int:
    """A number, or a letter for each bit."""
    bits = 0
    for part in word.split("|"):
        bits |= sum(1 << letters.index(bit) for bit in set(part)) if set(part) <= set(letters) else number(part)
    return bits


class Scanner:
    def __init__(self, name: str, text: str, report: Report, clean: Callable[[str], str]) -> None:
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
        """The words of a line."""
        line = self.line()
        if len(words := line.split()) < least:
            raise Malformed(f"expected {least} values, not {line[:40]!r}")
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
        """Read it, if it comes next."""
        start = self._next_value()
        if found := pattern.match(self._text, start):
            self._last_value, self.at = start, found.end()
        return found

    def string(self, end: re.Pattern[str]) -> str:
        found = end.search(self._text, self.at)
        if found is None:
            self._last_value = self._next_value()
            raise Malformed("this text has no ~ to end it; is the file cut short?")
        text = self._text[self.at : found.start()]
        self._last_value, self.at = found.start(), found.end()
        return self._clean(text)

    def skip_line(self) -> None:
        self.at = self._end_of_line(self.at)

    def skip_to(self, pattern: re.Pattern[str]) -> str:
        found = pattern.search(self._text, self.at)
        start, self.at = self.at, found.start() if found else len(self._text)
        return self._text[start : self.at]

    def skip_unknown_line(self) -> None:
        line = self.line()
        self.report.warn("lines that the format does not have, skipped", self.where, repr(line[:60]))

    def records(self, read: Callable[["Scanner", int], T], *, last: int | None = None) -> Iterator[T]:
        """Each `#vnum` record up to the number `last`. One that is broken is reported, and the next is read."""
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
            except Malformed as trouble:
                self.report.unreadable.append(f"{self.where}: in #{heading[1]}: {trouble}")
                self.at = start
                self.skip_to(_HEADING)

    def _start_value(self) -> None:
        start = self._next_value()
        if start == len(self._text):
            raise Malformed("the file ends too soon")
        self._last_value = self.at = start

    def _next_value(self) -> int:
        blanks = _BLANKS_AND_COMMENTS.match(self._text, self.at)
        assert blanks
        return blanks.end()

    def _end_of_line(self, start: int) -> int:
        end = self._text.find("\n", start)
        return len(self._text) if end < 0 else end
