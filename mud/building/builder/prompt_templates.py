"""Renders the builder's prompts from the Jinja templates under prompts/."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from memory.tokens import clip
from mud.agent.skills import Skills
from mud.building.builder import context
from mud.building.builder.context import PlayerProfile
from mud.building.builder.draft_tools import Workspace
from mud.building.errors import BuildRefused
from mud.building.world_files import HISTORY, MEMORY

MOST_FILES_NAMED = 40
HISTORY_CHARACTERS = 1_500


class BuildPrompts:
    """The system prompt and each step's task for one build. Creating it blocks, and may raise `BuildRefused`."""

    def __init__(
        self, workspace: Workspace, skills: Skills, request: str, room: str, profile: PlayerProfile | None
    ) -> None:
        self._draft = draft = workspace.draft
        self._page_tokens = workspace.page_tokens
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).with_name("prompts")),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        report, notes = workspace.checker.initial_report, dict(draft.texts((MEMORY, HISTORY)))
        if unread := sorted({MEMORY, HISTORY}.intersection(draft.names()) - notes.keys()):
            raise BuildRefused(f"{unread[0]} is not UTF-8 text. Save it as UTF-8.")
        self.rules = self._templates.get_template("rules.md").render(skills=skills.prompt())
        self._context = self._templates.get_template("context.md").render(
            request=request,
            settings=report.world and report.world.settings,
            counts=report.counts,
            files=draft.names(),
            most_files=MOST_FILES_NAMED,
            neighbours=context.neighbours(report, draft, request, [room, profile.room if profile else ""]),
            room=room,
            profile=profile,
            reusable=context.things_to_reuse(report.world, profile),
            memory=clip(notes.get(MEMORY, ""), self._page_tokens),
            history=notes.get(HISTORY, "")[-HISTORY_CHARACTERS:],
        )

    def task(self, step: str, plan: str = "", done: str = "", left: Sequence[str] = (), part: str = "") -> str:
        """The user message for a step: the request's context, then the step's instructions."""
        texts = {"plan": plan, "done": done, "left": "\n".join(left), "part": part}
        clipped = {name: clip(text, self._page_tokens) for name, text in texts.items()}
        task = self._templates.get_template("task.md").render(clipped, step=step, changed=self._draft.changed())
        return f"{self._context.strip()}\n\n{task.strip()}"
