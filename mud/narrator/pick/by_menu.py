"""Picking over an API: the model is shown a numbered list of the likeliest actions, and answers with a number."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import get_args

from memory import Embedder, EmbedderError
from mud.agent.completion import complete
from mud.agent.model import Fault, Model, ModelError
from mud.content.values import Stat
from mud.engine.improvisation import open_obstacles
from mud.engine.scene import scene_of
from mud.narrator.command_checks import contradicts_line
from mud.narrator.narration import Narration
from mud.narrator.pick.choices import AUTHORED, Choice, choices_for
from mud.narrator.pick.few_shot import FewShotPrompts
from mud.narrator.pick.picks import Kind, Pick, last_told, line_of
from mud.narrator.pick.spellings import stems_of

LONGEST_MENU = 32
MOST_EMBEDDED = 96
TRIES = 2
KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)} | {"magic": "impossible", "memory": "idle"}
# Only at the head of a line, since a model that explains itself names the numbers that it rejects too.
_ANSWER = re.compile(r"^\W*(?:(?:the )?(?:answer|action|choice|option|number)(?: is)?\W*)?(\d{1,3})\b(.*)", re.I | re.M)


class MenuPicker:
    """Makes one request for each action of a line."""

    def __init__(self, model: Model, prompts: FewShotPrompts, embedder: Embedder | None) -> None:
        self._model = model
        self._prompts = prompts
        self._embedder = embedder

    async def pick(self, turn: Narration, done: Sequence[Choice]) -> Pick:
        line = line_of(turn)
        menu = await self._shortlist(line, [choice for choice in choices_for(turn.view, turn.handoff) if choice.ready])
        prompt = self._prompts.messages(
            "menu",
            scene=scene_of(turn.view),
            style=" ".join(turn.view.world.settings.style.split()),
            menu=menu,
            obstacles=open_obstacles(turn.view),
            earlier=await last_told(turn.memory),
            done=done,
            line=line,
        )
        for _attempt in range(TRIES):
            reply = await complete(self._model, turn.request(prompt, temperature=0))
            if pick := _read_answer(reply.text, menu, turn):
                return pick
        raise ModelError(Fault.BAD_REPLY, "the model did not answer with a number from the menu")

    async def _shortlist(self, line: str, choices: list[Choice]) -> list[Choice]:
        """The author's actions and the exits, then those nearest to the line in words and in meaning."""
        typed = stems_of(line)

        def fit(choice: Choice) -> float:
            named = sum(bool(typed & stems_of(" ".join(thing.names.words))) for thing in choice.things)
            always = 100 if choice.verb in (*AUTHORED, "go", "mark") else 0
            return always + len(typed & stems_of(choice.means)) + named - len(choice.things) / 2

        scores = {choice: fit(choice) for choice in sorted(choices, key=fit, reverse=True)[:MOST_EMBEDDED]}
        if len(scores) > LONGEST_MENU and self._embedder and self._embedder.state == "ready":
            with suppress(EmbedderError):
                vectors = await self._embedder.embed([line, *(choice.means for choice in scores)], as_query=True)
                cosines = vectors[1:] @ vectors[0]
                # Cosines bunch up, each model's in its own range, so they are counted in their spread.
                for choice, nearness in zip(scores, cosines / max(float(cosines.std()), 0.01), strict=True):
                    scores[choice] += float(nearness)
        return sorted(scores, key=scores.__getitem__, reverse=True)[:LONGEST_MENU]


def _read_answer(reply: str, menu: Sequence[Choice], turn: Narration) -> Pick | None:
    """None unless the reply gives exactly one number, which is 0 or on the menu."""
    answers = _ANSWER.findall(reply)
    if len({number for number, _ in answers}) != 1 or (number := int(answers[0][0])) > len(menu):
        return None
    words = re.findall(r"\w+", answers[0][1].lower())
    if number == 0:
        return Pick(kind=next((KINDS[word] for word in words if word in KINDS), "idle"))
    choice = menu[number - 1]
    stats: tuple[Stat, ...] = get_args(Stat)
    return Pick(
        choice,
        sure="unsure" not in words and not contradicts_line(turn.view, turn.handoff, choice.command),
        has_more="then" in words,
        stat=next((stat for stat in stats if stat in words), "wits"),
        help_given=next((int(word) for word in words if re.fullmatch("[0-4]", word)), 0),
    )
