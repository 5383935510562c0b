"""api.md: the public Python names, with their signatures and docstrings as the source has them."""

from collections.abc import Iterator
from importlib import import_module

import griffe

from scripts.docs.markdown import ROOT, codes

# None stands for the module's `__all__`.
MODULES = {
    "mud.api": None,
    "mud.testing": "start_game PluginGame PluginPlayer",
    "mud.saves": None,
    "mud.agent.loop": "run_agent",
    "memory": None,
}
# The classes that the engine shares with plug-ins have other members too, which are internal. Any other class shows
# all its methods, and each attribute that has a docstring.
MEMBERS = {
    "View": "actor room here world now moment items_in npcs_in characters_in thing being place_of holder_of is_lit "
    "filled counter",
    "Turn": "tell tell_room report dice serial",
    **dict.fromkeys(("Text", "World", "Character", "Door"), ""),
    "PluginGame": "join wait restart",
}
# Nobody else calls their constructors.
MADE_BY_THE_GAME = (
    "View",
    "Turn",
    "World",
    "Text",
    "StateVar",
    "Timer",
    "Section",
    "PluginGame",
    "PluginPlayer",
    "Memory",
    "Recall",
)
LINE_LENGTH = 88

Documented = griffe.Object | griffe.Alias


def page() -> Iterator[str]:
    yield "# Python API"
    yield (
        "Releases keep these names, and the members shown, working. Every other module, class and function is "
        "internal. [Plug-ins](../guides/plugins.md) explains how `mud.api` is used."
    )
    loader = griffe.GriffeLoader(search_paths=[ROOT], allow_inspection=False)
    for package in ("mud", "memory"):
        loader.load(package)
    for path, listed in MODULES.items():
        module = loader.modules_collection[path]
        names = listed.split() if listed else import_module(path).__all__
        yield f"## `{path}`"
        # The classes that a reader starts from come first.
        for name in sorted(names, key=lambda name: name not in ("Plugin", "View", "Turn", "Library", "Memory")):
            yield from _entry(module[name])


def _entry(found: Documented) -> Iterator[str]:
    yield f"### `{found.name}`"
    if found.is_attribute:
        yield f"```python\n{found.name} = {found.value}\n```" if found.name == "Thing" else ""  # type: ignore[union-attr]
    elif found.name not in (*MADE_BY_THE_GAME, "start_game") and not _is_model(found):
        yield _signature(found, found.name)
    if not found.docstring:
        raise ValueError(f"{found.path} needs a docstring.")
    yield found.docstring.value
    if not found.is_class:
        return
    if (constructor := found.members.get("__init__")) and constructor.docstring:
        yield constructor.docstring.value
    names = MEMBERS[found.name].split() if found.name in MEMBERS else found.members
    members = [found.members[name] for name in names if not name.startswith("_")]
    yield codes(member.name for member in members if member.name.isupper())  # An enumeration's.
    for member in members:
        if member.docstring or member.is_function:
            yield f"#### `{found.name}.{member.name}`"
            yield _signature(member, member.name)
            yield member.docstring.value if member.docstring else ""


def _is_model(found: Documented) -> bool:
    """Whether it is a class with no constructor of its own: a model of world files, a protocol or an exception."""
    return found.is_class and "__init__" not in found.members


def _signature(found: Documented, name: str) -> str:
    target = found.final_target if isinstance(found, griffe.Alias) else found
    if isinstance(target, griffe.Attribute):
        return f"```python\n{name}: {target.annotation}\n```" if target.annotation else ""
    assert isinstance(target, griffe.Class | griffe.Function)
    parameters = list(_parameters(target.parameters))
    start = f"{'async ' * ('async' in target.labels)}{name}("
    end = f") -> {target.returns}" if isinstance(target, griffe.Function) else ")"
    text = f"{start}{', '.join(parameters)}{end}"
    if len(text) > LINE_LENGTH:
        text = "\n".join([start, *(f"    {parameter}," for parameter in parameters), end])
    return f"```python\n{text}\n```"


def _parameters(parameters: griffe.Parameters) -> Iterator[str]:
    kinds = griffe.ParameterKind
    has_star = False
    for parameter in parameters:
        stars = {kinds.var_positional: "*", kinds.var_keyword: "**"}.get(parameter.kind or kinds.keyword_only, "")
        if parameter.kind is kinds.keyword_only and not has_star:
            yield "*"
        has_star |= parameter.kind in (kinds.keyword_only, kinds.var_positional)
        if parameter.name != "self":
            default = "" if stars or parameter.default is None else f" = {parameter.default}"
            yield f"{stars}{parameter.name}: {parameter.annotation}{' = ...' if '(' in default[4:] else default}"
