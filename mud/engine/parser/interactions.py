"""Matches lines to authors' interactions, which take priority over built-in verbs."""

from collections.abc import Iterable, Sequence

from mud.engine.core.grammar import Command, Noun, Verb
from mud.engine.core.keys import definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Thing
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.core.world_index import ANYWHERE, plain_phrasing
from mud.engine.parser.matcher import Matcher
from mud.engine.parser.nouns import Phrase, answers_to
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.scripting.effects import EffectRunner
from mud.engine.words import is_han, joined, tokens_of
from mud.text import _, verbatim

LONGEST_NAME = 5
LONGEST_CHINESE_NAME = 12


def _interact(turn: Turn, name: str, involved: tuple[str, ...] = ()) -> None:
    interaction = turn.world.interactions[name]
    if interaction.room not in (None, turn.room) or not all_hold(turn, interaction.when):
        known = interaction.otherwise and interaction.room in (None, turn.room)
        raise Refusal(verbatim(turn.filled(interaction.otherwise)) if known else _("That cannot be done here and now."))
    # Its `means` is written for the narrator and may give a secret away, so onlookers learn little.
    shown = any(effect.tell_room or effect.announce for effect in interaction.do)
    turn.report("interact", None, None if shown else _("{Actor} is busy with something here."), words=name)
    EffectRunner(turn, name, involved).apply(interaction.do)


INTERACT = Verb("interact", _interact)


def _to_run(view: View, names: Iterable[str], involved: tuple[str, ...] = ()) -> Command | None:
    """The first interaction whose conditions hold, else the first that has an `otherwise` message."""
    interactions = {name: view.world.interactions[name] for name in names}
    ready = (name for name, interaction in interactions.items() if all_hold(view, interaction.when))
    explained = (name for name, interaction in interactions.items() if interaction.otherwise)
    name = next(ready, None) or next(explained, None)
    return Command(INTERACT, {"name": name, "involved": involved}) if name else None


def has_phrasings_here(view: View) -> bool:
    return ANYWHERE in view.layout.phrasings or view.room in view.layout.phrasings


def _phrasings(view: View, first_words: Sequence[str]) -> Iterable[dict[Phrase, list[str]]]:
    rooms = [view.layout.phrasings[room] for room in (view.room, ANYWHERE) if room in view.layout.phrasings]
    return (by_word[word] for by_word in rooms for word in first_words if word in by_word)


def phrased_as(matcher: Matcher, typed: Phrase) -> Command | None:
    """The interaction that the typed words match, if any."""
    command = _in_that_order(matcher, typed)
    if command or not typed or typed[0] not in ("把", "将", "用"):
        return command
    # An authored 点亮灯笼 is also 把灯笼点亮, and 用火折子点亮灯笼 if it calls for that.
    cuts = range(2, min(len(typed), LONGEST_CHINESE_NAME + 2))
    orders = ((*typed[cut:], *(("with",) if typed[0] == "用" else ()), *typed[1:cut]) for cut in cuts)
    return next(filter(None, (_in_that_order(matcher, order) for order in orders)), None)


def _in_that_order(matcher: Matcher, typed: Phrase) -> Command | None:
    view, words = matcher.view, plain_phrasing(typed)
    tables = list(_phrasings(view, words[:1]))
    if not tables:
        return None
    exact = [name for table in tables for name in table.get(words, ())]
    if exact and all_hold(view, view.world.interactions[exact[0]].when):
        return _to_run(view, exact)
    reach = view.reach()
    it = matcher.pronouns.get("it", ())
    alike = (names for table in tables for authored, names in table.items() if _same(authored, words, reach, it))
    return _to_run(view, [*exact, *(name for names in alike for name in names)]) or _with_its_tool(matcher, words)


def _with_its_tool(matcher: Matcher, words: Phrase) -> Command | None:
    """Match "light beacon with lantern" to an authored "light beacon" whose conditions require the lantern."""
    if words.count("with") != 1:
        return None
    view, cut = matcher.view, words.index("with")
    tools = {definition_of(item.id) for item in view.showing_in(view.actor.id) if answers_to(item, words[cut + 1 :])}
    command = _in_that_order(matcher, words[:cut]) if tools else None
    conditions = view.world.interactions[str(command.arguments["name"])].when if command else ()
    return command if any(condition.holding in tools for condition in conditions) else None


def _same(authored: Phrase, typed: Phrase, reach: Sequence[Thing], it: tuple[str, ...]) -> bool:
    """Whether two phrasings differ only in which names they use for things in reach."""
    # Pairs of positions up to which the two agree. The first word is the verb, and is the same.
    agreed, frontier = {(1, 1)}, [(1, 1)]
    while frontier:
        in_authored, in_typed = frontier.pop()
        steps = set()
        if authored[in_authored : in_authored + 1] == typed[in_typed : in_typed + 1] != ():
            steps.add((in_authored + 1, in_typed + 1))
        for thing in reach:
            if authored_ends := _name_ends(thing, authored, in_authored):
                pronoun = (
                    [in_typed + 1] if typed[in_typed : in_typed + 1] in (("it",), ("它",)) and thing.id in it else []
                )
                typed_ends = _name_ends(thing, typed, in_typed) + pronoun
                steps.update((one, other) for one in authored_ends for other in typed_ends)
        frontier += steps - agreed
        agreed |= steps
    return (len(authored), len(typed)) in agreed


def _name_ends(thing: Thing, words: Phrase, start: int) -> list[int]:
    longest = LONGEST_CHINESE_NAME if is_han(thing.name) else LONGEST_NAME
    ends = range(start + 1, min(len(words), start + longest) + 1)
    return [end for end in ends if answers_to(thing, words[start:end])]


def instead_of(matcher: Matcher, command: Command) -> Command | None:
    """The interaction that overrides this command, whichever synonyms either of them uses."""
    view, verb = matcher.view, command.verb
    if verb is INTERACT or not view.viewer:
        return None
    first_words = matcher.grammar.first_words[verb]
    if view.layout.has_chinese_phrasings:
        first_words = first_words | matcher.grammar.chinese.first_words[verb]
    tables = list(_phrasings(view, sorted(first_words)))
    if not tables:
        return None
    wanted = _identity(command)
    involved = tuple(str(wanted[name]) for name in wanted if isinstance(verb.slots[name], Noun))
    narrowed = Matcher(view, matcher.grammar, chosen=frozenset(involved))
    names: list[str] = []
    for authored, interactions in (entry for table in tables for entry in table.items()):
        line = joined(authored)
        match = narrowed.best(line, tokens_of(line), only=verb)
        if isinstance(match, Command) and _identity(match) == wanted:
            names += interactions
    return _to_run(view, names, involved)


def _identity(command: Command) -> dict[str, object]:
    def identify(argument: object) -> object:
        single = argument[0] if isinstance(argument, list) and len(argument) == 1 else argument
        if isinstance(single, str):
            return plain_phrasing(tuple(token.word for token in tokens_of(single) if token.word.isalnum()))
        return single.id if isinstance(single, Thing) else single

    return {name: identify(argument) for name, argument in command.arguments.items()}
