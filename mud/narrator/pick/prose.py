"""The prose of a picked turn. Each kind has a short prompt of its own."""

import re
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial

from memory.tokens import clip, estimate_tokens
from mud.agent.model import Message, Model, Reply
from mud.agent.prose import ProseFilter
from mud.engine.core.things import Item, Npc, Thing
from mud.engine.core.view import View
from mud.engine.options import options
from mud.engine.scene import Person, scene_of
from mud.narrator import personas
from mud.narrator.lore.selection import ChosenLore
from mud.narrator.narration import Narration
from mud.narrator.pick import grounding, notes
from mud.narrator.pick.by_grammar import GrammarModel
from mud.narrator.pick.choices import things_named
from mud.narrator.pick.few_shot import FewShotPrompts
from mud.narrator.pick.picks import Kind, line_of
from mud.narrator.pick.spellings import stems_of

# The result that the model is told of, and the words with which a small one must begin.
NO_DEED: dict[Kind, tuple[str, str]] = {
    "impossible": ("It cannot be done here. Nothing happens.", "There is no"),
    "refusal": ("The player does not do it. Nothing happens.", "You decide"),
    "idle": ("Nothing changes.", "You"),
}
MOVES_A_THING = ("take", "drop", "put", "give", "sell", "throw", "open", "close", "lock", "unlock")
RETRY_TEMPERATURE = 0.6
RECALLED_TOKENS = 2400
RECALLED_MESSAGES = 4  # Older ones are searched by meaning.
FREQUENT = ("deed", "speech", "answer")


@dataclass(frozen=True, slots=True)
class Lengths:
    """How much of each part a prompt holds, in tokens."""

    style: int
    intro: int
    place: int
    persona: int
    notes: int
    prose: int | None  # None leaves it to the model's settings.
    # A longer report is the author's own prose, which a small model would only blur.
    longest_report_to_add_to: int


BRIEF = Lengths(style=120, intro=70, place=90, persona=200, notes=140, prose=44, longest_report_to_add_to=24)
AMPLE = Lengths(style=300, intro=200, place=300, persona=1000, notes=1000, prose=None, longest_report_to_add_to=400)


class ProseWriter:
    """Has the model describe a deed, answer a question or speak for an NPC."""

    def __init__(self, model: Model, prompts: FewShotPrompts, lengths: Lengths) -> None:
        self._model = model
        self._prompts = prompts
        self._lengths = lengths
        if isinstance(model, GrammarModel):
            for name in FREQUENT:
                model.keep_cached(prompts.opening(name))

    def can_add_to(self, report: str, verb: str = "") -> bool:
        """A small model muddles where things are, so it is not asked about a deed that only moves one."""
        if self._lengths is BRIEF and verb in MOVES_A_THING:
            return False
        return estimate_tokens(report) <= self._lengths.longest_report_to_add_to

    async def read_ahead(self, model: GrammarModel, view: View) -> None:
        """Each prompt, as far as it does not depend on the line."""
        person = next((person for person in scene_of(view).people if person.persona), None)
        for name in FREQUENT:
            if person or name != "speech":
                await model.read_ahead(self._prompt(view, name, line="", notes=(), result="", person=person))

    async def deed(self, turn: Narration, result: str, things: Sequence[Thing] = ()) -> str:
        """Add to the engine's report. A small model only describes the thing that was used, from its author's words."""
        described = [thing for thing in things if isinstance(thing, Item) and thing.definition.description][-1:]
        known = [f"{thing.name}: {clip(thing.definition.description, self._lengths.notes // 3)}" for thing in described]
        if self._lengths is not BRIEF:
            known = notes.with_lore(await self._lore(turn), self._lengths.notes, known)
            return await self._narrate(turn, "deed", result=clip(result, AMPLE.longest_report_to_add_to), notes=known)
        if not described:
            return ""
        opening = f"{described[0].the}"
        return await self._tell_one_sentence(turn, opening[0].upper() + opening[1:], result=result, notes=known)

    async def no_deed(self, turn: Narration, kind: Kind) -> str:
        """Tell of a line that changes nothing."""
        result, opening = NO_DEED.get(kind, NO_DEED["idle"])
        known = notes.with_lore(await self._lore(turn), self._lengths.notes)
        if self._lengths is not BRIEF:
            return await self._narrate(turn, "deed", result=result, notes=known)
        return await self._tell_one_sentence(turn, opening, result=result, notes=known)

    async def answer(self, turn: Narration) -> str:
        recalled = await turn.context_for(tokens=RECALLED_TOKENS, window_messages=RECALLED_MESSAGES)
        lore = await self._lore(turn)
        known = notes.for_a_question(turn.handoff.line, scene_of(turn.view), recalled, lore, self._lengths.notes)
        return await self._narrate(turn, "answer", notes=known)

    async def speech(self, turn: Narration, npc: str) -> str:
        recalled = await turn.context_for([npc], tokens=RECALLED_TOKENS, window_messages=0)
        lore = await self._lore(turn, npc)
        scene = scene_of(turn.view)
        person = next((person for person in scene.people if person.id == npc), None)
        if person is None:  # They left while the model thought.
            return ""
        known = notes.for_a_reply(turn.handoff.line, scene, person, recalled, lore, self._lengths.notes)
        if isinstance(being := turn.view.being(npc), Npc) and being.definition.shop:
            wares = (turn.view.world.items[name].name for name in being.definition.shop.sells)
            known.insert(0, clip(f"You sell only: {', '.join(wares) or 'nothing'}.", self._lengths.notes // 2))
        return await self._narrate(turn, "speech", person=person, notes=known)

    async def sentence(self, turn: Narration, name: str, **values: object) -> str:
        """One that is fit to keep in the world, or none."""
        first = await self._first_sentence(turn, name, "", 0, **values)
        return first if first and await turn.may_store(first) else ""

    async def _lore(self, turn: Narration, *npcs: str) -> list[ChosenLore]:
        return await turn.lore(notes.lore_tokens(self._lengths.notes), *npcs)

    async def _tell_one_sentence(self, turn: Narration, opening: str, **values: object) -> str:
        """A small model's second sentence is where it starts to invent, and a given opening keeps it to the point."""
        sentence = await self._first_sentence(turn, "deed", opening, self._temperature(turn), **values)
        if opening == NO_DEED["impossible"][1]:
            sentence = _if_absent(turn.view, sentence.removeprefix(opening), opening)
        if sentence:
            source = self._prompt_for(turn, "deed", **values)[-1].content.partition("Place: ")[2]
            await turn.output.feed(grounding.grounded_part(source, sentence))
        return turn.output.prose

    async def _first_sentence(
        self, turn: Narration, name: str, opening: str, temperature: float | None, **values: object
    ) -> str:
        prose = ProseFilter([turn.memory.name])
        sentences = prose.feed(opening)
        prompt = (*self._prompt_for(turn, name, **values), *([Message("assistant", opening)] if opening else []))
        request = turn.request(prompt, max_tokens=self._lengths.prose, temperature=temperature)
        async with aclosing(self._model.stream(request)) as chunks:
            async for chunk in chunks:
                if sentences := prose.finish(chunk.cut_off) if isinstance(chunk, Reply) else prose.feed(chunk):
                    break
        return sentences[0].strip() if sentences else ""

    async def _narrate(self, turn: Narration, name: str, **values: object) -> str:
        prompt = self._prompt_for(turn, name, **values)
        return await turn.narrate(prompt, max_tokens=self._lengths.prose, temperature=self._temperature(turn))

    def _temperature(self, turn: Narration) -> float | None:
        """A small model invents least at 0, but /retry must be able to give other words."""
        return (RETRY_TEMPERATURE if turn.is_retry else 0) if self._lengths is BRIEF else None

    def _prompt_for(self, turn: Narration, name: str, **values: object) -> tuple[Message, ...]:
        prompt = self._prompt(turn.view, name, line=line_of(turn), **values)
        if self._lengths is BRIEF:
            check = grounding.is_grounded_answer if name == "answer" else grounding.has_no_new_name
            turn.is_grounded = partial(check, prompt[-1].content)
        return prompt

    def _prompt(self, view: View, name: str, **values: object) -> tuple[Message, ...]:
        scene, world = scene_of(view), view.world.settings
        if isinstance(person := values.get("person"), Person):
            values["person"] = personas.within(person, self._lengths.persona)
        return self._prompts.messages(
            name,
            scene=scene,
            place=clip(scene.description, self._lengths.place) or "It is too dark to see.",
            here=[*(seen.name for seen in (*scene.people, *scene.things)), *scene.players],
            style=clip(" ".join(world.style.split()), self._lengths.style),
            intro=clip(" ".join(view.filled(world.intro).split()), self._lengths.intro),
            language="" if view.language.startswith("en") else view.language,
            **values,
        )


def _if_absent(view: View, words: str, opening: str) -> str:
    """The sentence's first clause, unless what it says is missing is here after all."""
    missing = re.split(r"[,;.!]", words)[0].strip()
    noun = missing.partition(" here")[0]
    present = [view.here.description, *(option.means for option in options(view) if option.verb == "buy")]
    is_here = things_named(view, noun) or any(stems_of(noun) <= stems_of(text) for text in present)
    return "" if is_here or not noun else f"{opening} {missing}."
