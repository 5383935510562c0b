"""Builds the handoff for a line that did not parse, with the message to show if there is no narrator."""

from mud.engine.core.grammar import Command
from mud.engine.core.outcomes import Handoff
from mud.engine.core.view import View
from mud.engine.parser.matcher import Matcher, MissingNoun
from mud.engine.parser.nouns import answers_to
from mud.engine.parser.parse import parse
from mud.engine.parser.prose import PRONOUNS, could_be_noun
from mud.engine.words import joined, mentions, without_articles, words_of
from mud.text import Text, _


def handoff_for(matcher: Matcher, missing: MissingNoun | None, line: str) -> Handoff:
    """Build the handoff. It consults only things in reach, so it never reveals that a noun exists elsewhere."""
    view = matcher.view
    if missing is None:
        words = without_articles(words_of(line))
        if not any(answers_to(thing, words) for thing in view.reach()):
            is_left_out = not matcher.grammar.left_out_words.isdisjoint(words_of(line)[:1])
            return Handoff(line, fallback=(_("That is not something that can be done here."),) if is_left_out else ())
        examine = parse(matcher, instead := f"examine {line}").match
        return Handoff(line, instead=instead, command=examine if isinstance(examine, Command) else None)
    noun = without_articles(words_of(missing.noun))
    if (written := joined(noun)) in PRONOUNS:
        return Handoff(line, fallback=(_('It is not clear what "{word}" means here. Use its name.', word=written),))
    # "Ignore the prices" is not about a player, whose name would have no article.
    if not could_be_noun(noun) or (missing.verb.nature == "aside" and noun != words_of(missing.noun)):
        return Handoff(line)
    examined = missing.verb.name in ("examine", "read", "look_in")
    return Handoff(line, "scenery" if examined else "free", fallback=(_not_here(view, missing, written),))


def _not_here(view: View, missing: MissingNoun, noun: str) -> Text:
    if missing.verb.name == "buy":
        return _('Nobody here sells "{noun}". Type list to see what is for sale.', noun=noun)
    if missing.verb.nature == "aside":
        return _('You know of no "{noun}" to do that with. Type who to see who is playing.', noun=noun)
    if not view.is_lit(view.room):
        return _('It is too dark to find any "{noun}".', noun=noun)
    if mentions(view.here.description, noun):
        return _("The {noun} is only part of the scene, and needs nothing from you.", noun=noun)
    return _('You see no "{noun}" here.', noun=noun)
