"""The slash commands, Saveables and narrator's tools that are built in, whose names no plug-in may take."""

from mud.character_memory.saveables import ChatSystem, MemorySystem
from mud.engine.core.registry import Registry
from mud.narrator.factory import BUILT_IN_TOOL_NAMES
from mud.saves.engine_modules import ENGINE_MODULE_IDS

# Never add to this, or a plug-in that has the name would stop loading. Newer commands give way to a plug-in's instead.
_COMMANDS = """
    announce audit ban bans build charset color colour config debug delete-account delete-save despawn encoding export
    goto help history image images inspect key keys kick lang language load memories memory mute ooc options paging
    password persona picture reload reset-password restart retry save saves screenreader set settings spawn speech
    status stop transcript unban undo unmute voice width
"""
RESERVED_COMMANDS = frozenset(_COMMANDS.split())


def check_reserved_names(plugins: Registry) -> None:
    """Raise `PluginError` if a plug-in has taken one. It needs no running game."""
    save_ids = (*ENGINE_MODULE_IDS, ChatSystem.save_id, MemorySystem.save_id)
    plugins.check_reserved("slash command", lambda plugin: plugin.commands, RESERVED_COMMANDS)
    plugins.check_reserved("Saveable", lambda plugin: plugin.saveables, save_ids)
    plugins.check_reserved("narrator's tool", lambda plugin: plugin.tools, BUILT_IN_TOOL_NAMES)
