"""Builds a narrator for one of the `--llm-style` values."""

from pathlib import Path

from mud.agent.budget import Budgets
from mud.narrator.background.generated_text import GeneratedText
from mud.narrator.background.npc_reactions import NpcReactions
from mud.narrator.background.read_ahead import ReadAhead
from mud.narrator.narrator import NarrationFlow, Narrator
from mud.narrator.pick.by_grammar import GrammarModel
from mud.narrator.pick.flow import PickFlow
from mud.narrator.services import NarratorServices
from mud.narrator.settings import NarratorSettings
from mud.narrator.tool_styles.flow import ToolFlow
from mud.narrator.tool_styles.tools import GAME_TOOLS, plugin_tool

OTHER_TOOLS = ("read_skill", "show_picture")  # Built in, but offered only in some games.
BUILT_IN_TOOL_NAMES = (*(each.spec.name for each in GAME_TOOLS), *OTHER_TOOLS)


def build_narrator(
    services: NarratorServices, style: str, settings: NarratorSettings, data: Path, budgets: Budgets | None
) -> Narrator:
    """Wire up the narrator's parts, and load the current world's skills and generated text."""
    plugins = services.engine.plugins
    added_tools = [plugin_tool(name, function) for name, function in plugins.tools.items()]
    services.tool_providers.append(lambda _character: added_tools)
    tool_flow = ToolFlow(style, services.templates)
    flow: NarrationFlow = tool_flow
    read_ahead = None
    if style == "pick":
        flow = picking = PickFlow(services.model, services.templates, services.memories.embedder)
        read_ahead = ReadAhead(services, picking.read_ahead) if isinstance(services.model, GrammarModel) else None
    reactions = NpcReactions(services, settings.npc_reactions_per_hour)
    narrator = Narrator(services, flow, tool_flow, reactions, GeneratedText(services, data), budgets, read_ahead)
    narrator.prepare_for(services.engine.world)()
    return narrator
