"""The slash commands, Saveables and narrator's tools that are built in, whose names no plug-in may take."""

import inspect
import pkgutil
from importlib import import_module

from mud.character_memory.saveables import ChatSystem, MemorySystem
from mud.engine.core.registry import Registry
from mud.narrator.factory import BUILT_IN_TOOL_NAMES
from mud.saves.engine_modules import ENGINE_MODULE_IDS
from mud.session import commands
from mud.session.commands.command import declared_commands


def check_reserved_names(plugins: Registry) -> None:
    """Raise `PluginError` if a plug-in has taken one. It needs no running game."""
    save_ids = (*ENGINE_MODULE_IDS, ChatSystem.save_id, MemorySystem.save_id)
    plugins.check_reserved("slash command", lambda plugin: plugin.commands, _slash_command_names())
    plugins.check_reserved("Saveable", lambda plugin: plugin.saveables, save_ids)
    plugins.check_reserved("narrator's tool", lambda plugin: plugin.tools, BUILT_IN_TOOL_NAMES)


def _slash_command_names() -> set[str]:
    modules = (import_module(found.name) for found in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."))
    groups = (group for module in modules for _name, group in inspect.getmembers(module, inspect.isclass))
    return {name for group in groups for command in declared_commands(group) for name in command.names}
