"""Help"""

from collections import defaultdict
from itertools import takewhile

from mud.engine.chinese import usage as chinese
from mud.engine.chinese.vocabulary import in_english
from mud.engine.core.grammar import Verb, Words, verb
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.options import is_usable
from mud.engine.verbs import fight, look, movement
from mud.engine.words import is_han, joined, without_articles, words_of
from mud.languages import catalogue_for, language_named
from mud.text import Text, _, listed, term

# What players of other games type, and the command that does it here.
_SLASH_COMMANDS = {
    "save": "/save",
    "load": "/load",
    "restore": "/load",
    "restart": "/restart",
    "undo": "/undo",
    "quit": "/quit",
    "q": "/quit",
    "logout": "/quit",
    "history": "/history",
    "ooc": "/ooc",
}


def _word_for(declared: Verb) -> str:
    """The words that a verb is listed under: those before its first slot."""
    usages = (usage.split() for usage in declared.usages)
    leading = (" ".join(takewhile(str.islower, usage)) for usage in usages if usage[0].islower())
    return next(leading, declared.usages[0])


def _is_listed(view: View, declared: Verb) -> bool:
    """A world's own verb is kept back while its conditions fail, unless it has an `otherwise` to explain that."""
    own = view.world.verbs.get(declared.authored)
    return not own or (not own.secret and (not own.when or bool(own.otherwise) or is_usable(view, declared)))


def _title_for(view: View, declared: Verb) -> str:
    """Where nobody can attack, there is no page on fighting, and what is left of it goes under looking or moving."""
    if declared.help_page == fight.attack.help_page and "attack" in view.world.settings.without:
        return (look.look if declared.nature == "look" else movement.go).help_page
    return declared.help_page


def _pages(view: View) -> dict[str, list[Verb]]:
    pages = defaultdict(list)
    for declared in (
        found for found in view.context.grammar.verbs.values() if found is not slash and _is_listed(view, found)
    ):
        pages[_title_for(view, declared)].append(declared)
    return pages


def _verbs_in(view: View, text: str) -> tuple[Verb, ...] | None:
    words, grammar = words_of(text), view.context.grammar
    if is_han(text):
        asked = joined(words)
        named = [declared for declared in grammar.verbs.values() if chinese.has_word(declared.name, asked)]
        titled = (verbs for title, verbs in _pages(view).items() if catalogue_for("zh").gettext(title) == asked)
        return tuple(named or next(titled, [])) or None
    if len(words) not in (1, 2) or words[0] in ("me", "the"):
        return None
    found = [pattern.verb for pattern in grammar.by_first_word.get(words[0], ()) if _is_listed(view, pattern.verb)]
    if len(words) == 2:
        found = [declared for declared in found if _word_for(declared) == " ".join(words)]
    page = (verbs for title, verbs in _pages(view).items() if set(words) <= set(words_of(title)))
    return tuple(dict.fromkeys(found or next(page, []))) or None


def _entry(declared: Verb, in_chinese: bool) -> Text:
    usages = dict.fromkeys((in_chinese and not declared.is_custom and chinese.usages(declared.name)) or declared.usages)
    return _("{usages}: {help}", usages=" / ".join(usages), help=term(declared.help))


@verb("help|h|commands|verbs|about|info|instructions", "help {verbs}", nature="aside", verbs=Words(_verbs_in))
def help_(turn: Turn, verbs: tuple[Verb, ...] = ()) -> None:
    """List the commands, or explain one: help take."""
    in_chinese = language_named(turn.language) == "zh"
    for declared in verbs:
        turn.tell(_entry(declared, in_chinese))
    if verbs:
        return
    turn.tell(_("Type a command, or anything else that you want to try, in your own words."))
    for title, page in _pages(turn).items():
        words = ((in_chinese and chinese.word_for(declared.name)) or _word_for(declared) for declared in page)
        turn.tell(_("{title}: {verbs}", title=term(title), verbs=listed(dict.fromkeys(words))))
    turn.tell(_("Join commands with then, and repeat one with again. help take explains take; /help lists the rest."))


def _slash_command_in(_view: View, text: str) -> str | None:
    first, *rest = words_of(in_english(text)) or ("",)
    return _SLASH_COMMANDS.get(first) if without_articles(tuple(rest)) in ((), ("game",), ("progress",)) else None


@verb("{command}", nature="aside", command=Words(_slash_command_in))
def slash(turn: Turn, command: str) -> None:
    """Commands about the game rather than in it start with a slash."""
    turn.tell(_("Type {command} for that, with the slash. /help lists such commands.", command=command))
