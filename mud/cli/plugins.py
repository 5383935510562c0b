"""The `--plugins` setting, for every command that reads a world."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from mud.cli.failure import Failure
from mud.content.extensions import STANDARD_FORMAT, PluginError, WorldFormat
from mud.session.terminal.text import plain

if TYPE_CHECKING:
    from mud.api import Plugin


def add_plugins_flag(parser: argparse.ArgumentParser) -> None:
    """For a command that takes no other setting."""
    parser.add_argument("--plugins", metavar="NAMES", help="the plug-ins that the world needs, with commas between")
    parser.add_argument("--config", metavar="FILE", help="a file of settings, for its plugins (default: mud.toml)")


def format_from_flags(arguments: argparse.Namespace) -> WorldFormat:
    """Load the plug-ins that a command with `add_plugins_flag` was given, by flag, variable or file."""
    names = arguments.plugins
    if names is None:
        names = os.environ.get("MUD_PLUGINS", "").strip() or None
    if names is None and (arguments.config or os.environ.get("MUD_CONFIG") or Path("mud.toml").exists()):
        from mud.cli.settings import read_settings  # It imports most of the server, which doubles a check's time.

        names = read_settings(arguments).plugins
    return load_format(names)


def load_format(names: str | None) -> WorldFormat:
    """Load the plug-ins in the setting's value, or raise `Failure`."""
    if not names:
        return STANDARD_FORMAT
    try:
        return load_checked_plugins(filter(None, map(str.strip, names.split(","))))
    except PluginError as error:
        raise Failure(plain(str(error))) from None


def load_checked_plugins(sources: Iterable["Plugin | Path | str"]) -> WorldFormat:
    """`load_plugins`, which also raises `PluginError` for a name that the layers above the engine have built in."""
    # These import the engine, which a plain check does without.
    from mud.api.loader import load_plugins
    from mud.engine.core.registry import Registration, Registry

    world_format = load_plugins(sources)
    named = (each for each in world_format.extensions if isinstance(each, Registration))
    if any(plugin.commands or plugin.saveables or plugin.tools for plugin in named):
        from mud.session.reserved_names import check_reserved_names  # It imports most of the server.

        check_reserved_names(Registry(world_format))
    return world_format
