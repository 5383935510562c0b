"""Carrying out an author's `do`. A refusal from any effect undoes the whole list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from mud.content.rules import Announcement, AttitudeShift, Branch, Check, Effect, Move, Send
from mud.content.values import HERE, NOWHERE, PLAYER
from mud.engine.core.keys import FLAG, HIDDEN, STATE, WORLD, definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.rules.attitudes import shift_attitude
from mud.engine.rules.belongings import add_coins, create, destroy, move
from mud.engine.rules.character.dice import check, roll
from mud.engine.rules.character.health import heal
from mud.engine.rules.character.progression import add_experience, practise
from mud.engine.rules.character.quests import change_fact, set_quest
from mud.engine.rules.combat import hurt
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.doors import set_opening
from mud.engine.rules.engagement import disengage, start_npc_attack
from mud.engine.rules.marks import add_mark
from mud.engine.rules.travel import relocate, teleport
from mud.text import _, ngettext, verbatim


@dataclass(frozen=True, slots=True)
class EffectRunner:
    """The rule whose effects are running, and the instances that set it off."""

    turn: Turn
    rule: str
    involved: tuple[str, ...] = ()

    def apply(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            name, argument = effect.chosen
            _EFFECTS[name](self, argument)

    def instance(self, definition: str) -> Item | Npc:
        """The one in the event, else one at hand, else the authored one; never another player's."""
        turn = self.turn
        at_hand = (thing.id for place in (turn.actor.id, turn.room) for thing in turn.everything_in(place))
        found = next((name for name in (*self.involved, *at_hand) if definition_of(name) == definition), None)
        thing = turn.thing(found or turn.authored(definition))
        assert thing
        if turn.holder_of(thing.id) not in (None, turn.actor.id):
            raise Refusal(_("Someone else has {thing}.", thing=thing.the))
        return thing

    def npc(self, definition: str) -> Npc:
        npc = self.instance(definition)
        assert isinstance(npc, Npc)
        return npc

    def place(self, written: str) -> str:
        if written in (PLAYER, HERE):
            return self.turn.actor.id if written == PLAYER else self.turn.room
        return self.instance(written).id if written in self.turn.layout.things else written


def _tell(occasion: EffectRunner, text: str) -> None:
    occasion.turn.report("story", verbatim(text), words=text)


def _tell_room(occasion: EffectRunner, text: str) -> None:
    turn = occasion.turn
    turn.report("story", None, verbatim(text.replace("{player}", turn.actor.name)))


def _announce(occasion: EffectRunner, announcement: Announcement) -> None:
    turn = occasion.turn
    turn.tell_room(announcement.room, verbatim(announcement.text.replace("{player}", turn.actor.name)))


def _move(occasion: EffectRunner, order: Move) -> None:
    turn, item = occasion.turn, occasion.instance(order.item)
    had = turn.holder_of(item.id)
    move(turn, item, occasion.place(order.to))
    if (has := turn.holder_of(item.id)) != had:
        turn.report("gain" if has else "lose", None, thing=item)


def _create(occasion: EffectRunner, order: Move) -> None:
    if order.to != NOWHERE:
        item = create(occasion.turn, order.item, occasion.place(order.to))
        occasion.turn.report("gain" if order.to == PLAYER else "appear", None, thing=item)


def _send(occasion: EffectRunner, order: Send) -> None:
    turn, npc, room = occasion.turn, occasion.npc(order.npc), occasion.place(order.to)
    if room == NOWHERE:
        disengage(turn, npc)
        destroy(turn, npc)
    elif room != turn.place_of(npc.id):
        with turn.acting_as(npc):
            relocate(turn, room, leaving=None, arriving=None)


def _set_hidden(occasion: EffectRunner, definition: str, hidden: bool) -> None:
    turn, thing = occasion.turn, occasion.instance(definition)
    if hidden and isinstance(thing, Npc):
        disengage(turn, thing)
    turn.set(HIDDEN, thing.id, None if hidden == thing.definition.hidden else hidden)


def _coins(occasion: EffectRunner, amount: int) -> None:
    add_coins(occasion.turn, occasion.turn.actor.id, amount)
    gained = ngettext("You gain {count} coin.", "You gain {count} coins.", amount)
    paid = ngettext("You part with {count} coin.", "You part with {count} coins.", -amount)
    occasion.turn.report("coins", gained if amount >= 0 else paid, words=str(amount))


def _attack(occasion: EffectRunner, definition: str) -> None:
    turn, npc = occasion.turn, occasion.npc(definition)
    if npc.definition.hp and turn.place_of(npc.id) == turn.room and not turn.is_hidden(npc):
        start_npc_attack(turn, npc, turn.actor)


def _check(occasion: EffectRunner, test: Check) -> None:
    margin = check(occasion.turn, occasion.rule, test.stat, test.difficulty, skill=test.skill)
    occasion.apply(test.success if margin >= 0 else test.failure)


def _branch(occasion: EffectRunner, branch: Branch) -> None:
    occasion.apply(branch.then if all_hold(occasion.turn, branch.when) else branch.otherwise)


def _shift(occasion: EffectRunner, shift: AttitudeShift) -> None:
    shift_attitude(occasion.turn, occasion.npc(shift.npc), shift.by)


_EFFECTS: dict[str, Callable[[EffectRunner, Any], None]] = {
    "tell": _tell,
    "tell_room": _tell_room,
    "announce": _announce,
    "set": lambda on, name: on.turn.set(FLAG, on.turn.actor.id, True, name),
    "unset": lambda on, name: on.turn.clear(FLAG, on.turn.actor.id, name),
    "set_state": lambda on, name: on.turn.set(STATE, WORLD, True, name),
    "unset_state": lambda on, name: on.turn.clear(STATE, WORLD, name),
    "move": _move,
    "create": _create,
    "send": _send,
    "show": lambda on, definition: _set_hidden(on, definition, False),
    "hide": lambda on, definition: _set_hidden(on, definition, True),
    "door": lambda on, door: set_opening(on.turn, on.turn.door(door.id), door.state),
    "goto": lambda on, room: teleport(on.turn, room),
    "quest": lambda on, quest: set_quest(on.turn, quest.id, quest.stage),
    "coins": _coins,
    "fact": lambda on, change: change_fact(on.turn, change),
    "damage": lambda on, dice: hurt(on.turn, roll(on.turn.dice("harm"), dice)),
    "heal": lambda on, dice: heal(on.turn, roll(on.turn.dice("heal"), dice)),
    "xp": lambda on, amount: add_experience(on.turn, on.turn.actor.id, amount),
    "teach": lambda on, skill: practise(on.turn, skill, whole_rank=True),
    "attitude": _shift,
    "attack": _attack,
    "mark": lambda on, text: add_mark(on.turn, text),
    "start_timer": lambda on, timer: on.turn.start_timer(on.turn.actor.id, f"authored:{timer.name}", timer.after),
    "stop_timer": lambda on, name: on.turn.stop_timer(on.turn.actor.id, f"authored:{name}"),
    "check": _check,
    "if": _branch,
}
