"""Tells a sentence from a command when the parser could make a command of it, or of its start.

This is asked only when there is a narrator to take the sentence. The tests look at a line's form, never its subject.

A sentence is in the first person, is a pose in stars, asks about an action, mixes speech with deeds, or is a chain of
which any part is no command. So is one that merely opens with a channel's or an emote's word, such as "Gossip travels
fast here".
"""

from collections.abc import Sequence

from mud.engine.chinese.vocabulary import NOT_IN_NOUNS
from mud.engine.core.grammar import Command
from mud.engine.core.things import Character, Npc
from mud.engine.parser.interactions import INTERACT
from mud.engine.parser.matcher import Matcher, MissingNoun
from mud.engine.parser.nouns import WrongKind
from mud.engine.parser.parse import FILLER, ParseResult, could_be_command, is_speech, means_again, parse, trimmed
from mud.engine.words import ARTICLES, Token, is_han, joined, tokens_of, without_articles, words_of

LONGEST_CHAIN = 30
LONGEST_NOUN = 3
LONGEST_CHINESE_NOUN = 6
LONGEST_UNRESOLVED_COMMAND = 5
SHORTEST_SENTENCE = 4
PRONOUNS = frozenset({"it", "them", "him", "her", "它", "它们", "他们", "他", "她"})
_NOT_IN_NOUNS = (
    PRONOUNS | NOT_IN_NOUNS | {"i", "me", "you", "for", "to", "on", "in", "at", "up", "off", "about", "with"}
)
# After one of these, a verb is English and not a channel's name: "chat with the cook", "auction off my boots".
_PARTICLES = frozenset({"with", "to", "up", "off"})
_CLOSING_QUOTES = {'"': '"', "“": "”", "「": "」"}


def is_prose(matcher: Matcher, line: str, first: ParseResult) -> bool:
    """Whether the whole line belongs to the narrator, so that no part of it may run. `first` is its first command."""
    if _is_sentence(matcher, line, first):
        return True
    part = first
    for _count in range(LONGEST_CHAIN):
        if not (line := part.rest):
            break
        part = parse(matcher, line)
        if _is_sentence(matcher, line, part) or not _could_follow(matcher, part):
            return True
    return False


def could_be_noun(words: tuple[str, ...]) -> bool:
    """Whether these words, which name nothing in reach, have the form of a name."""
    longest = LONGEST_CHINESE_NOUN if is_han(joined(words)) else LONGEST_NOUN
    return len(words) <= longest and _NOT_IN_NOUNS.isdisjoint(words)


def _is_sentence(matcher: Matcher, line: str, parsed: ParseResult) -> bool:
    match, tokens = parsed.match, tokens_of(line)
    if line.startswith("*") or _has_words_after_quote(line):
        return True
    if len(tokens) < 2:
        return False
    words = trimmed(tokens)
    if len(words) > 1 and words[0].word == "i" and words[1].word not in FILLER:
        is_authored = isinstance(match, Command) and match.verb is INTERACT
        return not (is_authored and "i" in matcher.view.layout.authored_verbs)
    # The narrator reads past a typo, where the parser would have to ask.
    if parsed.correction and len(words) > 2 and not (isinstance(match, Command) and match.verb.nature != "act"):
        return True
    if isinstance(match, WrongKind):
        is_about_me = match.thing.id == matcher.view.actor.id and len(words) > 2  # "Tell me about this place."
        return is_about_me or len(without_articles(words_of(parsed.text))) > LONGEST_UNRESOLVED_COMMAND
    if not isinstance(match, Command) or match.verb is INTERACT:
        return False
    # "Give it to her" is about the story, and the last nouns that were typed may be long past.
    if not match.verb.takes_free_text and sum(word in PRONOUNS for word in words_of(parsed.text)) > 1:
        return True
    if match.verb.takes_free_text:
        return line[0].isalnum() and _is_no_message(matcher, line, words, match)
    if match.verb.nature == "aside":
        # Nobody calls a player "the Cook".
        names_a_player = any(isinstance(argument, Character) for argument in match.arguments.values())
        return names_a_player and any(token.word in ARTICLES for token in words)
    return match.verb.nature == "act" and parsed.text.rstrip().endswith(("?", "？"))


def _has_words_after_quote(line: str) -> bool:
    """Speech mixed with deeds: "Here," I say, and hand it over."""
    closing = _CLOSING_QUOTES.get(line[:1])
    return closing is not None and bool(words_of(line[1:].partition(closing)[2]))


def _is_no_message(matcher: Matcher, line: str, words: Sequence[Token], command: Command) -> bool:
    """Any words at all fit a verb that takes free text, so that fitting proves little."""
    listener = next((found for found in command.arguments.values() if isinstance(found, Npc | Character)), None)
    if isinstance(listener, Npc):
        # "Ask Dob about the crate and take the bar" goes on to a deed. "Dob, come and look" does not.
        sequels = (trimmed(words[at:]) for at, token in enumerate(words) if token.word in ("and", "then"))
        goes_on = any(could_be_command(matcher, line, sequel) for sequel in list(sequels)[:LONGEST_CHAIN])
        return command.verb.name != "say_to" and goes_on
    if listener or len(words) < 2 or not is_speech(command):
        return False
    opening, following = (line[token.start : token.end] for token in words[:2])
    in_sentence_case = opening.istitle() and not following[0].isupper() and len(words) >= SHORTEST_SENTENCE
    if command.verb.name == "say":  # Phones add the capital, and this is the verb that their owners type most.
        return in_sentence_case and line.endswith(".")
    return in_sentence_case or (len(words) > 2 and words[1].word in _PARTICLES)


def _could_follow(matcher: Matcher, part: ParseResult) -> bool:
    """Whether a later part of a line is a command. Its nouns may come into reach only once the earlier parts run."""
    if part.correction and not part.correction.likely:
        return _is_terse_command(matcher, part.correction.typed)
    if isinstance(part.match, MissingNoun):
        noun = without_articles(words_of(part.match.noun))
        return joined(noun) in PRONOUNS or could_be_noun(noun) or _is_authored(matcher, part.text)
    return part.match is not None or means_again(part.text) or _is_terse_command(matcher, part.text)


def _is_authored(matcher: Matcher, text: str) -> bool:
    return matcher.view.layout.has_phrasing(words_of(text))


def _is_terse_command(matcher: Matcher, text: str) -> bool:
    words = without_articles(words_of(text))
    if _is_authored(matcher, text) or joined(words) in matcher.view.layout.exit_names:
        return True
    longest = LONGEST_UNRESOLVED_COMMAND * (2 if is_han(text) else 1)
    return len(words) <= longest and could_be_command(matcher, text, trimmed(tokens_of(text)))
