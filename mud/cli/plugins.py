"""The `--plugins` setting, for every command that reads a world."""

import argparse
import os
from pathlib import Path

from mud.cli.failure import Failure
from mud.content.extensions import STANDARD_FORMAT, PluginError, WorldFormat
from mud.session.terminal_text import plain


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
    from mud.api.loader import load_plugins  # It imports the engine, which a plain check does without.

    try:
        return load_plugins(filter(None, map(str.strip, names.split(","))))
    except PluginError as error:
        raise Failure(plain(str(error))) from None
