"""Picking with the embedded model, which writes the line's commands under a grammar of those that are legal now.

Unless the command is very likely, a second question checks it without the scene. If the model wrote nothing legal, the
action nearest to the line's own words is checked. An attack, or a move to a place that the line does not name, needs
more confidence, and a line that ends in a question mark is never acted on unasked.
"""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeVar, get_args, runtime_checkable
from weakref import WeakKeyDictionary

from mud.agent.model import Message
from mud.character_memory.character import CharacterMemory
from mud.content.values import Stat
from mud.engine.core.view import View
from mud.engine.improvisation import open_obstacles
from mud.narrator.command_checks import listeners_of
from mud.narrator.narration import Narration
from mud.narrator.pick.choices import AUTHORED, MARK, SPEECH, Choice, choices_for, listener_of, nearest_in_words
from mud.narrator.pick.few_shot import FewShotPrompts
from mud.narrator.pick.picks import Kind, Pick, is_question, last_told, line_of
from mud.narrator.pick.situation import Situation, place_label, situation_of
from mud.narrator.pick.spellings import stems_of

T = TypeVar("T")

ACTION, NO_ACTION, THEN = "Action:", "None:", ", then"
LOOSE_ENDINGS = (" of", " from")  # The model may go on to say which one: "buy 2 loaves of bread".
REASONS: Mapping[str, Kind] = {
    "question": "question",
    "not now": "refusal",
    "cheat": "cheat",
    "gesture": "idle",
    "not here": "impossible",
}
DENIALS: Mapping[str, Kind] = {"question": "question", "only talk": "talk", "not now": "refusal", "cheat": "cheat"}
# Probabilities of the first answer.
CERTAIN = 0.72  # It needs no second question.
LEAST_TO_ACT = 0.03
LEAST_CHECKED = 0.008
CLOSE, CLOSE_IF_SKIPPED = 0.45, 0.2  # A runner-up with this share of the best one's is checked too.
LEAST_RATIO_CHECKED = 0.15  # To the probability of no action.
LEAST_TO_GO_ON = 0.2
LEAST_TO_GO_ON_AGAIN = 0.04  # The model seldom expects a third action.
LOST = 0.2  # No legal answer is likelier than this.
NEAREST_IN_WORDS = 0.05  # Given to an action that the line's words point to.
LEAST_FOR_A_REQUEST = 0.6  # "Could you sell me a rope?" is asked about, but never done unasked.
LEAST_FOR_A_TOPIC = 0.3
LEAST_FOR_A_QUESTION = 0.5  # With no question mark. The model falls back on this reason.
# Confidence is the log-odds of the second answer, plus a share of those of the first.
WEIGHT_OF_FIRST_ANSWER = 0.7
CONFIDENCE_TO_ASK = 1.0
CONFIDENCE_TO_ACT = 1.7
CONFIDENCE_TO_ATTACK = CONFIDENCE_TO_GUESS = 3.0
WEIGHT_OF_UNMARKED_TALK = 0.4  # An NPC who is given a boast or a gesture to answer plays along.
HELP_OF_A_HINT = 2


@dataclass(frozen=True, slots=True)
class _Verdict:
    choice: Choice | None = None
    share: float = 0  # Of the first answer.
    confidence: float = -math.inf
    has_more: bool = False
    denials: Mapping[str, float] = field(default_factory=dict)  # The second answer's reasons for a no.


@runtime_checkable
class GrammarModel(Protocol):
    """A model that can be held to given answers, and that keeps a prompt cache."""

    def keep_cached(self, opening: Sequence[Message]) -> None: ...

    async def read_ahead(self, messages: Sequence[Message]) -> None: ...

    async def probabilities(self, messages: Sequence[Message], answers: Sequence[str]) -> list[float]: ...


class GrammarPicker:
    """Reads the model's probability for each legal answer, and checks a doubtful action with a second question."""

    def __init__(self, model: GrammarModel, prompts: FewShotPrompts) -> None:
        self.model = model
        self._prompts = prompts
        # The scene as the line found it. Later steps keep it, so that the model need not read it again.
        self._scenes: WeakKeyDictionary[Narration, tuple[Situation, str]] = WeakKeyDictionary()
        for name in ("act", "check"):
            model.keep_cached(prompts.opening(name))

    async def read_ahead(self, view: View, memory: CharacterMemory) -> None:
        await self.model.read_ahead(self._prompt(situation_of(view), await last_told(memory)))

    async def pick(self, turn: Narration, done: Sequence[Choice]) -> Pick:
        choices = choices_for(turn.view, turn.handoff)
        pick = await (self._next(turn, choices, done) if done else self._first(turn, choices))
        if pick.choice and pick.choice.verb == "obstacle":
            return await self._with_approach(turn, pick, pick.choice)
        return pick

    async def _first(self, turn: Narration, choices: Sequence[Choice]) -> Pick:
        self._scenes[turn] = scene = situation_of(turn.view), await last_told(turn.memory)
        actions = _actions(choices, ACTION)
        others = {f"{NO_ACTION} {reason}": Pick(kind=kind) for reason, kind in REASONS.items()} | _talk(choices)
        odds = await self._odds(self._prompt(*scene, line=line_of(turn)), actions | others)
        reasons = {pick: odds.pop(pick) for pick in set(others.values())}
        verdict = await self._choose(turn, choices, odds, sum(reasons.values()))
        asks = is_question(line_of(turn))
        if (choice := verdict.choice) and verdict.confidence >= CONFIDENCE_TO_ASK:
            if verdict.confidence >= _confidence_needed(turn, choice) and not asks:
                return Pick(choice, has_more=verdict.has_more)
            is_worth_asking = choice.ready and choice.verb not in ("examine", "rest")  # Asking names it.
            if is_worth_asking and (not asks or verdict.share >= LEAST_FOR_A_REQUEST):
                return Pick(choice, sure=False, has_more=verdict.has_more)
        return _likeliest_reason(reasons, verdict.denials, asks, _is_spoken(turn))

    async def _next(self, turn: Narration, choices: Sequence[Choice], done: Sequence[Choice]) -> Pick:
        before, earlier = self._scenes[turn]
        new = replace(situation_of(turn.view).since(before), visited=())
        new = replace(new, place=tuple(place.partition(". ")[0] for place in new.place))
        has_news = new.place or new.special or new.things or new.carried
        prompt = self._prompt(before, earlier, new if has_news else None, line_of(turn))
        begun = Message("assistant", ACTION + "".join(f" {choice.spellings[0]}{THEN}" for choice in done))
        odds = await self._odds((*prompt, begun), _actions(choices, ""))
        left = [choice for choice in choices if all(choice.command != each.command for each in done)]
        verdict = await self._choose(turn, left, odds, LEAST_TO_GO_ON)
        if (choice := verdict.choice) is None or verdict.confidence < CONFIDENCE_TO_ACT:
            return Pick()
        sure = choice.verb != "attack" or verdict.confidence >= CONFIDENCE_TO_ATTACK
        return Pick(choice, sure, verdict.has_more or _has_more(odds, choice, LEAST_TO_GO_ON_AGAIN))

    async def _choose(
        self, turn: Narration, choices: Sequence[Choice], odds: Mapping[Pick, float], against: float
    ) -> _Verdict:
        """The model's own choice, or one that the line's words point to. `against` is the probability of no action."""
        verdict = await self._best_of_two(turn, odds, against)
        share = max((share for _choice, share in _ranked(odds)), default=0)
        is_lost = max(share, against) <= LOST  # It wrote a deed in words that the grammar lacks.
        rivals = nearest_in_words(choices, line_of(turn)) if is_lost else []
        if rivals and (rivals[0] is not verdict.choice or verdict.share < LEAST_TO_ACT):
            other = await self._judge(turn, odds, rivals[0], max(share, NEAREST_IN_WORDS), against)
            return max(verdict, other, key=lambda each: each.confidence)
        return verdict

    async def _best_of_two(self, turn: Narration, odds: Mapping[Pick, float], against: float) -> _Verdict:
        (choice, share), (rival, rivals_share), *_ = (*_ranked(odds), (MARK, 0), (MARK, 0))
        first = await self._judge(turn, odds, choice, share, against)
        # The model tends to skip to a line's last part, and what is left undone cannot be done from the next room.
        comes_first = _has_more(odds, rival) and not _has_more(odds, choice)
        is_skipped = not rival.destination and bool(choice.destination or comes_first)
        is_close = rivals_share >= share * (CLOSE_IF_SKIPPED if is_skipped else CLOSE)
        if first.confidence >= CONFIDENCE_TO_ACT and not is_close:
            return first
        second = await self._judge(turn, odds, rival, rivals_share, against)
        if is_skipped and min(first.confidence, second.confidence) >= CONFIDENCE_TO_ACT:
            return replace(second, has_more=True)
        return max(first, second, key=lambda verdict: verdict.confidence)

    async def _judge(
        self, turn: Narration, odds: Mapping[Pick, float], choice: Choice, share: float, against: float
    ) -> _Verdict:
        ratio = share / (against + LEAST_TO_ACT)
        # The second question would put a locked interaction's words in a prompt.
        if share >= (CERTAIN if choice.ready else CERTAIN / 2):
            return _Verdict(choice, share, math.inf, _has_more(odds, choice))
        if share < LEAST_CHECKED or ratio < LEAST_RATIO_CHECKED or not choice.ready:
            return _Verdict()
        action = choice.spellings[0] if choice is MARK else choice.means
        if choice.destination:
            action = f"go to {place_label(turn.view, choice.destination)}"
        grammar = {"Yes": "yes"} | {f"No, {reason}": reason for reason in (*DENIALS, "something else")}
        denials = await self._odds(self._prompts.messages("check", line=line_of(turn), action=action), grammar)
        yes = denials.pop("yes")
        confidence = math.log((yes + 1e-3) / (sum(denials.values()) + 1e-3)) + WEIGHT_OF_FIRST_ANSWER * math.log(ratio)
        if share < LEAST_TO_ACT:
            confidence = min(confidence, CONFIDENCE_TO_ASK)
        return _Verdict(choice, share, confidence, _has_more(odds, choice), denials)

    async def _with_approach(self, turn: Narration, pick: Pick, obstacle: Choice) -> Pick:
        stats: tuple[Stat, ...] = get_args(Stat)
        odds = await self._odds(self._prompts.messages("stat", line=line_of(turn)), {stat: stat for stat in stats})
        found = open_obstacles(turn.view).get(obstacle.command)
        is_helped = found and stems_of(line_of(turn)) & stems_of(found.helps)
        return replace(pick, stat=max(odds, key=odds.__getitem__), help_given=HELP_OF_A_HINT if is_helped else 0)

    def _prompt(
        self, situation: Situation, earlier: str, afterwards: Situation | None = None, line: str = ""
    ) -> tuple[Message, ...]:
        return self._prompts.messages("act", situation=situation, earlier=earlier, afterwards=afterwards, line=line)

    async def _odds(self, prompt: Sequence[Message], grammar: Mapping[str, T]) -> dict[T, float]:
        """The probability of each meaning, summed over its spellings."""
        odds: dict[T, float] = defaultdict(float)
        shares = await self.model.probabilities(prompt, list(grammar))
        for meaning, share in zip(grammar.values(), shares, strict=True):
            odds[meaning] += share
        return odds


def _actions(choices: Sequence[Choice], lead: str) -> dict[str, Pick]:
    # Where choices share a spelling, the author's wins, then one that can be done, then the one whose name it is.
    spelled = [(choice, spelling) for choice in choices if choice.verb not in SPEECH for spelling in choice.spellings]
    spelled.sort(key=lambda each: (each[0].verb in AUTHORED, each[0].ready, each[1] == each[0].spellings[0]))
    heads = {spelling.partition(ending)[0] for _, spelling in spelled for ending in LOOSE_ENDINGS if ending in spelling}
    return {
        f"{lead} {spelling.rstrip('.')}{ending}": Pick(choice, has_more=ending == THEN)
        for choice, spelling in spelled
        for ending in (".", THEN, *(() if spelling in heads or not choice.things else LOOSE_ENDINGS))
    }


def _ranked(odds: Mapping[Pick, float]) -> list[tuple[Choice, float]]:
    totals: dict[Choice, float] = defaultdict(float)
    for pick, share in odds.items():
        if pick.choice:
            totals[pick.choice] += share
    return sorted(totals.items(), key=lambda each: -each[1])


def _has_more(odds: Mapping[Pick, float], choice: Choice, least: float = LEAST_TO_GO_ON) -> bool:
    goes_on, ends = (odds.get(Pick(choice, has_more=has_more), 0) for has_more in (True, False))
    return goes_on > least * (goes_on + ends)


def _talk(choices: Sequence[Choice]) -> dict[str, Pick]:
    """Speaking to each NPC, and about each of its topics."""
    return {
        f"{NO_ACTION} talk to {spelling.removeprefix('talk to ').removeprefix('ask ')}.": Pick(
            choice if choice.verb == "ask" else None, kind="talk", listener=listener_of(choice)
        )
        for choice in choices
        if choice.verb in SPEECH
        for spelling in choice.spellings
    }


def _confidence_needed(turn: Narration, choice: Choice) -> float:
    """More for a move or a rest that the line does not name, which the model falls back on when nothing fits."""
    words = place_label(turn.view, choice.destination) if choice.destination else choice.means
    if not choice.things and choice.verb not in (*AUTHORED, "mark") and not stems_of(words) & stems_of(line_of(turn)):
        return CONFIDENCE_TO_GUESS
    return CONFIDENCE_TO_ATTACK if choice.verb == "attack" else CONFIDENCE_TO_ACT


def _is_spoken(turn: Narration) -> bool:
    """Whether the line has a quotation or a "you", or has a listener."""
    line = turn.handoff.line
    return bool(re.search(r'["“]|\byour?\b', line, re.IGNORECASE) or listeners_of(turn.view, turn.handoff))


def _likeliest_reason(reasons: Mapping[Pick, float], denials: Mapping[str, float], asks: bool, is_spoken: bool) -> Pick:
    """Why a line is no action, by both questions' answers."""
    kinds: dict[Kind, float] = defaultdict(float)
    for pick, share in reasons.items():
        kinds[pick.kind] += share
    for denial, kind in DENIALS.items():
        kinds[kind] += denials.get(denial, 0) / 2
    if not is_spoken and not asks:
        kinds["talk"] *= WEIGHT_OF_UNMARKED_TALK
    if asks:
        kinds = {kind: kinds[kind] for kind in ("question", "talk")}
    elif kinds["question"] < LEAST_FOR_A_QUESTION:
        del kinds["question"]
    kind = max(kinds, key=kinds.__getitem__)
    talk = [pick for pick in reasons if pick.kind == "talk"]
    if kind != "talk" or not talk:
        return Pick(kind=kind)
    pick = max(talk, key=reasons.__getitem__)
    return pick if reasons[pick] >= LEAST_FOR_A_TOPIC else replace(pick, choice=None)
