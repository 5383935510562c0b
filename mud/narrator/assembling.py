"""Puts a narrator together for a style."""

from pathlib import Path

from mud.agent.budget import Budgets
from mud.narrator.backstage import Backstage
from mud.narrator.calling import CallingFlow
from mud.narrator.narrator import Flow, Narrator
from mud.narrator.pick.flow import PickFlow
from mud.narrator.reactions import Reactions
from mud.narrator.rewording import Rewording
from mud.narrator.settings import NarratorSettings


def assemble_narrator(
    backstage: Backstage, style: str, settings: NarratorSettings, data: Path, budgets: Budgets | None
) -> Narrator:
    calling = CallingFlow(style, backstage.templates)
    flow: Flow = calling
    if style == "pick":
        flow = PickFlow(backstage.model, backstage.templates, backstage.memories.embedder)
    reactions = Reactions(backstage, settings.npc_reactions_per_hour)
    narrator = Narrator(backstage, flow, calling, reactions, Rewording(backstage, data), budgets)
    narrator.prepare_for(backstage.engine.world)()
    return narrator
