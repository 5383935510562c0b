"""Actions that only the narrator can take: obstacle attempts, marks, details, attitude shifts and trifles.

Each has limits, and runs in a turn like any other action.
"""

import re
from collections.abc import Sequence

from mud.content.definitions import Obstacle
from mud.engine.core.grammar import Noun
from mud.engine.core.keys import OVERCOME, definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Npc, Thing
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.core.world_index import ANYWHERE
from mud.engine.parser.nouns import Ambiguous, NoSuchThing, NounResolver, WrongKind, answers_to
from mud.engine.rules.attitudes import FRIENDLY, offend, shift_attitude
from mud.engine.rules.character.dice import check
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.items.daily_limits import give_trifle, spend
from mud.engine.rules.rooms.marks import add_mark, keep_detail
from mud.engine.rules.scripting.effects import EffectRunner
from mud.engine.verbs.slots import require_light
from mud.engine.words import joined, without_articles, words_of
from mud.text import _, verbatim

MOST_HELP = 4
LONGEST_MARK = 160
LONGEST_DETAIL = 400
LONGEST_DETAIL_NAME = 40
MARKS_A_DAY = 30


def open_obstacles(view: View) -> dict[str, Obstacle]:
    """The obstacles here that apply to the actor and are not yet overcome, by id."""
    obstacles = view.layout.obstacles_in
    return {
        name: obstacle
        for room in (view.room, ANYWHERE)
        for name, obstacle in obstacles.get(room, {}).items()
        if not view.state.get(OVERCOME, view.actor.id, name) and all_hold(view, obstacle.when)
    }


def thing_named(view: View, words: str) -> Thing:
    """The thing in reach with this id or name. Raises `Refusal` if there is none."""
    reach = view.reach()
    if by_id := next((thing for thing in reach if words in (thing.id, definition_of(thing.id)) and words), None):
        return by_id
    try:
        return NounResolver(view, Noun(), reach).things(words_of(words))[0]
    except Ambiguous as ambiguous:
        return ambiguous.choices[0]
    except (NoSuchThing, WrongKind):
        raise Refusal(_("You have nothing like that within reach.")) from None


def attempt_obstacle(turn: Turn, name: str, stat: str, using: Sequence[str] = (), help_given: int = 0) -> None:
    """Roll against an obstacle. `help_given` is the model's rating of the approach, from 0 to MOST_HELP."""
    obstacle = open_obstacles(turn).get(name)
    if obstacle is None:
        raise Refusal(_("Nothing like that stands in your way here."))
    if turn.world.settings.stat_for(stat) not in turn.world.settings.stats:
        raise Refusal(_("The stats here are {stats}.", stats=", ".join(turn.world.settings.stats)))
    used = tuple(thing_named(turn, words).id for words in using)
    edge = max(0, min(MOST_HELP, help_given))
    overcome = check(turn, name, stat, obstacle.difficulty, skill=obstacle.skill, edge=edge) >= 0
    seen = _("{Actor} tries something, and it works.") if overcome else _("{Actor} tries something, and it fails.")
    turn.report("overcome" if overcome else "rebuff", None, seen, words=name)
    if overcome:
        turn.set(OVERCOME, turn.actor.id, True, name)
    EffectRunner(turn, name, used).apply(obstacle.success if overcome else obstacle.failure)


def _one_line(text: str, longest: int) -> str:
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    if not re.search(r"\w", line) or len(line) > longest:
        raise Refusal(_("That needs from 1 to {limit} characters.", limit=longest))
    return line


def _spend_a_mark(turn: Turn) -> None:
    if turn.actor.id in turn.context.muted:
        raise Refusal(_("While you are muted, you can leave nothing that others would read."))
    if not spend(turn, "marks", MARKS_A_DAY):
        raise Refusal(_("You have left enough marks on the world for one day."))


def leave_mark(turn: Turn, text: str) -> None:
    """Add a lasting line to the room's description."""
    line = _one_line(text, LONGEST_MARK)
    sentence = line[0].upper() + line[1:] + ("." if line[-1].isalnum() else "")
    _spend_a_mark(turn)
    add_mark(turn, sentence)
    seen = _("{Actor} leaves a mark on the place: {words}")
    turn.report("mark", verbatim(sentence).styled("mark"), seen, words=sentence)


def add_detail(turn: Turn, name: str, text: str) -> None:
    """Add scenery that can be examined. It cannot take the name of anything that is already here."""
    require_light(turn)
    words = without_articles(words_of(_one_line(name, LONGEST_DETAIL_NAME)))
    if any(answers_to(thing, words) for thing in turn.reach()):
        raise Refusal(_("That is described already."))
    _spend_a_mark(turn)
    keep_detail(turn, joined(words), _one_line(text, LONGEST_DETAIL))
    turn.report("detail", None, words=joined(words))


def nudge_attitude(turn: Turn, name: str, step: int) -> None:
    """Shift an NPC's attitude one step, once a day. Hostile and devoted cannot be reached this way."""
    npc = thing_named(turn, name)
    if not isinstance(npc, Npc) or not step:
        raise Refusal(_("Nobody's mind is changed by that."))
    allowed = spend(turn, f"nudge {definition_of(npc.id)}", 1)
    if not allowed or not (shift_attitude(turn, npc, 1, highest=FRIENDLY) if step > 0 else offend(turn, npc)):
        raise Refusal(_("{Who} thinks of you much as before.", who=npc.the))


def find_trifle(turn: Turn) -> None:
    """Give the actor a worthless item, within the daily limit."""
    require_light(turn)
    if not give_trifle(turn):
        raise Refusal(_("There is nothing more to be found today."))
