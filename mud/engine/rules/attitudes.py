"""NPCs' attitudes towards each character, and distraction."""

from typing import get_args

from mud.content.values import Attitude
from mud.engine.core.keys import ATTITUDE, DISTRACTED, definition_of
from mud.engine.core.things import Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.text import _, term

ATTITUDES: tuple[Attitude, ...] = get_args(Attitude)
HOSTILE, WARY, NEUTRAL, FRIENDLY, DEVOTED = range(len(ATTITUDES))
SECONDS_TO_MELLOW = 300
SECONDS_DISTRACTED = 120


def _authored(npc: Npc) -> int:
    return HOSTILE if npc.definition.hostile else ATTITUDES.index(npc.definition.attitude)


def attitude_of(view: View, npc: Npc, character: str) -> int:
    shift = view.consult(ATTITUDE, character, definition_of(npc.id)) or 0
    return max(HOSTILE, min(DEVOTED, _authored(npc) + shift))


def shift_attitude(turn: Turn, npc: Npc, steps: int, *, lowest: int = HOSTILE, highest: int = DEVOTED) -> bool:
    """Shift the NPC's attitude to the actor, within the bounds. Returns whether it changed."""
    before = attitude_of(turn, npc, turn.actor.id)
    after = max(min(lowest, before), min(max(highest, before), before + steps))
    if after == before:
        return False
    turn.set(ATTITUDE, turn.actor.id, after - _authored(npc) or None, definition_of(npc.id))
    told = _("{Other} is now {attitude} towards you.", attitude=term(ATTITUDES[after]))
    turn.report("attitude", told, other=npc, words=ATTITUDES[after])
    return True


def offend(turn: Turn, npc: Npc, steps: int = 1, *, lowest: int = WARY) -> bool:
    """Lower the NPC's attitude for a while. It recovers, so that no quest becomes unwinnable."""
    moved = shift_attitude(turn, npc, -steps, lowest=lowest)
    if moved:
        turn.start_timer(turn.actor.id, f"mellow:{definition_of(npc.id)}", SECONDS_TO_MELLOW)
    return moved


def fade_grudge(turn: Turn, definition: str) -> None:
    """Recover one step of a lowered attitude, and restart the timer if more is left."""
    shift = turn.state.get(ATTITUDE, turn.actor.id, definition) or 0
    if shift < 0:
        turn.set(ATTITUDE, turn.actor.id, shift + 1 or None, definition)
    if shift < -1:
        turn.start_timer(turn.actor.id, f"mellow:{definition}", SECONDS_TO_MELLOW)


def distract(turn: Turn, npc: Npc) -> None:
    turn.set(DISTRACTED, npc.id, True)
    turn.start_timer(npc.id, "notice", SECONDS_DISTRACTED)
