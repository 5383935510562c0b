"""Matches Chinese noun phrases to names, and rewrites their counts, pronouns and lists for `NounResolver`."""

import re
from collections.abc import Callable, Iterator

from mud.engine.chinese.vocabulary import MEASURE, NUMBER, direction_in, number_in
from mud.engine.words import joined, words_of

Phrase = tuple[str, ...]
IsKnown = Callable[[Phrase], bool]

_PRONOUNS = {
    **dict.fromkeys(("它", "这个", "那个", "这", "那"), "it"),
    **dict.fromkeys(("它们", "他们", "她们", "这些", "那些"), "them"),
    **dict.fromkeys(("我", "自己", "我自己"), "me"),
    "他": "him",
    "她": "her",
}
_EVERY = "(?:全部|所有|一切|全都)"
_ALL = re.compile(f"{_EVERY}的?(?P<before>.*?)(?:全都|都)?|(?P<after>.*?)(?:{_EVERY}|都|全)")
_EXCEPT = re.compile(
    r"除了?(?P<first>.+?)[以之]?外[的,]? ?(?P<all>.*)|(?P<most>.+?)[ ,]*除了(?P<last>.+?)(?:[以之]?外)?"
)


def fits_name(words: Phrase, name: Phrase) -> bool:
    """Whether the words match the name. Its head comes last: 钥匙 matches 生锈的铁钥匙, but 水 does not match 水手."""
    if len(words) > 1 and any(name[at : at + len(words)] == words for at in range(len(name))):
        return True
    letters = iter(name)
    return words[-1:] == name[-1:] and all(word in letters for word in words if word != "的")


def plain_phrase(words: Phrase, is_known: IsKnown) -> Phrase:
    """Rewrite 三个苹果和它 as 3 苹果 and it. A known name, such as 三叉戟 or 和尚, is left alone."""
    if is_known(words):
        return words
    if found := _EXCEPT.fullmatch(joined(words)):
        most, spared = found["most"] or found["all"] or "全部", found["first"] or found["last"]
        return *_listed(most, is_known), "except", *_listed(spared, is_known)
    return _listed(joined(words), is_known)


def _listed(text: str, is_known: IsKnown) -> Phrase:
    parts = re.split(r" ?(?:,|(?<=[^和与跟,])(?:以及|还有|[和与跟及])(?=.)) ?", text)
    return tuple(word for part in parts for word in ("and", *_single(part, is_known)))[1:]


def _single(text: str, is_known: IsKnown) -> Phrase:
    words = words_of(text)
    if is_known(words):
        return words
    if text in _PRONOUNS:
        return (_PRONOUNS[text],)
    if every := _ALL.fullmatch(text):
        kind = (every["before"] or every["after"] or "").strip()
        if _PRONOUNS.get(kind) == "them":
            return ("them",)
        return ("all",) if kind in ("", "东西", "物品") else ("all", *words_of(kind))
    return next(((*lead, *noun) for lead, noun in _readings(text) if is_known(noun)), words)


def _readings(text: str) -> Iterator[tuple[Phrase, Phrase]]:
    """Each way to split the text into a quantifier and a noun."""
    text = re.sub("^(?:地上的|我的|这些|那些|一些|一点|[这那])", "", text)
    for measure in (MEASURE, ""):
        if found := re.fullmatch(f"(第|另)? ?({NUMBER}) ?{measure}(.+)", text):
            count = number_in(found[2])
            lead = {"第": f"{count}th", "另": "other", None: str(count)}[found[1]]
            yield (lead,), words_of(found[3])
    yield (), words_of(text)
    yield (), words_of(re.sub(f"^(?:{MEASURE}|[点些])", "", text))
    # Every door answers to these, in whatever language its name is.
    if text == "门":
        yield (), ("door",)
    if (door := re.fullmatch("(.+?)的?门", text)) and (direction := direction_in(door[1])):
        yield (), (direction, "door")
