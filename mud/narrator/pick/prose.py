"""The prose of a picked turn. Each kind has a short prompt of its own."""

from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass

from memory.tokens import clip, estimate_tokens
from mud.agent.model import Message, Model, Reply
from mud.agent.prose import ProseFilter
from mud.engine.core.things import Item, Thing
from mud.engine.core.view import View
from mud.engine.scene import scene_of
from mud.narrator.narration import Narration
from mud.narrator.pick import notes
from mud.narrator.pick.by_grammar import GrammarModel
from mud.narrator.pick.few_shot import FewShotPrompts
from mud.narrator.pick.picks import line_of

IMPOSSIBLE = "It cannot be done here. Nothing happens."
HELD_BACK = "The player does not do it. Nothing happens."
UNCHANGED = "Nothing changes."
RECALLED_TOKENS = 2400
RECALLED_MESSAGES = 4  # Older ones are searched by meaning.
FREQUENT = ("deed", "speech", "answer")


@dataclass(frozen=True, slots=True)
class Lengths:
    """How much of each part a prompt holds, in tokens."""

    style: int
    intro: int
    place: int
    notes: int
    prose: int | None  # None leaves it to the model's settings.
    # A longer report is the author's own prose, which a small model would only blur.
    longest_report_to_add_to: int


BRIEF = Lengths(style=120, intro=70, place=90, notes=140, prose=64, longest_report_to_add_to=24)
AMPLE = Lengths(style=300, intro=200, place=300, notes=1000, prose=None, longest_report_to_add_to=400)


class ProseWriter:
    """Has the model describe a deed, answer a question or speak for an NPC."""

    def __init__(self, model: Model, prompts: FewShotPrompts, lengths: Lengths) -> None:
        self._model = model
        self._prompts = prompts
        self._lengths = lengths
        if isinstance(model, GrammarModel):
            for name in FREQUENT:
                model.keep_cached(prompts.opening(name))

    def can_add_to(self, report: str) -> bool:
        return estimate_tokens(report) <= self._lengths.longest_report_to_add_to

    async def read_ahead(self, model: GrammarModel, view: View) -> None:
        """Each prompt, as far as it does not depend on the line."""
        person = next((person for person in scene_of(view).people if person.persona), None)
        for name in FREQUENT:
            if person or name != "speech":
                await model.read_ahead(self._prompt(view, name, line="", notes=(), result="", person=person))

    async def deed(self, turn: Narration, result: str, things: Sequence[Thing] = ()) -> str:
        described = [thing for thing in things if isinstance(thing, Item) and thing.definition.description]
        known = [f"{thing.name}: {clip(thing.definition.description, self._lengths.notes // 4)}" for thing in described]
        values = {"result": clip(" ".join(result.split()), AMPLE.longest_report_to_add_to), "notes": known[-1:]}
        if self._lengths is not BRIEF:
            return await self._narrate(turn, "deed", **values)
        # A small model's second sentence is where it starts to invent, and its first may only echo the report.
        first = await self._first_sentence(turn, "deed", None, **values)
        if first not in result:
            await turn.output.feed(first)
        return turn.output.prose

    async def answer(self, turn: Narration) -> str:
        recalled = await turn.context_for(tokens=RECALLED_TOKENS, window_messages=RECALLED_MESSAGES)
        known = notes.for_a_question(turn.handoff.line, scene_of(turn.view), recalled, self._lengths.notes)
        return await self._narrate(turn, "answer", notes=known)

    async def speech(self, turn: Narration, npc: str) -> str:
        recalled = await turn.context_for([npc], tokens=RECALLED_TOKENS, window_messages=0)
        scene = scene_of(turn.view)
        person = next((person for person in scene.people if person.id == npc), None)
        if person is None:  # They left while the model thought.
            return ""
        known = notes.for_a_reply(turn.handoff.line, scene, person, recalled, self._lengths.notes)
        return await self._narrate(turn, "speech", person=person, notes=known)

    async def sentence(self, turn: Narration, name: str, **values: object) -> str:
        """One that is fit to keep in the world, or none."""
        first = await self._first_sentence(turn, name, 0, **values)
        return first if first and await turn.may_store(first) else ""

    async def _first_sentence(self, turn: Narration, name: str, temperature: float | None, **values: object) -> str:
        prose = ProseFilter([turn.memory.name])
        sentences: list[str] = []
        prompt = self._prompt(turn.view, name, line=line_of(turn), **values)
        request = turn.request(prompt, max_tokens=self._lengths.prose, temperature=temperature)
        async with aclosing(self._model.stream(request)) as chunks:
            async for chunk in chunks:
                if sentences := prose.finish(chunk.cut_off) if isinstance(chunk, Reply) else prose.feed(chunk):
                    break
        return sentences[0].strip() if sentences else ""

    async def _narrate(self, turn: Narration, name: str, **values: object) -> str:
        prompt = self._prompt(turn.view, name, line=line_of(turn), **values)
        return await turn.narrate(prompt, max_tokens=self._lengths.prose)

    def _prompt(self, view: View, name: str, **values: object) -> tuple[Message, ...]:
        scene, world = scene_of(view), view.world.settings
        return self._prompts.messages(
            name,
            scene=scene,
            place=clip(scene.description, self._lengths.place) or "It is too dark to see.",
            here=[*(seen.name for seen in (*scene.people, *scene.things)), *scene.players],
            style=clip(" ".join(world.style.split()), self._lengths.style),
            intro=clip(" ".join(world.intro.split()), self._lengths.intro),
            language="" if view.language.startswith("en") else view.language,
            **values,
        )
