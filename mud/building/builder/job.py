"""Carries one request through on a staged copy, to a proposal or a failure."""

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
from mud.building.builder.draft_checks import Inspector
from mud.building.builder.draft_tools import Bench
from mud.building.builder.events import Event
from mud.building.builder.prompt_templates import Briefing
from mud.building.builder.proposals import Proposal
from mud.building.builder.research_tools import search_reference, web_tools
from mud.building.builder.settings import BuilderSettings
from mud.building.builder.workflow import UNTOUCHED, Flow, Means

SKILLS = Path(__file__).with_name("skills")
MOST_PROMPT_TOKENS = 48_000  # A larger context would only make each request dearer.
MOST_PAGE_TOKENS = 6_000
LONGEST_SUMMARY = 1_000


@dataclass(frozen=True, slots=True)
class Commission:
    model: Model
    calls_functions: bool
    settings: BuilderSettings
    payer: Payer
    room: str
    profile: PlayerProfile | None

    async def carry_out(self, blank: Proposal, emit: Callable[[Event], None]) -> Proposal:
        """`blank` has the world and the request. Raises `BuildRefused`."""
        output_tokens = min(self.settings.builder_output_tokens, self.model.context_tokens // 4)
        # A third is kept in hand, as YAML takes more tokens than the estimate for prose allows.
        prompt_tokens = min(MOST_PROMPT_TOKENS, (self.model.context_tokens - output_tokens) * 2 // 3)
        skills = load_skills(SKILLS)
        url = self.settings.searxng_url
        means = Means(
            self.model,
            CompactingStyle(ToolsStyle() if self.calls_functions else XmlStyle(), prompt_tokens),
            self.payer,
            output_tokens,
            self.settings.builder_requests,
            [search_reference, *skills.tools(), *web_tools(str(url) if url else None)],
        )
        with tempfile.TemporaryDirectory(prefix="hearthwick-") as stage:
            draft = await run_in_background(partial(Draft, blank.world, Path(stage)))
            bench = Bench(
                draft, await run_in_background(partial(Inspector, draft)), min(MOST_PAGE_TOKENS, prompt_tokens // 5)
            )
            briefing = await run_in_background(partial(Briefing, bench, skills, blank.request, self.room, self.profile))
            flow = Flow(bench, briefing, means, emit)
            findings = await flow.run()
        changes, halt = draft.changes(), [flow.halt] * bool(flow.halt)
        summary = "".join(filter(str.isprintable, " ".join(flow.summary.split())))[:LONGEST_SUMMARY]
        diff = await run_in_background(lambda: "\n".join(change.diff() for change in changes))
        proposal = replace(blank, summary=summary, changes=changes, diff=diff)
        if findings.errors:
            return replace(proposal, caveats=(*halt, "It left the world with errors.", *findings.errors))
        if not changes:
            return replace(proposal, caveats=(*halt, UNTOUCHED))
        return replace(proposal, status="pending", caveats=(*halt, *findings.doubts))
