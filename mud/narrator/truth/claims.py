"""Reads what a sentence says has happened. It knows nothing of the game's state."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import Literal

from mud.narrator.truth import lexicon as words
from mud.narrator.truth.lexicon import Phrase, stems

Kind = Literal["keep", "gain", "find", "loss", "taken", "arrive", "leave", "travel", "death", "open", "unlock"]

# Characters may lie. A speech can run on into the next sentence, so its closing mark may be missing.
_SPEECH = re.compile(r"""["“][^"“”]*(?:["”]|$)""")
_JOINT = re.compile(r"([,;:—–]|\s-\s|\b(?:and|then|but|as|while|before|after|until|when|so)\b)", re.IGNORECASE)
_PARTICIPLE = re.compile(r"\W*\w+ing\b")
_ANEW = ("but", "then", ";", ":")
_BY_THE_PLAYER: tuple[tuple[Kind, tuple[Phrase, ...]], ...] = (
    ("keep", words.KEEPING),
    ("death", words.KILLING),
    ("open", words.OPENING),
    ("loss", words.LOSING),
    ("find", words.FINDING),
    ("gain", words.GAINING),
)


@dataclass(frozen=True, slots=True)
class Claim:
    kind: Kind
    about: Phrase  # The stems of a noun phrase.


def claims_in(sentence: str) -> Iterator[Claim]:
    told = _SPEECH.sub(" ; ", sentence.strip())
    if told.endswith("?"):
        return
    # "Pocketing the pebble, you turn away" tells of a deed, and "Pocket the pebble" does not.
    subject: Phrase = ("you",) if _PARTICIPLE.match(told) else ("someone",)
    is_doubted = False
    for part in _JOINT.split(told):
        clause = _stems_without_adverbs(part)
        if _JOINT.fullmatch(part) or not clause:
            is_doubted = is_doubted and part.casefold() not in _ANEW
            continue
        stated = tuple(takewhile(lambda word: word not in words.SUPPOSING, clause))
        if own := _subject_of(stated):
            subject, is_doubted = own, False
        sure = tuple(takewhile(lambda word: word not in words.DOUBTING, stated))
        if not is_doubted and not (len(sure) < len(stated) and "no" in stated):
            yield from _of_the_player(_after_you(sure)) if subject == ("you",) else _of_another(subject, sure)
        is_doubted = is_doubted or len(sure) < min(len(stated), 3)
        if len(stated) < len(clause):
            return


def _stems_without_adverbs(text: str) -> Phrase:
    return stems(re.sub(r"\b(?!nearly\b)\w{3,}ly\b", "", text, flags=re.IGNORECASE))


def _subject_of(clause: Phrase) -> Phrase:
    """Nothing if it opens with a verb, and so goes on about the last clause's subject."""
    if clause[:1] == ("you",) or (clause[:1] == ("your",) and words.HANDS.intersection(clause[1:3])):
        return ("you",)
    if "you" in clause[1:] and (clause[0] in words.PREPOSITIONS or clause[0] in words.AUXILIARIES):
        return ("you",)
    verbs = (*words.MOVING, *words.DYING, *words.COMING_OPEN, *(verb for _, known in _BY_THE_PLAYER for verb in known))
    opens_with_a_verb = clause[:1] and clause[0] in words.AUXILIARIES | {verb[0] for verb in (*verbs, *words.HANDING)}
    return () if opens_with_a_verb else clause[:4]


def _after_you(clause: Phrase) -> Phrase:
    if "you" in clause:
        clause = clause[clause.index("you") + 1 :]
    elif clause[:1] == ("your",):
        clause = tuple(dropwhile(lambda word: word not in words.HANDS, clause))[1:]
    verb = tuple(dropwhile(words.AUXILIARIES.__contains__, clause))
    is_having = "have" in clause[: len(clause) - len(verb)] and verb[:1] and _is_noun_start(verb[0])
    return ("have", *verb) if is_having else verb


def _is_noun_start(word: str) -> bool:
    return word in words.DETERMINERS or word.isdecimal()


def _of_the_player(deed: Phrase) -> Iterator[Claim]:
    if _after(deed, words.DYING) is not None and "of" not in deed:
        yield Claim("death", ("you",))
    if (way := _after(deed, words.MOVING)) is not None:
        yield from _of_moving(deed[0], way)
    if deed[-1:] == ("richer",):
        yield Claim("gain", deed[:-1])
    if _has(deed, ("from", "your")) and _after(deed, words.LOSING) is None:
        return
    for kind, verbs in _BY_THE_PLAYER:
        if (rest := _after(deed, verbs)) is not None:
            if rest[:1] != ("yourself",):
                yield Claim("unlock" if deed[0] == "unlock" else _with_particle(kind, deed), _noun(rest))
            return
    if "open" in deed[2:]:  # "You heave the trapdoor open."
        yield Claim("open", _noun(deed[1:]))


def _with_particle(kind: Kind, deed: Phrase) -> Kind:
    if deed[-1] == "open":
        return "open"
    is_kept = _has(deed, ("into", "your", "pocket")) or (deed[0] == "pick" and deed[-1] == "up")
    return "keep" if is_kept else kind


def _of_moving(verb: str, way: Phrase) -> Iterator[Claim]:
    if verb in words.REACHING:
        yield Claim("arrive", _noun(way))
    if verb in words.LEAVING:
        yield Claim("leave", _noun(way))
    if way[:1] and way[0] in words.DIRECTIONS:
        yield Claim("travel", way[:1])
    for at, word in enumerate(way):
        if word in words.ARRIVING and not (at and way[at - 1] in ("close", "next", "door", "way", "path")):
            yield Claim("arrive", _noun(way[at + 1 :]))


def _of_another(subject: Phrase, clause: Phrase) -> Iterator[Claim]:
    for at in range(len(clause)):
        who, deed = (_noun(clause[:at]) if at else subject), clause[at:]
        if at and (clause[at - 1] in words.DETERMINERS or clause[at - 1] == "to"):
            continue
        if (given := _after(deed, words.HANDING)) is not None:
            if given[:1] == ("you",):
                yield Claim("gain", _noun(tuple(dropwhile("with".__eq__, given[1:]))))
            elif _has(given, ("to", "you")) or _has(given, ("into", "your")) or _has(given, ("in", "your")):
                yield Claim("gain", _noun(given) or who)
            elif deed[0] in ("slide", "push") and "across" in given:
                yield Claim("gain", _noun(given))
        if (taken := _after(deed, words.TAKING_AWAY)) is not None:
            yield Claim("taken", _noun(taken))
        if _after(deed, words.VANISHING) is not None:
            yield Claim("taken", who)
        if _after(deed, words.DYING) is not None:
            yield Claim("death", who)
        if _after(deed, words.COMING_OPEN) is not None:
            yield Claim("unlock" if "unlock" in deed else "open", who)
        if deed[0] == "yours":
            yield Claim("gain", tuple(takewhile(lambda word: word not in ("is", "are"), who)))


def _after(clause: Phrase, verbs: tuple[Phrase, ...]) -> Phrase | None:
    return next((clause[len(verb) :] for verb in verbs if clause[: len(verb)] == verb), None)


def _noun(rest: Phrase) -> Phrase:
    start = dropwhile(words.PARTICLES.__contains__, rest)
    return tuple(takewhile(lambda word: word not in words.PREPOSITIONS and word not in words.PARTICLES, start))


def _has(clause: Phrase, phrase: Phrase) -> bool:
    return any(clause[at : at + len(phrase)] == phrase for at in range(len(clause)))
