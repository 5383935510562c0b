"""Something useful to say about words that neither the parser nor a narrator took up."""

from mud.engine.options import Option, options
from mud.engine.view import View
from mud.engine.words import SMALL_WORDS, words_of
from mud.text import Text, _, one_of

MOST_SUGGESTED = 4
# Never a guess that could cost the player something, unless their own words asked for it.
_SAFE_TO_OFFER = ("flee", "ask", "read", "take", "open", "list", "go", "examine")


def suggestions(view: View, line: str) -> Text:
    typed = set(words_of(line)) - SMALL_WORDS

    def shared_words(option: Option) -> int:
        phrases = (option.means, *option.phrasings)
        known = {word for phrase in phrases for word in words_of(phrase)}
        return len(typed & known.union(*(thing.names.words for thing in option.things)))

    def is_worth_offering(option: Option) -> bool:
        if option.verb == "interact":
            # Offered unprompted, these would solve the author's puzzles.
            return bool(option.phrasings) and shared_words(option) > 0
        return option.verb in _SAFE_TO_OFFER or option.verb in typed

    def rank(option: Option) -> tuple[int, int]:
        order = _SAFE_TO_OFFER.index(option.verb) if option.verb in _SAFE_TO_OFFER else -1
        return -shared_words(option), order

    best: dict[str, str] = {}
    for option in sorted((found for found in options(view) if found.ready and is_worth_offering(found)), key=rank):
        best.setdefault(option.verb, option.phrasings[0] if option.verb == "interact" else option.command)
    commands = [*list(best.values())[:MOST_SUGGESTED], "help"]
    return _("You could try {commands}.", commands=one_of(f'"{command}"' for command in commands))
