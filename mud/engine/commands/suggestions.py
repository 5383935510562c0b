"""Suggests commands to try after a line that was not understood."""

from mud.engine.core.view import View
from mud.engine.options import Option, options
from mud.engine.words import bare, joined, keywords
from mud.text import Text, _, one_of, term, verbatim

MOST_SUGGESTED = 4
# Never a guess that could cost the player something, unless their own words asked for it.
_SAFE_TO_OFFER = ("flee", "ask", "read", "take", "open", "list", "go", "examine")


def suggestions(view: View, line: str) -> Text:
    """A "You could try" line, with the options that share the most words with the line first."""
    typed = keywords(line)

    def shared_words(option: Option) -> int:
        names = (joined(name) for thing in option.things for name in thing.names.whole)
        return len(typed & {word for phrase in (option.means, *option.phrasings, *names) for word in keywords(phrase)})

    def is_worth_offering(option: Option) -> bool:
        if option.verb == "interact":
            # Offered unprompted, these would solve the author's puzzles.
            return bool(option.phrasings) and shared_words(option) > 0
        return option.verb in _SAFE_TO_OFFER or option.verb in typed

    def rank(option: Option) -> tuple[int, int]:
        order = _SAFE_TO_OFFER.index(option.verb) if option.verb in _SAFE_TO_OFFER else -1
        return -shared_words(option), order

    best: dict[str, Option] = {}
    for option in sorted((found for found in options(view) if found.ready and is_worth_offering(found)), key=rank):
        best.setdefault(option.verb, option)
    commands = [*map(_to_type, list(best.values())[:MOST_SUGGESTED]), _("help")]
    return _("You could try {commands}.", commands=one_of(_('"{command}"', command=command) for command in commands))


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
