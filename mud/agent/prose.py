"""The prose filter: turns a model's streamed text into whole sentences that are fit to show.

Reasoning, markup and JSON are dropped. A quotation is held until it closes, and a reply that was cut off keeps its
whole sentences. The request is stopped when the model repeats itself, or begins another turn with a label such as
`Player:`.
"""

import re
from collections import Counter
from collections.abc import Iterable

from mud.agent.markup import MarkupFilter
from mud.agent.quotations import Quotation, find_quotations

LONGEST_SENTENCE = 1_000
LONGEST_HELD_QUOTATION = 240  # A longer one is closed and reopened, so that a slow model's speech starts to show.
LONGEST_REFRAIN = 12  # A sentence this short may repeat for effect: "Drip. Drip. Drip."
MOST_REFRAINS = 3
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
_WHOLE = re.compile(rf"(?:(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)\.|[!?…。！？।؟“]){_CLOSERS}{{0,3}}\Z")
_LEADS_ON = tuple(",:;，：；、")
_STRAY_JSON = re.compile(r"""["']\w+["']\s*:\s*["'\[{]""")
_LOOPING_PHRASE = re.compile(r"([^\W\d].{2,60}?)\1{9}")
_NARRATOR_LABEL = "narrator|the narrator|assistant|game master|gm|dm|旁白|叙述者"
_USER_LABEL = "user|human|player|the player|you|玩家|用户"


class SentenceSplitter:
    """Strips markup from streamed text and splits it. Each sentence keeps its trailing whitespace."""

    def __init__(self) -> None:
        self._markup = MarkupFilter()

    def feed(self, piece: str) -> list[str]:
        """The sentences that this piece completes."""
        sentences = []
        # In slices, since each step copies what is left, and a whole reply may come as one piece.
        for start in range(0, len(piece), _SLICE):
            self._markup.feed(piece[start : start + _SLICE])
            sentences += self._take_sentences()
        return sentences

    def finish(self, cut_off: bool = False) -> list[str]:
        """The remaining sentences. If the text was cut off, a last fragment is dropped."""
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


class ProseFilter:
    """Filters one streamed reply. Whatever it yields has balanced quotation marks, so a reader may stop anywhere.

    A repeated sentence is dropped. The reply ends where it loops, or where it starts another speaker's turn, such as
    "Player:" or one of `user_names`. `has_ended` is then set, and the caller can close the stream.
    """

    def __init__(self, user_names: Iterable[str] = ()) -> None:
        self.has_ended = False
        self._splitter = SentenceSplitter()
        self._label = _label_pattern(user_names)
        self._seen: Counter[str] = Counter()
        self._has_repeated = False
        self._held = ""  # An open quotation, or a line such as "She says:".
        self._reopening = ""  # The mark of a long quotation that was closed early.

    def feed(self, piece: str) -> list[str]:
        """The sentences that this piece completes. A quotation of several sentences counts as one."""
        return [] if self.has_ended else self._filter(self._splitter.feed(piece))

    def finish(self, cut_off: bool = False) -> list[str]:
        """The remaining sentences. A cut-off fragment is dropped, and an open quotation is closed."""
        sentences = [] if self.has_ended else self._filter(self._splitter.finish(cut_off))
        return sentences + self._flush()

    def _filter(self, sentences: list[str]) -> list[str]:
        shown = []
        for sentence in sentences:
            kept = self._without_label(sentence)
            if kept and not self._is_repeat(kept):
                shown += self._add(kept)
            if self.has_ended:
                return shown + self._flush()
        return shown

    def _without_label(self, sentence: str) -> str:
        is_mid_speech = self._held.endswith(" ") and _unclosed(self._held)
        if is_mid_speech or not (label := self._label.match(sentence)):
            return sentence
        if label["narrator"] and not self._seen:  # The model has only signed its own turn.
            return sentence[label.end() :]
        self.has_ended = True
        return ""

    def _is_repeat(self, sentence: str) -> bool:
        key = "".join(filter(str.isalnum, sentence.casefold()))
        self._seen[key] += 1
        if _LOOPING_PHRASE.search(sentence):
            self.has_ended = True
        elif self._seen[key] <= (MOST_REFRAINS if len(key.encode()) <= LONGEST_REFRAIN else 1):
            return False
        self.has_ended, self._has_repeated = self.has_ended or self._has_repeated, True
        if self.has_ended:
            return True
        # A repeat that opens or closes a quotation stays, or the marks around it would no longer pair up.
        before = self._reopening + self._held
        return bool(_unclosed(before)) == bool(_unclosed(before + sentence))

    def _add(self, sentence: str) -> list[str]:
        is_reopened = sentence.startswith(self._reopening) and sentence[1:2].isalnum()
        text = self._held + ("" if is_reopened else self._reopening) + sentence
        self._held = self._reopening = ""
        quotation, words = _unclosed(text), text.rstrip()
        ends_paragraph = text.count("\n", len(words)) > 1
        is_unfinished = not ends_paragraph if quotation else words.endswith(_LEADS_ON)
        if is_unfinished and len(text) <= LONGEST_HELD_QUOTATION:
            self._held = text
            return []
        if quotation is None:
            return [text]
        self._reopening = "" if ends_paragraph else text[quotation.start]
        return [words + quotation.missing_mark + text[len(words) :]]

    def _flush(self) -> list[str]:
        text, self._held = self._held.rstrip(), ""
        quotation = _unclosed(text)
        return [f"{text}{quotation.missing_mark} "] if quotation and not text.endswith(_LEADS_ON) else []


def sentences_of(text: str, user_names: Iterable[str] = ()) -> list[str]:
    """A model's whole text, through the prose filter."""
    prose = ProseFilter(user_names)
    return prose.feed(text) + prose.finish()


def split_sentences(text: str) -> list[str]:
    """The sentences of a text that needs no filtering, such as an author's."""
    splitter = SentenceSplitter()
    return splitter.feed(text) + splitter.finish()


def _label_pattern(user_names: Iterable[str]) -> re.Pattern[str]:
    narrator, user = _NARRATOR_LABEL, "|".join([_USER_LABEL, *map(re.escape, user_names)])
    label = rf"[*_\[#> ]*(?:(?P<narrator>{narrator})|{user})(?: \([^()]{{1,40}}\))?[*_\] ]*[:：][*_]*\s*"
    return re.compile(label, re.IGNORECASE)


def _unclosed(text: str) -> Quotation | None:
    return next((quotation for quotation in find_quotations(text) if quotation.missing_mark), None)


def _first_end(text: str) -> int:
    if boundary := _BOUNDARY.search(text, 0, LONGEST_SENTENCE):
        return boundary.end()
    if len(text) > LONGEST_SENTENCE:
        return text.rfind(" ", 0, LONGEST_SENTENCE) + 1 or LONGEST_SENTENCE
    return 0


def _is_prose(sentence: str) -> bool:
    return any(character.isalnum() for character in sentence) and not _STRAY_JSON.search(sentence)
