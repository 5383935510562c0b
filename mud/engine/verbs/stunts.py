"""Improvising"""

# The default rules for ideas that no author wrote down. Their stakes are modest: none opens a lock, shows what an
# author hid or makes coins, and none leaves a quest unwinnable.

from mud.engine.actions import perform
from mud.engine.core.grammar import Noun, verb
from mud.engine.core.keys import BROKEN, SNEAKING, definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Being, Detail, Door, Item, Npc, Thing
from mud.engine.core.turn import Turn
from mud.engine.rules.attitudes import HOSTILE, offend
from mud.engine.rules.character.dice import DIFFICULTY, check
from mud.engine.rules.combat import hurt, wound
from mud.engine.rules.engagement import engage, is_fighting
from mud.engine.rules.items.belongings import move
from mud.engine.rules.items.daily_limits import give_trifle
from mud.engine.rules.rooms.exits import way_called
from mud.engine.rules.rooms.marks import add_mark
from mud.engine.verbs.fight import check_may_fight
from mud.engine.verbs.inventory import ensure_held
from mud.engine.verbs.look import examine, look_in
from mud.engine.verbs.movement import go, refuse_in_a_fight
from mud.engine.verbs.slots import ANYTHING, HELD, require_light
from mud.text import _

HARD = 14
SECONDS_HIDDEN = 120


@verb(
    "break|smash|bash|destroy|wreck|shatter down|open? {thing}",
    "break|smash|bash|destroy|wreck|shatter down|open? {thing} with|using {tool}",
    narrated="at_obstacles",
    thing=Noun((Item, Door, Detail)),
    tool=HELD,
    risky=True,
)
def break_(turn: Turn, thing: Item | Door | Detail, tool: Item | None = None) -> None:
    """Try to damage something. Damaged gear is useless and worthless, but locks hold."""
    if tool and not ensure_held(turn, tool):
        return
    if turn.state.get(BROKEN, thing.id):
        raise Refusal(_("{Thing} is as damaged as it will get.", thing=thing.the))
    edge = (4 if tool.definition.damage else 1) if tool else 0
    if check(turn, f"break {definition_of(thing.id)}", "might", HARD, skill="athletics", edge=edge) < 0:
        turn.report("rebuff", _("{Thing} holds, and jars your arm."), _("{Actor} strikes at {thing}."), thing=thing)
        hurt(turn, 1)
    else:
        sturdy = not isinstance(thing, Item) or thing.definition.fixed
        told = _("You batter {thing}. It holds, but shows the damage.") if sturdy else _("You damage {thing} badly.")
        turn.report("break", told, _("{Actor} damages {thing}."), thing=thing, heard=True)
        if isinstance(thing, Detail):
            add_mark(turn, str(_("{Thing} shows the marks of a beating.", thing=thing.the)))
        else:
            turn.set(BROKEN, thing.id, True)
    for npc in turn.npcs_in(turn.room):
        offend(turn, npc)


@verb("hide|sneak", "hide behind|under|in|among|beneath {cover}", narrated="at_obstacles", cover=ANYTHING)
def hide(turn: Turn, cover: Thing | None = None) -> None:
    """Keep out of sight for two minutes: enemies pass you over, and your first blow is surer."""
    refuse_in_a_fight(turn)
    if turn.state.get(SNEAKING, turn.actor.id):
        raise Refusal(_("You are out of sight already."))
    if check(turn, "hide", "agility", DIFFICULTY, skill="stealth", edge=2 if cover else 0) < 0:
        turn.report("rebuff", _("You find no cover worth the name."), _("{Actor} tries to hide, in plain view."))
        return
    turn.report("hide", _("You slip out of sight."), _("{Actor} slips out of sight."))
    turn.set(SNEAKING, turn.actor.id, True)
    turn.start_timer(turn.actor.id, "emerge", SECONDS_HIDDEN)


@verb(
    "throw|toss|hurl|fling {item}",
    "throw|toss|hurl|fling {item} at|toward|towards|against|into {target}",
    narrated="at_obstacles",
    item=HELD,
    target=ANYTHING,
    risky=True,
)
def throw(turn: Turn, item: Item, target: Thing | None = None) -> None:
    """Throw something. It lands here, where it can be picked up again."""
    foe = target if isinstance(target, Being) and (not isinstance(target, Npc) or target.definition.hp) else None
    if foe:
        check_may_fight(turn, foe)
    if not ensure_held(turn, item):
        return
    move(turn, item, turn.room)
    hit = check(turn, "throw", "agility", DIFFICULTY, skill="athletics") >= 0
    if target and hit:
        told, seen = _("{Thing} strikes {other}, and falls."), _("{Actor} hits {other} with {thing}.")
    elif hit:
        told, seen = _("{Thing} flies true, and comes to rest nearby."), _("{Actor} throws {thing}.")
    else:
        told, seen = _("{Thing} goes wide, and clatters down."), _("{Actor} throws {thing}.")
    turn.report("throw", told, seen, thing=item, other=target)
    if isinstance(target, Npc):
        offend(turn, target, 4 if foe else 1, lowest=HOSTILE if foe else HOSTILE + 1)
    if foe:
        opening_blow = not is_fighting(turn)
        engage(turn, foe)
        if hit and opening_blow:
            wound(turn, foe, 2)


@verb(
    "search|rummage|forage around?",
    "search|rummage in|through? {thing}",
    "look|l under|behind|beneath {thing}",
    narrated="at_obstacles",
    thing=Noun((Item, Door, Detail), wrong_kind=_("{Thing} would not stand for that.")),
)
def search(turn: Turn, thing: Thing | None = None) -> None:
    """Go through a place or thing for odds and ends."""
    require_light(turn)
    if isinstance(thing, Item) and thing.definition.container:
        perform(turn, look_in, thing=thing)
        return
    room, nothing = turn.room, _("Your search turns up nothing.")
    if thing and "examine" not in turn.world.settings.without:
        # Its description may hold a clue, which "nothing" would deny.
        perform(turn, examine, thing=thing)
        nothing = _("Your search turns up nothing more.")
    if turn.room != room or turn.has_ended:
        return
    if check(turn, "search", "wits", DIFFICULTY, skill="searching") < 0 or not give_trifle(turn):
        turn.report("rebuff", nothing, _("{Actor} searches about."))


@verb(
    "climb|scale|vault up|on|onto|over? {thing}",
    "get on|onto {thing}",
    "jump|leap over|across|on|onto {thing}",
    narrated="at_obstacles",
    thing=ANYTHING,
)
def clamber(turn: Turn, thing: Thing) -> None:
    """Climb stairs or a ladder, or scramble onto something for the practice."""
    if isinstance(thing, Detail) and (direction := way_called(turn, thing.name)):
        perform(turn, go, direction=direction)
        return
    if isinstance(thing, Being) or (isinstance(thing, Item) and not thing.definition.fixed):
        raise Refusal(_("{Thing} would not bear your weight.", thing=thing.the))
    if check(turn, "clamber", "agility", DIFFICULTY, skill="athletics") >= 0:
        told, seen = _("You get up onto {thing}, look about, and come down."), _("{Actor} clambers about on {thing}.")
        turn.report("clamber", told, seen, thing=thing)
    else:
        turn.report("rebuff", _("You slip off {thing}."), _("{Actor} slips off {thing}."), thing=thing)
        hurt(turn, 1)
