"""The verbs that a world's files define."""

import re
from collections.abc import Iterator, Mapping, Sequence

from mud.content.definitions import Trigger, VerbDefinition
from mud.content.verb_syntax import BARE_NUMBER, NOUN_SLOTS, SLOT, SLOTS
from mud.engine.core.grammar import Arguments, Noun, Verb, Words
from mud.engine.core.keys import definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Detail, Item, Npc, Thing
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.parser.matcher import LONGEST_CHINESE_WORD
from mud.engine.rules.conditions import all_hold, text_is
from mud.engine.rules.scripting.effects import EffectRunner
from mud.engine.rules.scripting.origins import origin_called
from mud.engine.rules.scripting.triggers import fire, fire_first
from mud.engine.words import SMALL_WORDS, is_han, words_of
from mud.text import _, verbatim

MOST_OPTIONAL_ARTICLES = 3  # Each doubles the patterns of its phrasing.

_PAGE = _("In this world")
_CHINESE_WORD = re.compile(rf"[^\x00-\x7f]{{1,{LONGEST_CHINESE_WORD}}}|[0-9A-Za-z]+")
_NUMBER = re.compile(r"\d[\d\s.:-]*")
_KINDS = {"item": (Item,), "npc": (Npc,), "thing": Noun().kinds}


def verb_from(name: str, definition: VerbDefinition) -> Verb:
    def carry_out(turn: Turn, **arguments: object) -> None:
        arguments = _as_authored(arguments)
        # A slot that this phrasing lacks is empty in the verb's text.
        with turn.with_slots({**dict.fromkeys(_unfilled(definition, arguments), ""), **arguments}):
            _carry_out(turn, name, definition)

    def applies(view: View, arguments: Arguments) -> bool:
        singles = _each_of(_as_authored(arguments))
        return bool(definition.otherwise) or any(_holds(view, definition, each) for each in singles)

    carry_out.__doc__ = definition.means or name.replace("_", " ")
    first_noun = next((slot for slot in definition.slots if slot in NOUN_SLOTS), None)
    slots: dict[str, Noun | Words] = {
        slot: Noun(_KINDS[slot], many=slot == first_noun) if slot in _KINDS else Words() for slot in definition.slots
    }
    phrasings = tuple(map(_phrasing_of, definition.worded_commands))
    if BARE_NUMBER in definition.commands:
        phrasings, slots = (*phrasings, "{number}"), {**slots, "number": Words(_number_in)}
    return Verb(
        f"world:{name}",
        carry_out,
        phrasings,
        slots,
        page=_PAGE.template,
        is_custom=True,
        risky=not definition.slots,  # It may be a magic word, which its first letters must not stand for.
        secret=definition.secret,
        authored=name,
        applies=applies if definition.when else None,
    )


def _number_in(view: View, text: str) -> str | None:
    """The text if it is a number, and not that of an origin that the actor is being asked to pick."""
    return text if _NUMBER.fullmatch(text) and not origin_called(view, text) else None


def _as_authored(arguments: Arguments) -> dict[str, object]:
    """The arguments by the author's names, in which a bare number is {text}."""
    return {"text" if slot == "number" else slot: value for slot, value in arguments.items()}


def _unfilled(definition: VerbDefinition, arguments: Arguments) -> list[str]:
    has_noun = any(slot in arguments for slot in NOUN_SLOTS)
    return [slot for slot in definition.slots if slot == "text" or not has_noun]


def _each_of(arguments: Arguments) -> list[Arguments]:
    """The arguments once for each thing in a slot that takes several."""
    for slot, things in arguments.items():
        if isinstance(things, list):
            return [{**arguments, slot: thing} for thing in things]
    return [arguments]


def _holds(view: View, definition: VerbDefinition, arguments: Arguments) -> bool:
    with view.with_slots(arguments):
        return all_hold(view, definition.when)


def _carry_out(turn: Turn, name: str, definition: VerbDefinition) -> None:
    if not all_hold(turn, definition.when):
        reason = turn.filled_for_actor(definition.otherwise)
        raise Refusal(verbatim(reason) if reason else _("That cannot be done here and now."))
    things = [thing for thing in turn.slots.values() if isinstance(thing, Thing)]
    involved = tuple(thing.id for thing in things if not isinstance(thing, Detail))
    shown = any(effect.tell_room or effect.announce for effect in definition.do)
    seen = None if shown else _("{Actor} is busy with something here.")
    turn.report("interact", None, seen, thing=next(iter(things), None), other=next(iter(things[1:]), None), words=name)
    told = turn.lines_told
    if not fire_first(turn, _matching(turn, turn.layout.insteads.get(("verb", name), {})), involved):
        EffectRunner(turn, name, involved).apply(definition.do)
    if not turn.has_ended:
        fire(turn, _matching(turn, turn.layout.triggers.get(("verb", name), {})), involved)
    if turn.lines_told == told and not turn.written():
        turn.tell(_("Nothing comes of that."))


def _matching(view: View, triggers: Mapping[str, Trigger]) -> dict[str, Trigger]:
    """The triggers that fit the slots, with those that name more slots first."""

    def holds(slot: str, definition: str | None) -> bool:
        thing = view.slot(slot)
        is_defined = isinstance(thing, Thing) and not isinstance(thing, Detail)
        return definition is None or (is_defined and definition_of(getattr(thing, "id", "")) == definition)

    found = [
        (-sum(bool(getattr(use, slot)) for slot in SLOTS), position, name)
        for position, (name, trigger) in enumerate(triggers.items())
        if (use := trigger.event.verb)
        and all(holds(slot, getattr(use, slot)) for slot in NOUN_SLOTS)
        and (not use.text or text_is(view, use.text))
    ]
    return {name: triggers[name] for _rank, _position, name in sorted(found)}


def _phrasing_of(command: str) -> str:
    """A command in the grammar's notation. As in an interaction, articles may be typed or left out."""
    parts: list[str] = []
    for part in _parts_of(command):
        may_follow_article = parts and part[0] != "{" and part not in SMALL_WORDS and not is_han(command)
        if may_follow_article and parts.count("the|a|an|my?") < MOST_OPTIONAL_ARTICLES:
            parts.append("the|a|an|my?")
        parts.append(part)
    return " ".join(parts)


def _parts_of(command: str) -> Iterator[str]:
    """Its slots, words and `a|b` choices of words."""
    for position, piece in enumerate(SLOT.split(re.sub(r"\s*\|\s*", "|", command))):
        if position % 2:
            yield f"{{{piece}}}"
            continue
        for at, written in enumerate(piece.split()):
            if (position or at) and written.casefold() in ("the", "an"):
                continue
            yield from filter(None, _words_in(written))


def _words_in(written: str) -> Sequence[str]:
    if "|" in written:
        return ["|".join(filter(None, ("".join(words_of(choice)) for choice in written.split("|"))))]
    if is_han(written):
        return ["".join(words_of(run)) for run in _CHINESE_WORD.findall(written)]
    return words_of(written)
