"""Extracts claims from an English sentence: what it says happened, or is so. It does not read the game's state."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import Literal

from mud.agent.quotations import find_quotations
from mud.narrator.truth import lexicon as words
from mud.narrator.truth.lexicon import Phrase, stems

ClaimKind = Literal[
    "keep", "gain", "find", "loss", "taken",  # Things changing hands.
    "use", "in hand", "own", "wear", "take off",  # Things that the player has.
    "arrive", "leave", "travel", "death",
    "open", "unlock", "shut", "locked",
    "speech",
]  # fmt: skip

_JOINT = re.compile(r"([,;:—–]|\s-\s|\b(?:and|then|but|as|while|before|after|until|when|so)\b)", re.IGNORECASE)
_PARTICIPLE = re.compile(r"\W*\w+ing\b")
_ADVERB = re.compile(r"\b(?!nearly\b)\w{3,}ly\b", re.IGNORECASE)
_ANEW = ("but", "then", ";", ":")
_BY_THE_PLAYER: tuple[tuple[ClaimKind, tuple[Phrase, ...]], ...] = (
    ("keep", words.KEEPING),
    ("wear", words.DRESSING),
    ("take off", words.UNDRESSING),
    ("death", words.KILLING),
    ("open", words.OPENING),
    ("loss", words.LOSING),
    ("find", words.FINDING),
    ("gain", words.GAINING),
    ("use", words.USING),
    ("shut", words.SHUTTING),
    ("locked", words.LOCKING),
)
_VERBS = (*words.MOVING, *words.DYING, *words.COMING_OPEN, *words.HANDING, *(v for _, vs in _BY_THE_PLAYER for v in vs))
_BY_ANOTHER = (*words.HANDING, *words.TAKING_AWAY, *words.VANISHING, *words.DYING, *words.COMING_OPEN)
_OPENS_ANOTHERS_DEED = frozenset({"yours", *(verb[0] for verb in _BY_ANOTHER)})
_OPENS_A_PREDICATE = words.AUXILIARIES | words.ARRANGING | {verb[0] for verb in _VERBS}
_NEARNESS = frozenset({"enough", "to", "by", "at"})  # "Close" has the stem of "closed".
_STATES: dict[str, ClaimKind] = {"open": "open", "unlock": "unlock", "lock": "locked", "close": "shut", "shut": "shut"}


@dataclass(frozen=True, slots=True)
class Claim:
    """One thing that a sentence states as fact."""

    kind: ClaimKind
    about: Phrase  # The stems of a noun phrase.
    may_be_past: bool = False  # "The locked door opens" is true if it was locked when the turn began.


def without_speech(sentence: str) -> str:
    """The sentence with a semicolon in place of each quotation. Characters may lie, so their words claim nothing."""
    for quotation in reversed(find_quotations(sentence)):
        sentence = f"{sentence[: quotation.start]} ; {sentence[quotation.end :]}"
    return sentence


def claims_in(sentence: str) -> Iterator[Claim]:
    """The claims of each clause that is not negated, supposed or asked."""
    told = without_speech(sentence.strip())
    if told.endswith("?"):
        return
    # "Pocketing the pebble, you turn away" tells of a deed, and "Pocket the pebble" does not.
    subject: Phrase = ("you",) if _PARTICIPLE.match(told) else ("someone",)
    is_doubted = False
    for part in _JOINT.split(told):
        if _JOINT.fullmatch(part) or not (clause := _stems_without_adverbs(part)):
            is_doubted = is_doubted and part.casefold() not in _ANEW
            continue
        stated = tuple(takewhile(lambda word: word not in words.SUPPOSING, clause))
        if own := _subject_of(stated):
            subject, is_doubted = own, False
        sure = tuple(takewhile(lambda word: word not in words.DOUBTING, stated))
        if not is_doubted and not (len(sure) < len(stated) and "no" in stated):
            yield from _of_the_player(_after_you(sure)) if subject == ("you",) else _of_another(subject, sure)
        if not is_doubted:
            yield from _of_belongings(sure)
            yield from _of_locks(subject, stated, len(sure))
        is_doubted = is_doubted or len(sure) < min(len(stated), 3)
        if len(stated) < len(clause):
            return


def _stems_without_adverbs(text: str) -> Phrase:
    return stems(_ADVERB.sub("", text))


def _subject_of(clause: Phrase) -> Phrase:
    """Nothing if it opens with a verb, and so goes on about the last clause's subject."""
    if clause[:1] == ("you",) or (clause[:1] == ("your",) and words.HANDS.intersection(clause[1:3])):
        return ("you",)
    if "you" in clause[1:] and (clause[0] in words.PREPOSITIONS or clause[0] in words.AUXILIARIES):
        return ("you",)
    return () if clause[:1] and clause[0] in _OPENS_A_PREDICATE else clause[:4]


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
    yield from _of_handling(deed)
    if _has(deed, ("from", "your")) and _after(deed, words.LOSING) is None:
        return
    for kind, verbs in _BY_THE_PLAYER:
        if (rest := _after(deed, verbs)) is not None:
            # "You point at the key" and "you close in on it" handle nothing.
            is_indirect = kind in ("use", "shut") and rest[:1] and rest[0] in words.PREPOSITIONS
            if rest[:1] != ("yourself",) and not is_indirect:
                yield Claim("unlock" if deed[0] == "unlock" else _with_particle(kind, deed), _noun(rest))
            return
    if "open" in deed[2:] and deed[deed.index("open") - 1] not in words.DETERMINERS:  # "You heave the trapdoor open."
        yield Claim("open", _noun(deed[1:]))


def _of_handling(deed: Phrase) -> Iterator[Claim]:
    """Claims that follow from how the player's verb ends, or from the tool that it names."""
    if deed[:2] == ("are", "wear"):
        yield Claim("wear", _noun(deed[2:]))
    if deed[:1] and deed[0] in words.ARRANGING:
        noun = tuple(takewhile(lambda word: word not in words.ARRANGED, _noun(deed[1:])))
        if words.ARRANGED.intersection(deed[1 : len(noun) + 2]) and not words.CARRIED_AT.intersection(deed[-1:]):
            yield Claim("wear", noun)
    if len(deed) > 3 and deed[1] in words.DETERMINERS and deed[-1] in ("shut", "close"):
        yield Claim("shut", deed[1:-1])
    if deed[:1] and deed[0] not in words.PERCEIVING:
        yield from (
            Claim("use", _noun(deed[at + 1 :])) for at, word in enumerate(deed) if at and word in ("with", "use")
        )


def _of_belongings(clause: Phrase) -> Iterator[Claim]:
    """Claims that the player has or wears something, whoever the clause is about."""
    for at, word in enumerate(clause):
        before, after = clause[:at], clause[at + 1 :]
        if word == "your" and after:
            yield Claim("own", tuple(takewhile(lambda word: word not in words.DETERMINERS, _noun(after)))[:4])
        if word == "in" and after == ("hand",):
            yield Claim("own", _last_noun(before))
        if word == "in" and before[-1:] and before[-1] in words.CLOTHED and (at == 1 or "you" in before):
            yield Claim("wear", _noun(after))
        if word == "keep" and after[:1] == ("you",):
            yield Claim("wear", _last_noun(before))
        if after[:1] != ("your",):
            continue
        if word in ("in", "at", "under") and words.CARRIED_AT.intersection(after[1:3]):
            yield Claim("in hand", _last_noun(before))
        if word in ("on", "around", "round", "over", "against") and words.WORN_AT.intersection(after[1:3]):
            yield Claim("wear", _last_noun(before))


def _of_locks(subject: Phrase, clause: Phrase, doubted_from: int) -> Iterator[Claim]:
    """Claims that a door or container is locked, unlocked, open or shut."""
    for at, word in enumerate(clause[: doubted_from + 1]):
        before, after = clause[:at], clause[at + 1 :]
        what = _noun(before) or subject
        if at == doubted_from:
            if "you" not in (*subject, *before) and "not" in clause[at : at + 2]:
                denied = clause[clause.index("not") + 1 :]
                if denied == ("lock",) and before[-1:] and before[-1] in words.LINKING:
                    yield Claim("unlock", what)
                elif denied[:1] and denied[0] in words.YIELDING and len(denied) == 1:
                    yield Claim("shut", what)
        elif word in words.LOCK_PARTS and after[:1] and after[0] in words.RELEASING and "shut" not in after:
            yield Claim("unlock", ("lock",), may_be_past=True)
        elif word in _STATES and before and before[-1] in words.DETERMINERS:
            if word != "lock" or (after[:1] and after[0] not in words.PREPOSITIONS and after[0] != "of"):
                yield Claim(_STATES[word], _noun(after)[:2], may_be_past=True)
        elif word == "lock" and before and before[-1] in words.LINKING and "you" not in before:
            yield Claim("locked", what)
        elif word in ("shut", "close") and subject != ("you",) and _NEARNESS.isdisjoint(after[:1]):
            yield Claim("shut", what)


def _with_particle(kind: ClaimKind, deed: Phrase) -> ClaimKind:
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
        if clause[at] not in _OPENS_ANOTHERS_DEED:
            continue
        if at and (clause[at - 1] in words.DETERMINERS or clause[at - 1] == "to"):
            continue
        who, deed = (_noun(clause[:at]) if at else subject), clause[at:]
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
    for verb in verbs if clause else ():
        if clause[0] == verb[0] and clause[: len(verb)] == verb:
            return clause[len(verb) :]
    return None


def _noun(rest: Phrase) -> Phrase:
    start = dropwhile(words.PARTICLES.__contains__, rest)
    return tuple(takewhile(lambda word: word not in words.PREPOSITIONS and word not in words.PARTICLES, start))


def _last_noun(words_before: Phrase) -> Phrase:
    """The last noun phrase, with any verb that follows it: "the key is cold"."""
    starts = [at for at, word in enumerate(words_before) if word in words.DETERMINERS or word in words.PRONOUNS]
    noun = words_before[starts[-1] if starts else 0 :]
    return noun[:1] if noun[:1] and noun[0] in words.PRONOUNS else noun


def _has(clause: Phrase, phrase: Phrase) -> bool:
    return any(clause[at : at + len(phrase)] == phrase for at in range(len(clause)))
