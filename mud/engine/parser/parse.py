"""Parses the first command of a line, allowing for shorthand, filler words, abbreviations and typos."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from mud.engine.chinese.vocabulary import AGAIN, JOINS, without_courtesies
from mud.engine.core.grammar import Command, Words
from mud.engine.parser.interactions import INTERACT, has_phrasings_here, phrased_as
from mud.engine.parser.matcher import ENDS_A_COMMAND, Match, Matcher, MissingNoun
from mud.engine.parser.nouns import Ambiguous
from mud.engine.parser.typos import Correction, corrections
from mud.engine.words import Token, is_han, joined, tokens_of, words_of

MOST_JOINS_TRIED = 12
SHORTEST_PREFIX = 2
_SHORTHAND = {
    "'": "say ",
    '"': "say ",
    "“": "say ",
    "‘": "say ",
    "「": "say ",
    "＇": "say ",
    ":": "emote ",
    "：": "emote ",
}
_AGAIN = re.compile(r"\W*(?:g|again)\W*", re.IGNORECASE)
_PUNCTUATION = frozenset(".,?")
FILLER = frozenset({"please", "now", "and", "then"}) | _PUNCTUATION


@dataclass(slots=True)
class ParseResult:
    """The match for a line's first command, and the rest of the line."""

    match: Match | None
    text: str  # The part of the line that was parsed.
    rest: str = ""  # What is left of the line.
    correction: Correction | None = None  # Set if the match is for this, and not for what was typed.


def parse(matcher: Matcher, line: str) -> ParseResult:
    """Parse the first command of a line. Nothing is run."""
    if (command := matcher.grammar.one_word_commands.get(line)) and line not in FILLER:
        authored = has_phrasings_here(matcher.view) and phrased_as(matcher, (line,))
        return ParseResult(authored or command, line)
    if line[:1] in _SHORTHAND:
        line = _SHORTHAND[line[0]] + (line if line[0] in '"“‘「' else line[1:])
    tokens = tokens_of(line)
    whole = match_command(matcher, line, tokens)
    if isinstance(whole, Command):
        return ParseResult(whole, line)
    words = trimmed(tokens)
    cut = next((at for at, token in enumerate(words) if token.word in ENDS_A_COMMAND), len(words))
    head, rest = words[:cut], ""
    match: Match | None = whole
    if cut < len(words):
        rest = _line_from(line, words[cut:])
        match = match_command(matcher, line[: words[cut].start], head)
    text = line[: words[cut].start] if rest else line
    if match and not isinstance(match, MissingNoun):
        return ParseResult(match, text, rest)
    guess = (
        _split_at_conjunction(matcher, line, head)
        or _expanded(matcher, text, head, rest)
        or _corrected(matcher, head, rest)
    )
    return guess or ParseResult(match, text, rest)


def match_command(matcher: Matcher, line: str, tokens: Sequence[Token]) -> Match | None:
    """Match one command as typed, or with an abbreviated verb or a leading "I"."""
    words = trimmed(tokens)
    if not words:
        return None
    match = _match_exactly(matcher, line, words)
    if isinstance(match, Command):
        return match
    if len(words) < len(tokens) and isinstance(spoken := matcher.best(line, tokens), Command):
        return spoken  # "say ..." and "say please" have only what was trimmed to say.
    if isinstance(match, MissingNoun | None) and len(words) > 1 and words[-1].word == "again":
        match = match_command(matcher, line, words[:-1]) or match
    if not isinstance(match, Command) and is_han(line) and len(plainer := without_courtesies(words)) < len(words):
        plain = _match_exactly(matcher, line, plainer)
        match = plain if plain and not (isinstance(plain, Command) and _is_first_person_speech(plain, words)) else match
    if match:
        return match
    first = words[0].word
    if first == "i" and len(words) > 1 and words[1].word != "i":
        # "I shout for help" tells a story; it is not the shout verb with the words "for help".
        told = match_command(matcher, line, words[1:])
        return told if isinstance(told, Command) and not is_speech(told) else None
    if (full := _full_verb(matcher, first)) and not _needs_its_full_name(matcher, full):
        completed = matcher.best(line, [words[0]._replace(word=full), *words[1:]])
        is_secret = isinstance(completed, Command) and completed.verb.secret
        return None if is_secret or isinstance(completed, MissingNoun) else completed
    return None


def means_again(line: str) -> bool:
    if line.isascii():
        return _AGAIN.fullmatch(line) is not None
    return joined(words_of(line)) in ("g", "again", *AGAIN)


def _full_verb(matcher: Matcher, word: str) -> str | None:
    """The one verb's word that this is an abbreviation of."""
    if word in matcher.grammar.by_first_word or word in matcher.grammar.left_out_words or len(word) < SHORTEST_PREFIX:
        return None
    completions = matcher.grammar.completions(word)
    return completions[0] if len(completions) == 1 else None


def _needs_its_full_name(matcher: Matcher, word: str) -> bool:
    """Whether the verb may not be abbreviated. Otherwise "New plan: wait" would go to the newbie channel."""
    return any(pattern.verb.risky or pattern.verb.takes_free_text for pattern in matcher.grammar.by_first_word[word])


def _match_exactly(matcher: Matcher, line: str, words: Sequence[Token]) -> Match | None:
    if has_phrasings_here(matcher.view):
        typed = tuple([token.word for token in words if token.word not in _PUNCTUATION])
        return phrased_as(matcher, typed) or matcher.best(line, words)
    return matcher.best(line, words)


def _is_first_person_speech(command: Command, words: Sequence[Token]) -> bool:
    return words[0].word == "我" and is_speech(command)


def is_speech(command: Command) -> bool:
    slots = (command.verb.slots.get(name) for name in command.arguments)
    return any(isinstance(slot, Words) and slot.to_line_end for slot in slots)


def trimmed(tokens: Sequence[Token]) -> Sequence[Token]:
    """The tokens without filler words and punctuation at either end."""
    if tokens and tokens[0].word not in FILLER and tokens[-1].word not in FILLER:
        return tokens
    start, end = 0, len(tokens)
    while start < end and tokens[start].word in FILLER:
        start += 1
    while start < end and tokens[end - 1].word in FILLER:
        end -= 1
    return tokens[start:end]


def _line_from(line: str, tokens: Sequence[Token]) -> str:
    """The rest of the line from the first token that is not filler, keeping a shorthand mark before it."""
    words = trimmed(tokens)
    start = words[0].start
    return line[start - 1 if line[start - 1] in _SHORTHAND else start :]


def _split_at_conjunction(matcher: Matcher, line: str, tokens: Sequence[Token]) -> ParseResult | None:
    """Split at a comma or "and", only if both sides are commands: "look, I only want to help" is one."""
    joins = [at for at, token in enumerate(tokens) if token.word in (",", "and", *JOINS)][:MOST_JOINS_TRIED]
    for at in joins:
        text = line[: tokens[at].start]
        ends = [later for later in joins if later > at + 1] + [len(tokens)]
        sequels = (without_courtesies(trimmed(tokens[at:end])) for end in ends)
        match = match_command(matcher, text, tokens[:at])
        if (
            match
            and not isinstance(match, MissingNoun)
            and any(could_be_command(matcher, line, part) for part in sequels)
        ):
            return ParseResult(match, text, _line_from(line, tokens[at:]))
    return None


def could_be_command(matcher: Matcher, line: str, tokens: Sequence[Token]) -> bool:
    authored = tokens and tokens[0].word in matcher.view.layout.authored_verbs
    return bool(authored) or matcher.looks_like_a_command(line, tokens)


def _expanded(matcher: Matcher, text: str, tokens: Sequence[Token], rest: str) -> ParseResult | None:
    """Offer the full form of a verb that may not be abbreviated, as a correction."""
    if not tokens or not (full := _full_verb(matcher, tokens[0].word)):
        return None
    meant = (full + text[tokens[0].end :]).strip()
    match = match_command(matcher, meant, tokens_of(meant))
    if not isinstance(match, Command | Ambiguous):
        return None
    if isinstance(match, Command) and _gives_away(matcher, match, Correction(text, meant, False)):
        return None
    likely = not (isinstance(match, Command) and match.verb.takes_free_text)
    return ParseResult(match, meant, rest, Correction(text, meant, likely))


def _corrected(matcher: Matcher, tokens: Sequence[Token], rest: str) -> ParseResult | None:
    for correction in corrections(matcher, tokens):
        match = match_command(matcher, correction.line, tokens_of(correction.line))
        if isinstance(match, Command) and not is_speech(match) and not _gives_away(matcher, match, correction):
            return ParseResult(match, correction.line, rest, correction)
    return None


def _gives_away(matcher: Matcher, command: Command, correction: Correction) -> bool:
    """Whether a correction would turn a wrong guess into the author's answer: a secret, a code or a magic word."""
    if command.verb is INTERACT:
        is_secret = matcher.view.world.interactions[str(command.arguments["name"])].secret
    elif command.verb.authored:
        is_secret = command.verb.secret
    else:
        return False
    typed, meant = words_of(correction.typed), words_of(correction.line)
    changed = [word for word in meant if word not in typed]
    answer = words_of(str(command.arguments.get("text", "")))
    return is_secret or len(meant) == 1 or any(word in answer or not word.isalpha() for word in changed)
