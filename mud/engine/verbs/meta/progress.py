"""You and your quests"""

from mud.content.values import Stat
from mud.engine.chinese.vocabulary import in_english
from mud.engine.core.grammar import Words, verb
from mud.engine.core.keys import PRACTICE, TRAINED
from mud.engine.core.outcomes import Refusal
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.belongings import coins_of
from mud.engine.rules.character.health import health_of, most_health
from mud.engine.rules.character.progression import (
    STATS,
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
from mud.engine.words import words_of
from mud.text import _, listed, ngettext, one_of, term, verbatim


def _stat_in(_view: View, text: str) -> Stat | None:
    return next((stat for stat in STATS if (stat,) == words_of(in_english(text))), None)


@verb("score|sc|stats|status|health|hp|diagnose|level|xp|whoami|coins|gold|money", nature="look")
def score(turn: Turn) -> None:
    """See your health, level, stats and coins."""
    me, level = turn.actor, level_of(turn, turn.actor.id)
    experience, needed = experience_of(turn, me.id), experience_for(level + 1)
    turn.tell(
        _("{name}, level {level} ({xp}/{next} experience).", name=me.name, level=level, xp=experience, next=needed)
    )
    turn.tell(_("Health: {health}/{most}.", health=health_of(turn, me), most=most_health(turn, me)))
    stats = listed(_("{stat} {value:+}", stat=term(stat), value=stat_of(turn, me, stat)) for stat in STATS)
    turn.tell(
        _(
            "{Stats}. Defence {defence}, damage {dice}.",
            stats=stats,
            defence=defence_of(turn, me),
            dice=damage_of(turn, me),
        )
    )
    turn.tell(ngettext("You have {count} coin.", "You have {count} coins.", coins_of(turn, me.id)))
    if unspent_training(turn) > 0:
        turn.tell(_("You can raise a stat. Type train."))


@verb("skills|practice|practise", nature="look")
def skills(turn: Turn) -> None:
    """See your skills. Each grows as you succeed with it, and adds its rank to your rolls."""
    me = turn.actor.id
    practised = sorted(turn.state.details(PRACTICE, me))
    ranks = listed(_("{skill} {value:+}", skill=term(skill), value=rank_of(turn, me, skill)) for skill in practised)
    turn.tell(_("Skills: {ranks}.", ranks=ranks) if practised else _("You have no skills yet. They grow with use."))


@verb("train", "train {stat}", stat=Words(_stat_in), risky=True)
def train(turn: Turn, stat: Stat | None = None) -> None:
    """Raise a stat, once for each level gained: train wits."""
    if unspent_training(turn) <= 0:
        raise Refusal(_("You can raise a stat each time you gain a level."))
    if stat is None:
        raise Refusal(_("Type train and one of {stats}.", stats=one_of(map(term, STATS))))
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
