"""Runs the effects of an author's `do` list. A refusal from any of them rolls back the whole list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from mud.content.rules import Announcement, AttitudeShift, Branch, Check, DoorAt, Effect, Move, Send
from mud.content.values import HERE, NOWHERE, PLAYER
from mud.engine.core.keys import FLAG, HIDDEN, STATE, WORLD, definition_of, owner_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Door, Item, Npc, Thing
from mud.engine.core.turn import Turn
from mud.engine.rules.attitudes import shift_attitude
from mud.engine.rules.character.counters import change_counter
from mud.engine.rules.character.dice import check, roll
from mud.engine.rules.character.health import heal
from mud.engine.rules.character.progression import add_experience, practise
from mud.engine.rules.character.quests import change_fact, set_quest
from mud.engine.rules.combat import hurt
from mud.engine.rules.companions import dismiss, recruit
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.endings import end_story
from mud.engine.rules.engagement import disengage, start_npc_attack
from mud.engine.rules.items.belongings import add_coins, check_room_for, create, destroy, money, move
from mud.engine.rules.rooms.doors import set_opening
from mud.engine.rules.rooms.marks import add_mark
from mud.engine.rules.travel import relocate, teleport
from mud.text import _, verbatim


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
        if definition.startswith("{"):
            named: Item | Npc = self.in_slot(definition, Item | Npc)
            return named
        at_hand = (thing.id for place in (turn.actor.id, turn.room) for thing in turn.everything_in(place))
        found = next((name for name in (*self.involved, *at_hand) if definition_of(name) == definition), None)
        thing = turn.thing(found or turn.authored(definition))
        assert thing
        if turn.holder_of(thing.id) not in (None, turn.actor.id):
            raise Refusal(_("Someone else has {thing}.", thing=thing.the))
        return thing

    def in_slot(self, slot: str, kind: Any) -> Any:
        """The thing in a verb's slot. Raises `Refusal` unless it is of this kind."""
        thing = self.turn.slot(slot.strip("{}"))
        if not isinstance(thing, Thing):
            raise Refusal(_("That cannot be done here and now."))
        if not isinstance(thing, kind):
            raise Refusal(_("You cannot do that to {thing}.", thing=thing.the))
        return thing

    def npc(self, definition: str) -> Npc:
        npc = self.in_slot(definition, Npc) if definition.startswith("{") else self.instance(definition)
        assert isinstance(npc, Npc)
        return npc

    def place(self, written: str) -> str:
        if written in (PLAYER, HERE):
            return self.turn.actor.id if written == PLAYER else self.turn.room
        if written.startswith("{"):
            holder = self.instance(written)
            if isinstance(holder, Item) and not holder.definition.container:
                raise Refusal(_("{Thing} cannot hold things.", thing=holder.the))
            return holder.id
        return self.instance(written).id if written in self.turn.layout.things else written

    def for_others(self, text: str) -> str:
        """Text that other players will read. What a muted player typed is left out of it."""
        turn = self.turn
        is_muted = "text" in turn.slots and turn.actor.id in turn.context.muted
        with turn.with_slots({**turn.slots, "text": "..."} if is_muted else turn.slots):
            return turn.filled(text)


def _tell(runner: EffectRunner, text: str) -> None:
    text = runner.turn.filled_for_actor(text)
    runner.turn.report("story", verbatim(text), words=text)


def _tell_room(runner: EffectRunner, text: str) -> None:
    runner.turn.report("story", None, verbatim(runner.for_others(text)))


def _announce(runner: EffectRunner, announcement: Announcement) -> None:
    runner.turn.tell_room(announcement.room, verbatim(runner.for_others(announcement.text)))


def _move(runner: EffectRunner, order: Move) -> None:
    turn, item = runner.turn, runner.instance(order.item)
    had, place = turn.holder_of(item.id), runner.place(order.to)
    # `mud check` cannot know what a slot will hold, so what it would reject in an id is refused here.
    if order.item.startswith("{") and runner.in_slot(order.item, Item).definition.fixed:
        raise Refusal(_("{Thing} is fixed in place.", thing=item.the))
    if turn.thing(place) and owner_of(place) and not owner_of(item.id):
        raise Refusal(_("Nobody else could get at {thing} there.", thing=item.the))
    if order.item.startswith("{") and place == turn.actor.id:
        check_room_for(turn, place, runner.in_slot(order.item, Item))
    move(turn, item, place)
    if (has := turn.holder_of(item.id)) != had:
        turn.report("gain" if has else "lose", None, thing=item)


def _create(runner: EffectRunner, order: Move) -> None:
    if order.to != NOWHERE:
        kind = definition_of(runner.in_slot(order.item, Item).id) if order.item.startswith("{") else order.item
        item = create(runner.turn, kind, runner.place(order.to))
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


def _door(runner: EffectRunner, wanted: DoorAt) -> None:
    door = runner.in_slot(wanted.id, Door) if wanted.id.startswith("{") else runner.turn.door(wanted.id)
    set_opening(runner.turn, door, wanted.state)


def _coins(runner: EffectRunner, amount: int) -> None:
    add_coins(runner.turn, runner.turn.actor.id, amount)
    told = _("You gain {money}.") if amount >= 0 else _("You part with {money}.")
    runner.turn.report("coins", told.given({"money": money(runner.turn, abs(amount))}), words=str(amount))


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
    "door": _door,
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
    "recruit": lambda runner, definition: recruit(runner.turn, runner.npc(definition)),
    "dismiss": lambda runner, definition: dismiss(runner.turn, runner.npc(definition)),
    "mark": lambda runner, text: add_mark(runner.turn, runner.for_others(text)),
    "start_timer": lambda runner, timer: runner.turn.start_timer(
        runner.turn.actor.id, f"authored:{timer.name}", timer.after
    ),
    "stop_timer": lambda runner, name: runner.turn.stop_timer(runner.turn.actor.id, f"authored:{name}"),
    "counter": lambda runner, change: change_counter(runner.turn, change),
    "end": lambda runner, ending: end_story(runner.turn, ending),
    "check": _check,
    "if": _branch,
}
