"""Suggests commands to try after a line that was not understood."""

from collections import Counter
from dataclasses import replace

from mud.engine.core.view import View
from mud.engine.options import Option, options
from mud.engine.words import SMALL_WORDS, bare, is_han, joined, keywords, words_of
from mud.text import Text, _, one_of, term, verbatim

MOST_SUGGESTED = 4
# Never a guess that could cost the player something, unless their own words asked for it.
_PLACES = ("under", "behind", "into", "onto", "through")
_SAFE_TO_OFFER = ("flee", "ask", "read", "take", "open", "list", "go", "examine")


def suggestions(view: View, line: str) -> Text:
    """A "You could try" line, with the options that share the most words with the line first."""
    typed, said = keywords(line), _words_given(view, line)

    def shared_words(option: Option) -> int:
        names = (joined(name) for thing in option.things for name in thing.names.whole)
        return len(typed & {word for phrase in (option.means, *option.phrasings, *names) for word in keywords(phrase)})

    def is_worth_offering(option: Option) -> bool:
        if option.custom:  # To name its thing is not to ask for it, since it may do harm.
            named = {word for thing in option.things for word in thing.names.words}
            return bool(option.phrasings) and bool(typed & keywords(f"{option.command} {option.about}") - named)
        if option.verb == "interact":
            # Offered unprompted, these would solve the author's puzzles.
            return bool(option.phrasings) and shared_words(option) > 0
        return option.verb in _SAFE_TO_OFFER or option.verb in typed

    def rank(option: Option) -> tuple[int, int]:
        order = _SAFE_TO_OFFER.index(option.verb) if option.verb in _SAFE_TO_OFFER else -1
        return -shared_words(option), order

    best: dict[str, Option] = {}
    ready = (_without_answers(found, said) for found in options(view) if found.ready)
    for option in sorted(filter(is_worth_offering, ready), key=rank):
        best.setdefault(option.verb, option)
    commands = [*map(_to_type, list(best.values())[:MOST_SUGGESTED]), _("help")]
    return _("You could try {commands}.", commands=one_of(_('"{command}"', command=command) for command in commands))


def _words_given(view: View, line: str) -> set[str]:
    """The line's words, and the other words for each thing in reach that it singles out."""
    typed, things = set(words_of(line)), {thing.name: thing.names.words for thing in view.reach()}
    owners = Counter(word for words in things.values() for word in words)
    telling = {word for word in typed - SMALL_WORDS if owners[word] == 1}
    return typed.union(SMALL_WORDS, _PLACES, *(words for words in things.values() if words & telling))


def _without_answers(option: Option, said: set[str]) -> Option:
    """Keep only the authored phrasings in which the player has lacked nothing but the verb.

    Any other would answer a wrong guess, such as "type 1234" or "cut blue wire", with the right one.
    """
    if option.verb != "interact" and not option.custom:
        return option

    def tells_only_the_verb(phrasing: str) -> bool:
        words = words_of(phrasing.replace("{text}", " "))
        verb = words[: 2 if is_han(phrasing) and len(words) > 3 else 1]
        is_plain_verb = len(words) > len(verb) and "".join(verb).isalpha()
        return said.issuperset(words[len(verb) :] if is_plain_verb else words)

    safe = filter(tells_only_the_verb, option.phrasings)
    return replace(option, phrasings=tuple(phrasing.replace("{text}", "...") for phrasing in safe))


def _to_type(option: Option) -> Text:
    """The option as a command in the reader's language. Verbs not listed here are shown as authored."""
    thing = bare(option.things[0].name) if option.things else ""
    phrasing = option.phrasings[0] if option.phrasings else option.command
    commands = {
        "flee": _("flee"),
        "ask": _("ask {thing} about {topic}", thing=thing, topic=phrasing),
        "read": _("read {thing}", thing=thing),
        "take": _("take {thing}", thing=thing),
        "open": _("open {thing}", thing=thing),
        "list": _("list"),
        "go": _("go {way}", way=term(option.command.removeprefix("go "))),
        "examine": _("examine {thing}", thing=thing),
    }
    return commands.get(option.verb) or verbatim(phrasing)
