"""The prose of a picked turn. Each kind has a short prompt of its own."""

import re
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass

from memory.tokens import clip
from mud.agent.model import Message, Model, Reply
from mud.agent.prose import ProseFilter
from mud.engine.core.outcomes import Outcome
from mud.engine.scene import scene_of
from mud.narrator.narration import Narration
from mud.narrator.pick import notes
from mud.narrator.pick.lessons import Lessons
from mud.narrator.pick.picks import LONGEST_LINE

IMPOSSIBLE = "That is impossible. Nothing happens."
UNCHANGED = "Nothing changes."
_SETBACK = re.compile(r"\b(?:but|not|no|nothing|never|cannot|fail\w*|refus\w+|in vain)\b|n['’]t\b", re.IGNORECASE)
RECALLED_TOKENS = 2400
RECALLED_MESSAGES = 4  # Older ones are searched by meaning.


@dataclass(frozen=True, slots=True)
class Lengths:
    """In tokens."""

    style: int
    place: int
    result: int
    notes: int
    prose: int


BRIEF = Lengths(style=0, place=30, result=70, notes=140, prose=44)
AMPLE = Lengths(style=300, place=300, result=400, notes=1000, prose=0)


@dataclass(frozen=True, slots=True)
class Teller:
    model: Model
    lessons: Lessons
    lengths: Lengths

    async def deed(self, turn: Narration, result: str) -> None:
        result = clip(" ".join(result.split()), self.lengths.result)
        if self.lengths is not BRIEF:
            await self._narrate(turn, "deed", result=result)
            return
        # A small model's second sentence is where it starts to invent, and its first may only echo the report.
        first = await self._first_sentence(turn, self.prompt(turn, "deed", result=result), temperature=None)
        if first not in result and not belies_success(first, turn.outcomes):
            await turn.output.feed(first)

    async def answer(self, turn: Narration) -> str:
        recalled = await turn.context_for(tokens=RECALLED_TOKENS, window_messages=RECALLED_MESSAGES)
        known = notes.for_a_question(turn.handoff.line, scene_of(turn.view), recalled, self.lengths.notes)
        return await self._narrate(turn, "answer", notes=known)

    async def speech(self, turn: Narration, npc: str) -> str:
        recalled = await turn.context_for([npc], tokens=RECALLED_TOKENS, window_messages=0)
        scene = scene_of(turn.view)
        person = next((person for person in scene.people if person.id == npc), None)
        if person is None:  # They left while the model thought.
            return ""
        known = notes.for_a_reply(turn.handoff.line, scene, person, recalled, self.lengths.notes)
        return await self._narrate(turn, "speech", person=person, notes=known)

    async def sentence(self, turn: Narration, lesson: str, **values: object) -> str:
        """One that is fit to keep in the world, or none."""
        first = await self._first_sentence(turn, self.prompt(turn, lesson, **values), temperature=0)
        return first if first and await turn.may_store(first) else ""

    async def _first_sentence(self, turn: Narration, prompt: Sequence[Message], temperature: float | None) -> str:
        prose = ProseFilter()
        sentences: list[str] = []
        request = turn.request(prompt, max_tokens=self.lengths.prose or None, temperature=temperature)
        async with aclosing(self.model.stream(request)) as chunks:
            async for chunk in chunks:
                if sentences := prose.finish(chunk.cut_off) if isinstance(chunk, Reply) else prose.feed(chunk):
                    break
        return sentences[0].strip() if sentences else ""

    def prompt(self, turn: Narration, lesson: str, **values: object) -> tuple[Message, ...]:
        scene, style = scene_of(turn.view), turn.view.world.settings.style
        return self.lessons.filled(
            lesson,
            scene=scene,
            place=clip(scene.description, self.lengths.place) or "It is too dark to see.",
            style=clip(" ".join(style.split()), self.lengths.style) if self.lengths.style else "",
            language="" if turn.player.language.startswith("en") else turn.player.language,
            line=turn.handoff.line[:LONGEST_LINE],
            **values,
        )

    async def _narrate(self, turn: Narration, lesson: str, **values: object) -> str:
        return await turn.narrate(self.prompt(turn, lesson, **values), max_tokens=self.lengths.prose or None)


def belies_success(sentence: str, outcomes: Sequence[Outcome]) -> bool:
    """A small model likes a setback, even straight after the engine has said that the deed was done."""
    verbs = {event.verb for outcome in outcomes for event in outcome.events}
    has_worked = any(outcome.record for outcome in outcomes) and verbs.isdisjoint(("rebuff", "gesture"))
    return has_worked and bool(_SETBACK.search(sentence))
