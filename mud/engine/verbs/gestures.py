"""Things to try"""

# Verbs that players reach for and that have no rule of their own. They are the narrator's, and are known here so that
# authors' interactions match their synonyms, and so that they get a sensible answer when there is no narrator.

from mud.engine.core.grammar import Verb
from mud.engine.core.things import Thing
from mud.engine.core.turn import Turn
from mud.engine.verbs.slots import ANYTHING
from mud.text import Text, _


def _gesture(
    name: str, *phrasings: str, alone: Text | None = None, to_thing: Text | None = None, risky: bool = False
) -> Verb:
    def answer(turn: Turn, thing: Thing | None = None, other: Thing | None = None) -> None:
        plainly = (to_thing or _("You try, but nothing comes of that with {thing}.")) if thing else alone
        turn.report("gesture", plainly, thing=thing, other=other, words=name)

    answer.__doc__ = "The narrator tells what comes of it."
    return Verb(name, answer, phrasings, {"thing": ANYTHING, "other": ANYTHING}, narrated="always", risky=risky)


_STAYS_PUT = _("{Thing} does not budge in any way that matters.")
_NO_QUESTION = _("Nobody has asked you anything. To speak, type say and your words.")

GESTURES = [
    _gesture(
        "listen",
        "listen",
        "listen to|at? {thing}",
        alone=_("You hear nothing that you did not expect."),
        to_thing=_("You hear nothing unexpected from {thing}."),
    ),
    _gesture(
        "smell",
        "smell|sniff",
        "smell|sniff {thing}",
        alone=_("You smell nothing that you did not expect."),
        to_thing=_("{Thing} smells as you would think."),
    ),
    _gesture("touch", "touch|feel|pat|pet|stroke {thing}", to_thing=_("{Thing} feels as you would think.")),
    _gesture("taste", "taste|lick|bite {thing}", to_thing=_("You think better of tasting {thing}.")),
    _gesture("push", "push|press|shove {thing}", to_thing=_STAYS_PUT),
    _gesture("pull", "pull|tug|yank|drag|haul on? {thing}", to_thing=_STAYS_PUT),
    _gesture("shift", "move|shift|lift|raise|shake {thing}", to_thing=_STAYS_PUT),
    _gesture("turn", "turn|rotate|twist|spin|crank|wind {thing}", to_thing=_STAYS_PUT),
    _gesture("pry", "pry|prise|lever|force open? {thing}", "pry|prise|lever|force {thing} open"),
    _gesture(
        "pry_with",
        "pry|prise|lever|force open? {thing} with|using {other}",
        "pry|prise|lever|force {thing} open with|using {other}",
    ),
    _gesture("knock", "knock|tap|rap on|at? {thing}", to_thing=_("You knock on {thing}. Nobody answers.")),
    _gesture("rub", "rub|clean|polish|wipe|wash {thing}", to_thing=_("{Thing} is a little cleaner.")),
    _gesture("cut", "cut|slice|chop|saw {thing}", "cut|slice|chop|saw {thing} with|using {other}"),
    _gesture("tie", "tie|attach|fasten {thing}", "tie|attach|fasten {thing} to|on|around {other}"),
    _gesture("light", "light|burn|ignite|kindle {thing}", "light|burn|ignite|kindle {thing} with|using {other}"),
    _gesture("switch", "switch|turn on|off {thing}", "switch|turn {thing} on|off"),
    _gesture("pour", "pour|empty {thing}", "pour|empty {thing} on|in|into|onto|over {other}"),
    _gesture("fill", "fill {thing}", "fill {thing} with|from|at {other}"),
    _gesture("tuck", "put|place|hide {thing} under|behind|beneath {other}"),
    _gesture("steal", "steal {thing}", to_thing=_("You think better of stealing {thing}."), risky=True),
    _gesture("ride", "ride|mount {thing}", to_thing=_("You will get nowhere on {thing}.")),
    _gesture("load", "load|reload {thing}"),
    _gesture("play", "play|ring|blow|sound {thing}"),
    _gesture("point", "point at|to {thing}", "wave {thing}"),
    _gesture("perch", "sit|stand|lie on|in|at {thing}", to_thing=_("You settle on {thing} for a moment.")),
    _gesture("kiss", "kiss|embrace {thing}", to_thing=_("You think better of kissing {thing}.")),
    _gesture("dig", "dig", "dig in|at|up? {thing}", alone=_("There is nothing here worth digging for.")),
    _gesture("jump", "jump|leap|hop", alone=_("You jump, and land where you were.")),
    _gesture("swim", "swim|dive", "swim|dive in|into {thing}", alone=_("You think better of swimming here.")),
    _gesture("sing", "sing|hum|whistle", alone=_("You get through a verse.")),
    _gesture("shout", "shout|yell|scream|call", alone=_("You shout. Nothing answers.")),
    _gesture("pray", "pray|kneel", alone=_("You are quiet for a moment.")),
    _gesture("think", "think|ponder|remember", alone=_("Type quests for what you have to do, or hint for a nudge.")),
    _gesture("hello", "hello|hi|hey", alone=_("To speak, type say and your words, or talk to someone by name.")),
    _gesture("farewell", "bye|goodbye|farewell", alone=_("You take your leave. To stop playing, type /quit.")),
    _gesture("answer", "yes|no|y|ok|okay", alone=_NO_QUESTION),
    _gesture("xyzzy", "xyzzy|plugh", alone=_("The word falls flat. It must belong to some other cave.")),
]
