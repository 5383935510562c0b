"""You and your quests"""

from mud.engine.chinese.vocabulary import in_english
from mud.engine.core.grammar import Words, verb
from mud.engine.core.keys import ENDING, PRACTICE, TRAINED
from mud.engine.core.outcomes import Refusal
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.character.counters import gauges_of
from mud.engine.rules.character.health import health_of, most_health
from mud.engine.rules.character.progression import (
    experience_for,
    experience_of,
    level_of,
    rank_of,
    stat_of,
    unspent_training,
)
from mud.engine.rules.character.quests import quests_at
from mud.engine.rules.combat import damage_of, defence_of
from mud.engine.rules.conditions import passages_that_hold
from mud.engine.rules.endings import ended_line
from mud.engine.rules.items.belongings import coins_of, money
from mud.engine.rules.scripting.origins import origin_called, origin_lines, take_origin
from mud.engine.words import words_of
from mud.text import _, listed, one_of, term, verbatim


def _stat_in(view: View, text: str) -> str | None:
    typed = words_of(text), words_of(in_english(text))
    return next((stat for stat in view.world.settings.stats if words_of(stat) in typed), None)


@verb("origin|origins", "origin|choose|pick|become|be? {choice}", choice=Words(origin_called), risky=True)
def origin(turn: Turn, choice: str | None = None) -> None:
    """See your origin, or pick one if you have none yet."""
    if choice:
        take_origin(turn, choice)
    else:
        for line in origin_lines(turn):
            turn.tell(line)


@verb("score|sc|stats|status|health|hp|diagnose|level|xp|whoami|coins|gold|money", nature="look")
def score(turn: Turn) -> None:
    """See your health, level, stats and money."""
    me, level, settings = turn.actor, level_of(turn, turn.actor.id), turn.world.settings
    experience, needed = experience_of(turn, me.id), experience_for(level + 1)
    turn.tell(
        _("{name}, level {level} ({xp}/{next} experience).", name=me.name, level=level, xp=experience, next=needed)
    )
    turn.tell(_("Health: {health}/{most}.", health=health_of(turn, me), most=most_health(turn, me)))
    stats = listed(_("{stat} {value:+}", stat=term(stat), value=stat_of(turn, me, stat)) for stat in settings.stats)
    if "attack" in settings.without:
        turn.tell(_("{Stats}.", stats=stats))
    else:
        defence, dice = defence_of(turn, me), damage_of(turn, me)
        turn.tell(_("{Stats}. Defence {defence}, damage {dice}.", stats=stats, defence=defence, dice=dice))
    for gauge in gauges_of(turn):
        turn.tell(_("{Name}: {reading}.", name=gauge.name, reading=gauge.reading))
    turn.tell(_("You have {money}.", money=money(turn, coins_of(turn, me.id))))
    if unspent_training(turn) > 0:
        turn.tell(_("You can raise a stat. Type train."))
    for line in origin_lines(turn):
        turn.tell(line)
    if endings := sorted(turn.state.details(ENDING, me.id)):
        turn.tell(_("Endings reached: {endings}.", endings=listed(map(turn.filled, endings))))
    if turn.has_ended:
        turn.tell(ended_line(turn))


@verb("skills|practice|practise", nature="look")
def skills(turn: Turn) -> None:
    """See your skills. Each grows as you succeed with it, and adds its rank to your rolls."""
    me = turn.actor.id
    practised = sorted(turn.state.details(PRACTICE, me))
    ranks = listed(_("{skill} {value:+}", skill=term(skill), value=rank_of(turn, me, skill)) for skill in practised)
    turn.tell(_("Skills: {ranks}.", ranks=ranks) if practised else _("You have no skills yet. They grow with use."))


@verb("train", "train {stat}", stat=Words(_stat_in), risky=True)
def train(turn: Turn, stat: str | None = None) -> None:
    """Raise a stat, once for each level gained."""
    if unspent_training(turn) <= 0:
        raise Refusal(_("You can raise a stat each time you gain a level."))
    if stat is None:
        raise Refusal(_("Type train and one of {stats}.", stats=one_of(map(term, turn.world.settings.stats))))
    turn.set(TRAINED, turn.actor.id, (turn.state.get(TRAINED, turn.actor.id, stat) or 0) + 1, stat)
    value = stat_of(turn, turn.actor, stat)
    turn.report("train", _("Your {stat} is now {value:+}.", stat=term(stat), value=value))


@verb("quests|quest|journal|j|tasks|goals|objectives", "accept|show|check|list my|the? quest|quests", nature="look")
def quests(turn: Turn) -> None:
    """Read your journal."""
    active, done = quests_at(turn, "active"), quests_at(turn, "done")
    for quest in active:
        heading = _("{name}: {description}", name=quest.name, description=quest.description)
        turn.tell((heading if quest.description else verbatim(quest.name)).styled("quest"))
        for entry in passages_that_hold(turn, quest.journal):
            turn.tell(_("  - {entry}", entry=entry))
    if done:
        turn.tell(_("Done: {quests}.", quests=listed(quest.name for quest in done)))
    if not active:
        turn.tell(_("You have no quest in hand. Explore, and talk to those you meet."))


@verb("hint|hints|clue|stuck", nature="aside")
def hint(turn: Turn) -> None:
    """Get a nudge towards the next step of each quest."""
    active = quests_at(turn, "active")
    for quest in active:
        nudge = next(iter(passages_that_hold(turn, quest.hints)), quest.description)
        turn.tell(_("{name}: {hint}", name=quest.name, hint=nudge) if nudge else verbatim(quest.name))
    if not active:
        turn.tell(_("You have no quest in hand. Explore, and talk to those you meet."))
