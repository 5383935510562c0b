"""Conducts a turn in the `tools`, `xml` and `json` styles: builds the prompt and runs the agent loop."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from memory import estimate_tokens
from mud.agent.model import Message
from mud.agent.skills import Skills
from mud.agent.styles import JsonStyle, Style, ToolsStyle, XmlStyle
from mud.agent.tools import Toolbox
from mud.character_memory.prompt_context import MemoryContext
from mud.engine.player_settings import settings_of
from mud.narrator.narration import Narration
from mud.narrator.templates import Templates
from mud.narrator.tool_styles import history
from mud.narrator.tool_styles.json_commands import bring_about, to_call
from mud.narrator.tool_styles.prompt import build_messages, describe_scene, prompt_tokens
from mud.narrator.tool_styles.tools import GAME_TOOLS, MEMORY_TOOLS

MEMORIES_FOR_AN_ACTION = 3
LORE_FOR_A_SLOW_MODEL = 100
_LOOKS_BACK = re.compile(
    r"[?？؟]|^\W*(?:who|what|when|where|why|which|how|is|are|was|were|did|does|do you|do i|have i)\b"
    r"|\b(?:remember|recall|remind|tell me|think back|earlier|again)\b",
    re.IGNORECASE,
)

Shape = Callable[[Sequence[Message]], list[Message]]


class ToolFlow:
    """The `NarrationFlow` for models that make calls. It also answers /ooc in every style."""

    def __init__(self, style: str, templates: Templates) -> None:
        self._name = style
        self._templates = templates
        self.set_skills(Skills())

    def set_skills(self, skills: Skills) -> None:
        """Use a newly loaded world's skills."""
        self._skills = skills
        self._tools = (*GAME_TOOLS, *skills.tools())

    async def play(self, turn: Narration) -> None:
        if self._name == "json":
            style = JsonStyle(self._templates.render("json"), to_call)
            await self._run_task(turn, "turn", Toolbox([bring_about]), style, history.as_json)
        elif self._name == "xml":
            await self._run_task(turn, "turn", self._toolbox(turn), XmlStyle(), history.as_xml)
        else:
            await self._run_task(turn, "turn", self._toolbox(turn), ToolsStyle(), history.as_tool_calls)

    async def retell(self, turn: Narration) -> None:
        await self._run_task(turn, "retry", Toolbox(), None, history.without_calls)

    async def answer_ooc(self, turn: Narration) -> None:
        """Answer out of character."""
        toolbox = Toolbox(MEMORY_TOOLS if self._name in ("tools", "xml") else ())
        await self._run_task(turn, "ooc", toolbox, XmlStyle() if self._name == "xml" else None, history.without_calls)

    async def _run_task(self, turn: Narration, task: str, toolbox: Toolbox, style: Style | None, shape: Shape) -> None:
        rules, scene = self._rules(turn, task), describe_scene(turn)
        tools = "".join(spec.as_sent for spec in toolbox.specs)
        view = turn.view
        present = [npc.id for npc in view.npcs_in(view.room)] if view.is_lit(view.room) else []
        npcs = list(dict.fromkeys([*(turn.log.listeners or present[:2]), *turn.log.companions]))
        scene = f"{scene}\n{await self._lore(turn, turn.log.hearers if turn.log.listeners else present)}".strip()
        recalled = await turn.context_for(npcs, estimate_tokens(rules + tools + scene), **self._bounds(turn))

        def messages(recalled: MemoryContext) -> list[Message]:
            return build_messages(turn, task, rules, scene, replace(recalled, window=shape(recalled.window)))

        async def compact() -> list[Message]:
            shorter = turn.log.without_this_turn(await turn.memory.shrink_window())
            return messages(replace(recalled, window=shorter, memories=recalled.memories[:3], recent=[]))

        await turn.run_loop(turn.request(messages(recalled)), toolbox, style, compact)

    async def _lore(self, turn: Narration, speakers: Sequence[str]) -> str:
        tokens = LORE_FOR_A_SLOW_MODEL if self._name == "pick" else prompt_tokens(turn) // 5
        chosen = await turn.lore(tokens, *(speakers if turn.in_character else ()))
        return self._templates.render("lore", lore=chosen) if chosen else ""

    def _toolbox(self, turn: Narration) -> Toolbox:
        return Toolbox(
            [*self._tools, *(each for provide in turn.services.tool_providers for each in provide(turn.character))]
        )

    def _bounds(self, turn: Narration) -> dict[str, int]:
        """Limits on the memories retrieved for this turn."""
        if self._name == "pick":  # Such models read slowly, and come here only for /ooc.
            return {"tokens": 200, "window_messages": 2}
        line = turn.handoff.line
        is_talk = turn.log.listeners or not turn.in_character or _LOOKS_BACK.search(line)
        # No server can cache memories, and a deed seldom needs many. The model can still ask for more.
        return {} if is_talk else {"most_memories": MEMORIES_FOR_AN_ACTION}

    def _rules(self, turn: Narration, task: str) -> str:
        skills = self._skills
        if self._name == "json" or task == "retry":  # With no tool to read the others.
            skills = Skills(tuple(skill for skill in skills.skills if skill.always))
        return self._templates.render(
            "ooc_rules" if task == "ooc" else "rules",
            world=turn.engine.world.settings,
            name=turn.memory.name,
            language=turn.player.language,
            settings=settings_of(turn.engine.state, turn.character),
            is_guest=turn.player.is_guest,
            style="prose" if task == "retry" else self._name,
            skills=skills.prompt(),
        )
