"""The prose of a picked turn. Each kind has a short prompt of its own."""

from dataclasses import dataclass

from memory.tokens import clip
from mud.agent.completion import complete
from mud.agent.model import Message, Model
from mud.agent.prose import sentences_of
from mud.engine.scene import scene_of
from mud.narrator.narration import Narration
from mud.narrator.pick import notes
from mud.narrator.pick.lessons import Lessons
from mud.narrator.pick.picks import LONGEST_LINE

IMPOSSIBLE = "That is impossible. Nothing happens."
UNCHANGED = "Nothing changes."
RECALLED_TOKENS = 2400
RECALLED_MESSAGES = 20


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

    async def deed(self, turn: Narration, result: str) -> str:
        return await self._narrate(turn, "deed", result=clip(" ".join(result.split()), self.lengths.result))

    async def answer(self, turn: Narration) -> str:
        recalled = await turn.recollect(tokens=RECALLED_TOKENS, window_messages=RECALLED_MESSAGES)
        known = notes.for_a_question(turn.handoff.line, scene_of(turn.view), recalled, self.lengths.notes)
        return await self._narrate(turn, "answer", notes=known)

    async def speech(self, turn: Narration, npc: str) -> str:
        recalled = await turn.recollect([npc], tokens=RECALLED_TOKENS, window_messages=0)
        scene = scene_of(turn.view)
        person = next((person for person in scene.people if person.id == npc), None)
        if person is None:  # They left while the model thought.
            return ""
        known = notes.for_a_reply(turn.handoff.line, scene, person, recalled, self.lengths.notes)
        return await self._narrate(turn, "speech", person=person, notes=known)

    async def sentence(self, turn: Narration, lesson: str, **values: object) -> str:
        """One that is fit to keep in the world, or none."""
        request = turn.request(
            self.prompt(turn, lesson, **values), max_tokens=self.lengths.prose or None, temperature=0
        )
        first = "".join(sentences_of((await complete(self.model, request)).text)[:1]).strip()
        return first if first and await turn.admits(first) else ""

    def prompt(self, turn: Narration, lesson: str, **values: object) -> tuple[Message, ...]:
        scene, style = scene_of(turn.view), turn.view.world.settings.style
        return self.lessons.filled(
            lesson,
            scene=scene,
            place=clip(scene.description, self.lengths.place) or "It is too dark to see.",
            style=clip(" ".join(style.split()), self.lengths.style) if self.lengths.style else "",
            line=turn.handoff.line[:LONGEST_LINE],
            **values,
        )

    async def _narrate(self, turn: Narration, lesson: str, **values: object) -> str:
        return await turn.narrate(self.prompt(turn, lesson, **values), max_tokens=self.lengths.prose or None)
