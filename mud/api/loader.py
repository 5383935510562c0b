"""Imports the plug-ins that the admin has named."""

import hashlib
import sys
import traceback
from collections.abc import Iterable
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType

from mud.api.isolation import FAULTS
from mud.api.plugin import Plugin
from mud.content.extensions import STANDARD_FORMAT, PluginError, WorldFormat
from mud.engine.core.registry import Registry
from mud.engine.verbs import all_verbs

ENTRY_POINT_GROUP = "hearthwick.plugins"

_OUR_CODE = str(Path(__file__).parents[1])


def load_plugins(sources: Iterable[Plugin | Path | str]) -> WorldFormat:
    """The format to load a world with, so that a game of that world has these plug-ins. Raises `PluginError`.

    A source is a `.py` file, the name of an installed entry point, a module's name, or a `Plugin`.
    """
    distinct = dict.fromkeys(_resolved(source) for source in sources)
    plugins = dict.fromkeys(source if isinstance(source, Plugin) else _load(source) for source in distinct)
    if not plugins:
        return STANDARD_FORMAT
    world_format = WorldFormat(plugin.registration for plugin in plugins)
    all_verbs(Registry(world_format))  # So that a clash is found before any world or data is read.
    return world_format


def is_file_name(source: str) -> bool:
    """Whether a plug-in is named by its path, and not as a module or entry point."""
    return source.lower().endswith(".py") or "/" in source


def _resolved(source: Plugin | Path | str) -> Plugin | Path | str:
    is_file = isinstance(source, Path) or (isinstance(source, str) and is_file_name(source))
    return Path(str(source)).expanduser().resolve() if is_file else source


def _load(source: Path | str) -> Plugin:
    if isinstance(source, Path) and not source.is_file():
        raise PluginError(f"There is no plug-in file {source}.")
    try:
        found = _run_file(source) if isinstance(source, Path) else _import(source)
    except FAULTS as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            installed = ", ".join(sorted(entry_points(group=ENTRY_POINT_GROUP).names)) or "none"
            advice = f"Name a .py file, an importable module or an installed plug-in (installed: {installed})."
            if Path(f"{source}.py").is_file():
                advice = f"Did you mean the file {source}.py?"
            raise PluginError(f"There is no plug-in {source}. {advice}") from None
        raise PluginError(f"The plug-in {source} failed to load: {_cause(error)}") from error
    plugin = found if isinstance(found, Plugin) else getattr(found, "plugin", None)
    if not isinstance(plugin, Plugin):
        raise PluginError(f'{source} is not a plug-in: it needs a line such as `plugin = Plugin("name")`.')
    return plugin


def _import(name: str) -> object:
    offered = next(iter(entry_points(group=ENTRY_POINT_GROUP, name=name)), None)
    return offered.load() if offered else import_module(name)


def _run_file(path: Path) -> ModuleType:
    # Under a name of its own, so that a plug-in called random.py hides no library.
    name = f"_mud_plugin_{hashlib.sha256(bytes(path)).hexdigest()[:16]}"
    module = sys.modules[name] = ModuleType(name)  # Pydantic and dataclasses look annotations up there.
    module.__file__, module.__spec__ = str(path), spec_from_file_location(name, path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))  # Not through a .pyc, which can miss a quick edit.
    return module


def _cause(error: BaseException) -> str:
    """One line, with the last place in the plug-in's own code."""
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg} ({Path(error.filename or '').name}, line {error.lineno})"
    frames = traceback.extract_tb(error.__traceback__)
    modules = [frame for frame in frames if frame.name == "<module>" and not frame.filename.startswith(_OUR_CODE)]
    own = [frame for frame in frames if modules and frame.filename == modules[0].filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {' '.join(str(error).split())}{where}"
