"""Puts a narrator together for a style."""

import logging
from pathlib import Path

from mud.agent.budget import Budgets
from mud.agent.skills import load_skills
from mud.narrator.backstage import Backstage
from mud.narrator.calling import CallingFlow
from mud.narrator.narrator import Flow, Narrator
from mud.narrator.pick.flow import PickFlow
from mud.narrator.reactions import Reactions
from mud.narrator.rewording import Rewording
from mud.narrator.settings import NarratorSettings

log = logging.getLogger(__name__)


def assemble_narrator(
    backstage: Backstage, style: str, settings: NarratorSettings, data: Path, budgets: Budgets | None
) -> Narrator:
    skills = load_skills(backstage.engine.world.folder / "skills")
    for problem in skills.problems:
        log.warning("A skill is left out. %s:%d: %s", problem.file, problem.line, problem.message)
    calling = CallingFlow(style, backstage.templates, skills)
    flow: Flow = calling
    if style == "pick":
        flow = PickFlow(backstage.model, backstage.templates, backstage.memories.embedder)
    reactions = Reactions(backstage, settings.npc_reactions_per_hour)
    return Narrator(backstage, flow, calling, reactions, Rewording(backstage, data), budgets)
