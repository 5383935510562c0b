"""Detects words put in the player's mouth: quoted or reported speech that they did not type.

A quotation passes if the player typed three in four of its content words. Reported speech needs one of them, and a
promise or apology needs that verb or a word of assent.
"""

import re

from mud.agent.quotations import find_quotations
from mud.engine.core.view import View
from mud.narrator.truth import lexicon as words
from mud.narrator.truth.claims import Claim, without_speech
from mud.narrator.truth.lexicon import Phrase, stems

# Prose may tidy up what was typed, so one word in this many may be new.
WORDS_PER_NEW_WORD = 4
_LONGEST_ADDRESS = 4  # Words between a verb and its quotation: "you say to the old ferryman".
_REPORTED = words.REPORTING | words.COMMITTING
_SPEAKING = words.SAYING | _REPORTED
_AND = re.compile(r"\band\b")
_CLAUSE_END = re.compile(r"[,;:—–.!?]|\b(?:but|as|while|when|until|before|after)\b", re.IGNORECASE)
_ADVERB = re.compile(r"\b(?:\w{2,}ly|then|just|also)\b", re.IGNORECASE)
_SAYING_IN_CHINESE = re.compile(r"(?:^|[，。；])你(?![的听看])[^，。；他她]{0,12}[说问答喊道][：:，,。]?$")


def invented_speech(sentence: str, view: View, typed: str) -> Claim | None:
    """A claim for the first words that the sentence gives to the player, and that `typed` does not hold."""
    # Narration may name the player's character in place of "you".
    as_you = re.compile(rf"(?<!\w){re.escape(view.actor.name)}(?![\w'’])")
    spoken = _quoted_speech(sentence, as_you)
    reports = _reported_speech(as_you.sub("you", without_speech(sentence)))
    if not spoken and not reports:
        return None
    known = set(stems(typed))
    names = {stem for npc in view.npcs_in(view.room) for stem in stems(" ".join(npc.names.words))}
    for quotation in spoken:
        content = set(quotation) - words.FUNCTION_WORDS - names
        if len(content - known) > len(content) // WORDS_PER_NEW_WORD:
            return Claim("speech", quotation)
    for verb, *rest in reports:
        content = set(rest) - words.FUNCTION_WORDS - names
        if verb in words.COMMITTING:
            is_typed = not known.isdisjoint({verb, *words.ASSENTING})
        else:  # A short report, such as "you ask the price", may paraphrase the line with none of its words.
            is_typed = len(content) < 2 or not known.isdisjoint(content)
        if not is_typed:
            return Claim("speech", (verb, *rest))
    return None


def _quoted_speech(sentence: str, name: re.Pattern[str]) -> list[Phrase]:
    """The quotations that are attributed to the player."""
    if not (quotations := find_quotations(sentence)):
        return []
    starts = [0, *(quotation.end for quotation in quotations)]
    ends = [*(quotation.start for quotation in quotations), len(sentence)]
    gaps = [name.sub("you", sentence[start:end]).strip() for start, end in zip(starts, ends, strict=True)]
    return [
        stems(sentence[quotation.start : quotation.end])
        for quotation, before, after in zip(quotations, gaps, gaps[1:], strict=False)
        if _introduces_player(before) or _credits_player(after)
    ]


def _introduces_player(before: str) -> bool:
    """Whether the text before a quotation ends like "you turn to her and say,"."""
    if _SAYING_IN_CHINESE.search(before):
        return True
    clauses = _player_predicates(_CLAUSE_END.split(before.rstrip(",:"))[-1])
    return bool(clauses) and clauses[-1][0] in words.SAYING and len(clauses[-1]) <= 1 + _LONGEST_ADDRESS


def _credits_player(after: str) -> bool:
    """Whether the text after a quotation begins like "you say", and does not lead into another."""
    if after.endswith((":", "：")):
        return False
    opening = stems(_ADVERB.sub("", after))
    return bool(_SAYING_IN_CHINESE.match(after)) or (
        opening[:1] == ("you",) and not words.SAYING.isdisjoint(opening[1:2])
    )


def _reported_speech(narration: str) -> list[Phrase]:
    """Predicates such as "tell her that the ship sank", from the part of the sentence that is stated as fact."""
    if narration.isascii() and "you" not in narration.lower():
        return []
    reports: list[Phrase] = []
    for clause in () if narration.rstrip().endswith("?") else _CLAUSE_END.split(narration):
        if words.SUPPOSING.intersection(stems(clause)[:1]):
            break
        reports += (
            predicate
            for predicate in _player_predicates(clause)
            if predicate[0] in _REPORTED and not {"yourself", "nothing", "no"} & {*predicate[1:2]}
        )
    return reports


def _player_predicates(clause: str) -> list[Phrase]:
    """What "you" do in a clause, split at each "and". Anybody else's action is `("",)`."""
    predicates: list[Phrase] = []
    is_player = False
    for part in _AND.split(_ADVERB.sub("", clause)):
        predicate = stems(part)
        if predicate[:1] == ("you",):
            is_player, predicate = not words.DOUBTING.intersection(predicate[1:2]), predicate[1:]
        elif predicate[:1] and predicate[0] not in _SPEAKING:
            is_player = False
        if predicate and predicate[0] in ("hear", "watch", "listen"):  # "You hear her sigh and say".
            is_player = False
        if predicate:
            predicates.append(predicate if is_player else ("",))
    return predicates
