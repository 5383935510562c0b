"""Turns a model's stream into whole sentences that are fit to show."""

import re

from mud.agent.markup import MarkupFilter

LONGEST_SENTENCE = 1_000
_SLICE = 8_000

_CLOSERS = r"""["'”’»)\]*_」』）]"""
_BOUNDARY = re.compile(
    rf"""
      (?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\bMrs)(?<!\be\.g)(?<!\bi\.e)(?<![.!?]) [.!?][ ]
    | (?:[.!?]{_CLOSERS}{{1,3}}|[.!?]{{2}}|…) [ ]++ (?=[^a-z\s])     # not within '"Go!" she says'
    | [。！？।؟]++ {_CLOSERS}*+ \s*+ (?=\S)
    | \n \s*+ (?=\S)
    """,
    re.VERBOSE,
)
_WHOLE = re.compile(rf"[.!?…。！？।؟]{_CLOSERS}{{0,3}}\Z")
_STRAY_JSON = re.compile(r"""["']\w+["']\s*:\s*["'\[{]""")


class ProseFilter:
    """Each sentence keeps its trailing whitespace, so that joining them gives the passage."""

    def __init__(self) -> None:
        self._markup = MarkupFilter()

    def feed(self, piece: str) -> list[str]:
        sentences = []
        # In slices, since each step copies what is left, and a whole reply may come as one piece.
        for start in range(0, len(piece), _SLICE):
            self._markup.feed(piece[start : start + _SLICE])
            sentences += self._take_sentences()
        return sentences

    def finish(self, cut_off: bool = False) -> list[str]:
        self._markup.finish()
        sentences = self._take_sentences()
        last, self._markup.visible = self._markup.visible.strip(), ""
        if _is_prose(last) and (not cut_off or _WHOLE.search(last)):
            sentences.append(last + " ")  # Another reply's prose may follow.
        return sentences

    def _take_sentences(self) -> list[str]:
        sentences = []
        text = self._markup.visible.lstrip()
        while end := _first_end(text):
            sentences.append(text[:end])
            text = text[end:].lstrip()
        self._markup.visible = text
        return [sentence for sentence in sentences if _is_prose(sentence)]


def sentences_of(text: str) -> list[str]:
    prose = ProseFilter()
    return prose.feed(text) + prose.finish()


def _first_end(text: str) -> int:
    if boundary := _BOUNDARY.search(text, 0, LONGEST_SENTENCE):
        return boundary.end()
    if len(text) > LONGEST_SENTENCE:
        return text.rfind(" ", 0, LONGEST_SENTENCE) + 1 or LONGEST_SENTENCE
    return 0


def _is_prose(sentence: str) -> bool:
    return any(character.isalnum() for character in sentence) and not _STRAY_JSON.search(sentence)
