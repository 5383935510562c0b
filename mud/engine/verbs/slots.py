"""Slots that several verbs share."""

from mud.engine.chinese import vocabulary as chinese
from mud.engine.core.grammar import Arguments, Noun, Words
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Character, Item, Npc, Thing
from mud.engine.core.view import View
from mud.engine.parser.nouns import number_in
from mud.engine.words import is_han, joined, words_of
from mud.text import _


def is_held(view: View, thing: Thing) -> bool:
    return view.place_of(thing.id) == view.actor.id


def everyone_online(view: View, _arguments: Arguments) -> list[Thing]:
    return [being for being in map(view.being, sorted(view.state.online)) if being]


def coins_in(view: View, text: str) -> int | None:
    words, currency = words_of(text), view.world.settings.currency
    for name in map(words_of, (currency.many, currency.one) if currency else ()):
        if name and words[-len(name) :] == name:
            count = joined(words[: -len(name)])
            text = text if "-" in text else f"{count}金币" if is_han(count) else f"{count} coins"
            break
    if is_han(text):
        return chinese.coins_in(text)
    *amount, unit = words_of(text) or ("",)
    if unit not in ("coin", "coins", "gold") or len(amount) != 1 or "-" in text:
        return None
    return 1 if amount == ["a"] else number_in(amount[0])


def require_light(view: View) -> None:
    if not view.is_lit(view.room):
        raise Refusal(_("It is too dark for that. You need a light."))


ANYTHING = Noun()
HELD = Noun((Item,), fits=is_held)
"""A slot for an item, preferring one in hand. It is no guarantee: test `item in carried(turn)`."""
HELD_THINGS = Noun((Item,), fits=is_held, many=True)
NPC = Noun((Npc,))
SOMEONE = Noun((Npc, Character), wrong_kind=_("{Thing} is not someone who would notice."))
PLAYER_HERE = Noun((Character,))
PLAYER_ANYWHERE = Noun((Character,), among=everyone_online)
COINS = Words(coins_in)
