"""Gets parts from a model: a line at a time from the embedded one, or a section at a time as JSON from an API."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import replace
from typing import Protocol

from mud.agent.completion import complete
from mud.agent.lenient_json import read_object
from mud.agent.model import Fault, Message, Model, ModelError, Request
from mud.building.generator.manuscript import LONGEST_PROSE, MOST_WORDS, InvalidPart, Manuscript, Part, is_finished
from mud.engine.words import bare

TEMPERATURES = (0.7, 0.9, 1.1)  # One for each attempt, so that a second differs from the first.
NAME_TOKENS = 14
SPARE_TOKENS = 45  # For the sentence that is under way when a passage is long enough.
SECTION_TOKENS = 1_500
SECTION_SECONDS = 600
# These spoil one attempt. Any other fault means that there is no model to write with.
PASSING_FAULTS = (Fault.BAD_REPLY, Fault.FILTERED, Fault.CONTEXT_TOO_LONG)

TASK = """\
Write the notes for a text adventure game with this premise: {premise}

Write in English. Be concrete and vivid, keep to the premise and its period, and never repeat yourself. \
Call the player "you", in the present tense. Use short sentences and short names."""
JSON_RULES = """\
Be bold: give people motives and voices of their own, and let the places tell the story. A description is two or three \
sentences. The map is fixed, so name no exits or compass directions, and keep people and portable things out of \
descriptions of rooms. <key> stands for what you write under that key. Reply with one JSON object and nothing else."""


class Writer(Protocol):
    """A way to have a model write."""

    def write(self, parts: tuple[Part, ...], manuscript: Manuscript) -> AsyncIterator[Part]:
        """Add each part to the manuscript, as stock text if need be, and yield it. Raises `ModelError`."""


class LineWriter:
    """Has the model fill in one growing list of `Label: text` lines, so its prompt cache reads each line once.

    It needs a model that goes on from a last message of the assistant's.
    """

    def __init__(self, model: Model, premise: str, request: Request) -> None:
        self._model = model
        self._request = request
        self._task = Message("user", TASK.format(premise=premise))
        self._notes = ""

    async def write(self, parts: tuple[Part, ...], manuscript: Manuscript) -> AsyncIterator[Part]:
        for part in parts:
            label, lead = manuscript.fill(part.label), manuscript.fill(part.lead)
            for attempt, temperature in enumerate(TEMPERATURES):
                nudge = " (short, and unlike any above)" * bool(attempt)
                try:
                    manuscript.accept(part, await self._line(part, f"{label}{nudge}:", lead, temperature))
                    break
                except InvalidPart:
                    continue
            else:
                manuscript.use_stock(part)
            article = f"{lead} " * (part.is_name and lead.isalpha())
            self._notes += f"{label}: {article}{bare(manuscript[part.key]) if article else manuscript[part.key]}\n"
            yield part

    async def _line(self, part: Part, label: str, lead: str, temperature: float) -> str:
        begun = Message("assistant", f"{self._notes}{label} {lead}".rstrip())
        tokens = NAME_TOKENS if part.is_name else part.words * 4 // 3 + SPARE_TOKENS
        request = replace(self._request, messages=(self._task, begun), max_tokens=tokens, temperature=temperature)
        text = "" if part.is_name and lead.isalpha() else lead
        try:
            async with aclosing(self._model.stream(request)) as pieces:
                async for piece in pieces:
                    if isinstance(piece, str) and is_finished(part, text := text + piece):
                        break
        except ModelError as error:
            if error.fault not in PASSING_FAULTS:
                raise
        return text.lstrip().partition("\n")[0]


class JsonWriter:
    """Asks for a section as one JSON object, and then again for the parts that broke their rules."""

    def __init__(self, model: Model, premise: str, request: Request) -> None:
        self._model = model
        self._request = replace(request, max_tokens=min(SECTION_TOKENS, model.context_tokens // 3), json_object=True)
        self._task = Message("system", f"{TASK.format(premise=premise)}\n{JSON_RULES}")

    async def write(self, parts: tuple[Part, ...], manuscript: Manuscript) -> AsyncIterator[Part]:
        wanted = dict.fromkeys(parts, "")
        for _attempt in TEMPERATURES:
            answer = await self._ask(wanted, manuscript) if wanted else {}
            for part in list(wanted):
                try:
                    manuscript.accept(part, answer.get(part.key))
                    del wanted[part]
                except InvalidPart as reason:
                    wanted[part] = f" Your last try was refused: {reason}."
        for part in parts:
            if part in wanted:
                manuscript.use_stock(part)
            yield part

    async def _ask(self, wanted: dict[Part, str], manuscript: Manuscript) -> dict[str, object]:
        properties = {part.key: _schema(part, manuscript, complaint) for part, complaint in wanted.items()}
        schema = {"type": "object", "properties": properties, "required": list(properties)}
        question = f"Written so far:\n{self._so_far(manuscript)}\n\nNow write to this schema:\n{json.dumps(schema)}"
        request = replace(self._request, messages=(self._task, Message("user", question)))
        try:
            text = (await complete(self._model, request, SECTION_SECONDS)).text
        except ModelError as error:
            if error.fault not in PASSING_FAULTS:
                raise
            return {}
        return read_object(text[text.find("{") : text.rfind("}") + 1]) or {}

    def _so_far(self, manuscript: Manuscript) -> str:
        """Every name, and as many passages as suit the context: about a quarter of it."""
        room, shown = self._model.context_tokens, {}
        for key, text in manuscript.texts.items():
            if manuscript.parts[key].is_name or (room := room - len(text)) > 0:
                shown[key] = text
        return json.dumps(shown, ensure_ascii=False)


def _schema(part: Part, manuscript: Manuscript, complaint: str) -> dict[str, object]:
    form = "Only the spoken words." if part.kind == "speech" else f"At most {LONGEST_PROSE} characters."
    if part.is_name:
        form = f"At most {MOST_WORDS[part.kind]} words." if part.kind != "word" else ""
    return {"type": "string", "description": f"{manuscript.fill(part.label)}. {form}{complaint}".strip()}
