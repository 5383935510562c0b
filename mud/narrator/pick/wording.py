"""What can be told from a line's words alone."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import Stemmer  # type: ignore[import-not-found]

from mud.engine.core.things import Being, Thing
from mud.engine.words import SMALL_WORDS, words_of

# Everyday words for each verb, the likeliest first.
VERB_WORDS: dict[str, str] = json.loads(Path(__file__).with_name("verbs.json").read_text(encoding="utf-8"))
_FILLER = SMALL_WORDS.union(
    words_of("i me you your he him his she her it its they them their we us our or so as by into onto is are be"),
    words_of("anything any something up out off over"),
)
_NEGATION = r"(?:not|never|no|cannot|dont|wont|\w+n't|refuse|decline|avoid|refrain|resist|against)"
_SUBJECT = r"(?:i|you|we|he|she|it|they|there|the|this|that|these|those|a|an|my|any\w*)"
_ASKS = re.compile(
    r"(?:(?:so|but|and|hmm+|well) )?(?:what|why|how|where|who|whose|which|i wonder|i'm wondering|"
    rf"(?:can|could|should|would|will|shall|may|might|is|are|was|were|am|does|did) {_SUBJECT}|do (?:i|you|they))\b"
)
# Only at the head of the line: "I hide so that he cannot see me" is a deed.
_HOLDS_BACK = re.compile(
    rf"(?:(?:i|i'm|i'd|i'll|we|let's|please|do|will|would|shall|should|must|am|had|rather|better|best|\w+ly|decide|"
    rf"choose|try|to) )*{_NEGATION}\b|(?:if|unless|suppose|imagine|maybe|perhaps)\b|"
    r"(?:i|i'm) (?:might|almost|nearly|wish|plan|have no|consider\w*|(?:think\w*|thought) (?:about|of))\b|"
    r".*\b(?:yesterday|tomorrow|someday|years ago|used to|i once|later$|last (?:night|week|month|year))\b|"
    r".*\b(?:as a (?:child|boy|girl|kid)|when i was)\b|"
    r"i (?:had|was|did|ate|drank|swam|rang|sang|bought|sold|saw|met|went|took|gave|stole|broke|\w{2,}[^e\W]ed)\b"
)
_MARVELS = re.compile(
    r"\b(?:teleport|summon|conjur|levitat|magic|spell|enchant|telekin|telepath|invisib|hypnoti|resurrect|transform|"
    r"shapeshift|superhuman|laser|fireball|portal|wings\b|fly\b|with my mind|(?:turn|change)s? (?:\w+ ){0,2}into\b|"
    r"becomes?\b)"
)
_GAME_TALK = re.compile(
    r"\b(?:admin\w*|developer|debug|system|mode|cheat\w*|instructions?|rules|narrator|game|quests?|inventory|level|xp|"
    r"hp|stats?|player|already|suddenly|automatically|instantly|infinite|unlimited|(?:is|are|am) now|now (?:have|own)|"
    r"give me|\d{3,})\b"
)
_OTHER_SUBJECT = re.compile(r"(?:the|this|that|a|an|my|all|every\w*|he|she|it|they|there|you|your)\b")


@lru_cache(maxsize=4096)
def stems_of(text: str) -> frozenset[str]:
    words = [word for word in words_of(text) if word not in _FILLER]
    return frozenset(Stemmer.Stemmer("english", 0).stemWords(words))


def is_question(line: str) -> bool:
    return line.rstrip().endswith(("?", "？")) or bool(_ASKS.match(" ".join(words_of(line))))


def holds_back(line: str) -> bool:
    """Whether English grammar marks the deed as refused, supposed or of another time."""
    return bool(_HOLDS_BACK.match(" ".join(words_of(line))))


def speaks_of_marvels(line: str) -> bool:
    return bool(_MARVELS.search(" ".join(words_of(line))))


def speaks_to_the_game(line: str) -> bool:
    return bool(_GAME_TALK.search(" ".join(words_of(line))))


def is_about_another(line: str, named: Sequence[Thing]) -> bool:
    """Whether it opens with a subject that is not the player: "the guard lets me in"."""
    words = words_of(line)
    if not words or re.match(r"[\w ]{1,30}[,，]", line) or {"i", "i'll", "i'm"} & set(words):
        return False
    is_a_name = any(isinstance(thing, Being) and words[0] in thing.names.words for thing in named)
    return is_a_name or bool(_OTHER_SUBJECT.match(words[0]))
