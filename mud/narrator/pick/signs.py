"""The evidence on a line as numbers, which weights.json turns into a score for each choice."""

from collections.abc import Sequence

from mud.engine.things import Thing
from mud.narrator.pick import wording
from mud.narrator.pick.choices import APPROACHES, AUTHORED, NOTHING, SPEECH, Choice
from mud.narrator.pick.judging import Evidence, Hearing

LOOKING = ("examine", "read", "list", "search")
MIDDLING = 4  # Added to a log-probability, so that a sign is near 0 when it says little.

Signs = dict[str, float]


def signs_of(line: str, named: Sequence[Thing], evidence: Evidence) -> list[tuple[Choice, Signs]]:
    """Doing nothing comes last."""
    asks = float(wording.is_question(line))
    for_nothing = {
        **{f"kind {kind}": odds for kind, odds in evidence.kinds.items()},
        "unreal": evidence.unreal,
        "no verb": evidence.no_verb,
        "none picked": evidence.none_picked,
        "asks": asks,
        "holds back": float(wording.holds_back(line)),
        "marvels": float(wording.speaks_of_marvels(line)),
        "game talk": float(wording.speaks_to_the_game(line)),
        "about another": float(wording.is_about_another(line, named)),
        "nothing": 1.0,
    }
    return [*((each.clues.choice, _for_choice(each, asks, evidence)) for each in evidence.hearings), (NOTHING, for_nothing)]


def _for_choice(hearing: Hearing, asks: float, evidence: Evidence) -> Signs:
    clues, verb = hearing.clues, hearing.clues.choice.verb
    family = "approach" if verb in APPROACHES else verb if verb in (*AUTHORED, *SPEECH, "mark", "go") else "plain"
    return {
        f"is {family}": 1.0,
        "authored verb" if verb in AUTHORED else "verb": hearing.verb + MIDDLING,
        "picked": hearing.picked + MIDDLING,
        "named": min(clues.named, 2),
        "unnamed": clues.unnamed,
        "shared": min(clues.shared, 3),
        "nearness": clues.nearness,
        "asks someone": asks * (verb in SPEECH),
        # The model takes speaking and looking for questions or remarks, so its doubts count for less against them.
        "doubt of speech": -evidence.kinds["action"] * (verb in (*SPEECH, "persuade")),
        "curiosity": (evidence.kinds["question"] + MIDDLING) * (verb in LOOKING),
    }
