"""Dice rolls and skill checks. A check is d20 plus a stat and a skill's rank, and the player sees the roll."""

from random import Random

from mud.content.values import dice_parts
from mud.engine.core.turn import Turn
from mud.engine.rules.character.progression import practise, rank_of, stat_of
from mud.text import _, term

DIFFICULTY = 11  # An even chance for a new character.


def roll(dice: Random, written: str) -> int:
    count, sides, added = dice_parts(written)
    return max(0, sum(dice.randint(1, sides) for _die in range(count)) + added)


def check(turn: Turn, name: str, stat: str, difficulty: int, *, skill: str | None = None, edge: int = 0) -> int:
    """Roll the actor's next attempt at the named check. Returns the margin: 0 or more is a success."""
    die = turn.dice(name).randint(1, 20)
    bonus = stat_of(turn, turn.actor, stat) + (rank_of(turn, turn.actor.id, skill) if skill else 0) + edge
    margin = die + bonus - difficulty
    result = _("success") if margin >= 0 else _("failure")
    shown = _(
        "[{Stat}: rolled {die}{bonus:+} against {difficulty}, {result}]",
        stat=term(turn.world.settings.stat_for(stat)),
        die=die,
        bonus=bonus,
        difficulty=difficulty,
        result=result,
    )
    turn.report("roll", shown.styled("roll"), words="success" if margin >= 0 else "failure")
    if skill and margin >= 0:
        practise(turn, skill)
    return margin
