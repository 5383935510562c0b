"""The evidence on a line as numbers, which weights.json turns into a score for each choice."""

from collections.abc import Sequence

from mud.engine.core.things import Thing
from mud.narrator.pick import wording
from mud.narrator.pick.choices import APPROACHES, AUTHORED, NOTHING, SPEECH, Choice
from mud.narrator.pick.clues import Clues
from mud.narrator.pick.judging import Evidence

LOOKING = ("examine", "read", "list", "search")
MIDDLING = 4  # Added to a log-probability, so that a sign is near 0 when it says little.
TELLING = 3  # The size of a sign that is rare but seldom wrong, so that the fit does not shrink it away.

Signs = dict[str, float]


def signs_of(line: str, named: Sequence[Thing], evidence: Evidence) -> list[tuple[Choice, Signs]]:
    """Doing nothing comes last."""
    asks, kinds = float(wording.is_question(line)), evidence.kinds
    for_nothing = {
        "no action": -kinds["action"],
        "unreal": max(kinds["magic"], kinds["cheat"]) + MIDDLING,
        "asks": TELLING * asks,
        "holds back": TELLING * float(wording.holds_back(line)),
        "marvels": TELLING * float(wording.speaks_of_marvels(line)),
        "game talk": TELLING * float(wording.speaks_to_the_game(line)),
        "about another": TELLING * float(wording.is_about_another(line, named)),
        "nothing": 1.0,
    }
    for_choices = [(clues.choice, _for_choice(clues, odds, asks, evidence)) for clues, odds in evidence.verbs]
    return [*for_choices, (NOTHING, for_nothing)]


def _for_choice(clues: Clues, verb_odds: float, asks: float, evidence: Evidence) -> Signs:
    verb = clues.choice.verb
    family = "approach" if verb in APPROACHES else verb if verb in (*AUTHORED, *SPEECH, "mark", "go") else "plain"
    source = verb if verb in AUTHORED else "default"
    return {
        f"is {family}": 1.0,
        f"{source} verb": verb_odds + MIDDLING,
        f"{source} named": min(clues.named, 2),
        f"{source} shared": min(clues.shared, 2),
        "has verb": clues.has_verb,
        "interact has tool": clues.has_tool and verb == "interact",
        "unnamed": clues.unnamed,
        "unused": min(clues.unused, 2) * (verb not in ("obstacle", "mark")),
        "nearness": clues.nearness * (verb != "mark"),
        "not ready": not clues.choice.ready,
        "barred": clues.choice.barred,
        "asks someone": TELLING * asks * (verb in SPEECH and clues.named > 0),
        # The model takes speaking and looking for questions or remarks, so its doubts count for less against them.
        "doubt of speech": -evidence.kinds["action"] * (verb in (*SPEECH, "persuade")),
        "curiosity": (evidence.kinds["question"] + MIDDLING) * (verb in LOOKING),
    }
