"""Runs the effects of an author's `do` list. A refusal from any of them rolls back the whole list."""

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
    """Runs one rule's effects. `involved` has the instances in the event that fired it."""

    turn: Turn
    rule: str
    involved: tuple[str, ...] = ()

    def apply(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            name, argument = effect.chosen
            if name in _EFFECTS:
                _EFFECTS[name](self, argument)
            else:
                self.turn.context.plugins.effects[name](self.turn, argument)

    def instance(self, definition: str) -> Item | Npc:
        """The instance in the event, else one at hand, else the authored one; never another player's."""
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


def _tell(runner: EffectRunner, text: str) -> None:
    runner.turn.report("story", verbatim(text), words=text)


def _tell_room(runner: EffectRunner, text: str) -> None:
    turn = runner.turn
    turn.report("story", None, verbatim(text.replace("{player}", turn.actor.name)))


def _announce(runner: EffectRunner, announcement: Announcement) -> None:
    turn = runner.turn
    turn.tell_room(announcement.room, verbatim(announcement.text.replace("{player}", turn.actor.name)))


def _move(runner: EffectRunner, order: Move) -> None:
    turn, item = runner.turn, runner.instance(order.item)
    had = turn.holder_of(item.id)
    move(turn, item, runner.place(order.to))
    if (has := turn.holder_of(item.id)) != had:
        turn.report("gain" if has else "lose", None, thing=item)


def _create(runner: EffectRunner, order: Move) -> None:
    if order.to != NOWHERE:
        item = create(runner.turn, order.item, runner.place(order.to))
        runner.turn.report("gain" if order.to == PLAYER else "appear", None, thing=item)


def _send(runner: EffectRunner, order: Send) -> None:
    turn, npc, room = runner.turn, runner.npc(order.npc), runner.place(order.to)
    if room == NOWHERE:
        disengage(turn, npc)
        destroy(turn, npc)
    elif room != turn.place_of(npc.id):
        with turn.acting_as(npc):
            relocate(turn, room, leaving=None, arriving=None)


def _set_hidden(runner: EffectRunner, definition: str, hidden: bool) -> None:
    turn, thing = runner.turn, runner.instance(definition)
    if hidden and isinstance(thing, Npc):
        disengage(turn, thing)
    turn.set(HIDDEN, thing.id, None if hidden == thing.definition.hidden else hidden)


def _coins(runner: EffectRunner, amount: int) -> None:
    add_coins(runner.turn, runner.turn.actor.id, amount)
    gained = ngettext("You gain {count} coin.", "You gain {count} coins.", amount)
    paid = ngettext("You part with {count} coin.", "You part with {count} coins.", -amount)
    runner.turn.report("coins", gained if amount >= 0 else paid, words=str(amount))


def _attack(runner: EffectRunner, definition: str) -> None:
    turn, npc = runner.turn, runner.npc(definition)
    if npc.definition.hp and turn.place_of(npc.id) == turn.room and not turn.is_hidden(npc):
        start_npc_attack(turn, npc, turn.actor)


def _check(runner: EffectRunner, test: Check) -> None:
    margin = check(runner.turn, runner.rule, test.stat, test.difficulty, skill=test.skill)
    runner.apply(test.success if margin >= 0 else test.failure)


def _branch(runner: EffectRunner, branch: Branch) -> None:
    runner.apply(branch.then if all_hold(runner.turn, branch.when) else branch.otherwise)


def _shift(runner: EffectRunner, shift: AttitudeShift) -> None:
    shift_attitude(runner.turn, runner.npc(shift.npc), shift.by)


_EFFECTS: dict[str, Callable[[EffectRunner, Any], None]] = {
    "tell": _tell,
    "tell_room": _tell_room,
    "announce": _announce,
    "set": lambda runner, name: runner.turn.set(FLAG, runner.turn.actor.id, True, name),
    "unset": lambda runner, name: runner.turn.clear(FLAG, runner.turn.actor.id, name),
    "set_state": lambda runner, name: runner.turn.set(STATE, WORLD, True, name),
    "unset_state": lambda runner, name: runner.turn.clear(STATE, WORLD, name),
    "move": _move,
    "create": _create,
    "send": _send,
    "show": lambda runner, definition: _set_hidden(runner, definition, False),
    "hide": lambda runner, definition: _set_hidden(runner, definition, True),
    "door": lambda runner, door: set_opening(runner.turn, runner.turn.door(door.id), door.state),
    "goto": lambda runner, room: teleport(runner.turn, room),
    "quest": lambda runner, quest: set_quest(runner.turn, quest.id, quest.stage),
    "coins": _coins,
    "fact": lambda runner, change: change_fact(runner.turn, change),
    "damage": lambda runner, dice: hurt(runner.turn, roll(runner.turn.dice("harm"), dice)),
    "heal": lambda runner, dice: heal(runner.turn, roll(runner.turn.dice("heal"), dice)),
    "xp": lambda runner, amount: add_experience(runner.turn, runner.turn.actor.id, amount),
    "teach": lambda runner, skill: practise(runner.turn, skill, whole_rank=True),
    "attitude": _shift,
    "attack": _attack,
    "mark": lambda runner, text: add_mark(runner.turn, text),
    "start_timer": lambda runner, timer: runner.turn.start_timer(
        runner.turn.actor.id, f"authored:{timer.name}", timer.after
    ),
    "stop_timer": lambda runner, name: runner.turn.stop_timer(runner.turn.actor.id, f"authored:{name}"),
    "check": _check,
    "if": _branch,
}
