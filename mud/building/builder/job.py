"""Runs one build from request to proposal, on a temporary copy of the world.

A build with an error fails. A new warning, a playtest that now fails, new rooms or quests with no playtest, and a model
that stopped early are caveats.
"""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from mud.agent.model import Model, Payer
from mud.agent.skills import load_skills
from mud.agent.styles import ToolsStyle, XmlStyle
from mud.building.background import run_in_background
from mud.building.builder.compaction import CompactingStyle
from mud.building.builder.context import PlayerProfile
from mud.building.builder.draft import Draft
from mud.building.builder.draft_checks import DraftChecker
from mud.building.builder.draft_tools import Workspace
from mud.building.builder.events import Event
from mud.building.builder.prompt_templates import BuildPrompts
from mud.building.builder.proposals import Proposal
from mud.building.builder.research_tools import search_reference, web_tools
from mud.building.builder.settings import BuilderSettings
from mud.building.builder.workflow import UNTOUCHED, Workflow, WorkflowConfig
from mud.content.extensions import WorldFormat

SKILLS = Path(__file__).with_name("skills")
MOST_PROMPT_TOKENS = 48_000  # A larger context would only make each request cost more.
MOST_PAGE_TOKENS = 6_000
LONGEST_SUMMARY = 1_000


@dataclass(frozen=True, slots=True)
class BuildJob:
    """One build's model, settings and requester. It sets up the draft, prompts and tools for the workflow."""

    model: Model
    native_tool_calls: bool
    settings: BuilderSettings
    payer: Payer
    room: str
    profile: PlayerProfile | None
    world_format: WorldFormat

    async def run(self, proposal: Proposal, emit: Callable[[Event], None]) -> Proposal:
        """Run the build, and return `proposal` with the results filled in. Raises `BuildRefused`."""
        output_tokens = min(self.settings.builder_output_tokens, self.model.context_tokens // 4)
        # A third is held in reserve, as YAML takes more tokens than the estimate for prose allows.
        prompt_tokens = min(MOST_PROMPT_TOKENS, (self.model.context_tokens - output_tokens) * 2 // 3)
        skills = load_skills(SKILLS)
        url = self.settings.searxng_url
        config = WorkflowConfig(
            self.model,
            CompactingStyle(ToolsStyle() if self.native_tool_calls else XmlStyle(), prompt_tokens),
            self.payer,
            output_tokens,
            self.settings.builder_requests,
            [search_reference, *skills.tools(), *web_tools(str(url) if url else None)],
        )
        with tempfile.TemporaryDirectory(prefix="hearthwick-") as folder:
            draft = await run_in_background(partial(Draft, proposal.world, Path(folder)))
            checker = await run_in_background(partial(DraftChecker, draft, self.world_format))
            workspace = Workspace(draft, checker, min(MOST_PAGE_TOKENS, prompt_tokens // 5))
            prompts = await run_in_background(
                partial(BuildPrompts, workspace, skills, proposal.request, self.room, self.profile)
            )
            workflow = Workflow(workspace, prompts, config, emit)
            findings = await workflow.run()
        changes, halted = draft.changes(), [workflow.halt_reason] * bool(workflow.halt_reason)
        summary = "".join(filter(str.isprintable, " ".join(workflow.summary.split())))[:LONGEST_SUMMARY]
        diff = await run_in_background(lambda: "\n".join(change.diff() for change in changes))
        proposal = replace(proposal, summary=summary, changes=changes, diff=diff)
        if findings.errors:
            return replace(proposal, caveats=(*halted, "It left the world with errors.", *findings.errors))
        if not changes:
            return replace(proposal, caveats=(*halted, UNTOUCHED))
        return replace(proposal, status="pending", caveats=(*halted, *findings.warnings))
