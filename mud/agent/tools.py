"""Makes tools of plain functions, whose name, docstring and typed parameters describe them to the model.

A positional-only first parameter receives the run's context. `Annotated[int, "How many"]` describes a parameter, and a
`ToolError` goes back to the model as the result. Use `lookup` in place of `tool` for one that changes nothing.
"""

from __future__ import annotations

import inspect
import json
import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import from_json

from mud.agent.lenient_json import read_object
from mud.agent.model import ToolCall, ToolSpec

RESULT_BYTES = 50_000

log = logging.getLogger(__name__)


class ToolError(Exception):
    """The call did not work. The message goes to the model, so it should say what would."""


@dataclass(frozen=True, slots=True)
class ToolResult:
    """The text that a call returns to the model."""

    text: str
    failed: bool = False


@dataclass(frozen=True, slots=True)
class Tool:
    """A function that a model can call. `acts` is False if it changes nothing."""

    spec: ToolSpec
    function: Callable[..., object]
    arguments: type[BaseModel]
    takes_context: bool
    acts: bool = True


def tool(function: Callable[..., object]) -> Tool:
    """Make a tool of a plain or async function. A positional-only first parameter receives the run's context."""
    parameters = inspect.signature(function).parameters.values()
    named = [parameter for parameter in parameters if parameter.kind is not parameter.POSITIONAL_ONLY]
    fields: dict[str, Any] = {parameter.name: _field(parameter, function) for parameter in named}
    arguments = create_model(function.__name__, __config__=ConfigDict(coerce_numbers_to_str=True), **fields)
    schema = arguments.model_json_schema()
    # Titles only repeat the names, and every request would pay for them.
    for part in (schema, *schema["properties"].values()):
        part.pop("title", None)
    spec = ToolSpec(function.__name__, inspect.getdoc(function) or "", schema)
    return Tool(spec, function, arguments, takes_context=len(named) < len(parameters))


def lookup(function: Callable[..., object]) -> Tool:
    """Make a tool that changes nothing, so that it may be called again after something else has."""
    return replace(tool(function), acts=False)


def _field(parameter: inspect.Parameter, function: Callable[..., object]) -> tuple[object, object]:
    kind = parameter.annotation
    if isinstance(kind, str):
        # One by one, since the context's type may exist only for the type checker.
        holder = SimpleNamespace(__annotations__={"kind": kind})
        kind = get_type_hints(holder, function.__globals__, include_extras=True)["kind"]
    notes = [note for note in get_args(kind) if isinstance(note, str)] if get_origin(kind) is Annotated else []
    default = ... if parameter.default is parameter.empty else parameter.default
    return kind, Field(default, description=" ".join(notes) or None)


@lookup
def finish(text: Annotated[str, "Closing words for the reader, if you have written none yet"] = "") -> str:
    """End your turn."""
    return text


class Toolbox:
    """The tools offered in one run."""

    def __init__(self, tools: Iterable[Tool] = ()) -> None:
        self._tools = {each.spec.name: each for each in tools}
        self.specs = tuple(each.spec for each in self._tools.values())

    def acts(self, call: ToolCall) -> bool:
        return call.name in self._tools and self._tools[call.name].acts

    def normalize(self, call: ToolCall) -> ToolCall:
        """Give a call its tool's exact name and canonical JSON, or a flaw. Servers reject broken calls in history."""
        name = call.name.strip().lower().removeprefix("functions.").replace("-", "_")
        arguments = read_object(call.arguments) if call.arguments.strip() not in ("", "null") else {}
        flaw = call.flaw
        if name not in self._tools:
            flaw = flaw or f"There is no tool named {call.name[:64]!r}. The tools are: {', '.join(self._tools)}."
            name = "unknown"
        elif arguments is None:
            flaw = flaw or "The arguments are not one whole JSON object."
        canonical = json.dumps(arguments or {}, ensure_ascii=False, sort_keys=True)
        return replace(call, name=name, arguments=canonical, flaw=flaw)

    async def run(self, call: ToolCall, context: object) -> ToolResult:
        """Run a normalized call. Any error becomes a failed result."""
        try:
            if call.flaw:
                raise ToolError(call.flaw)
            return ToolResult(cut(await _invoke(self._tools[call.name], call, context), RESULT_BYTES))
        except ToolError as error:
            return ToolResult(cut(f"Error: {error}", RESULT_BYTES), failed=True)
        except Exception:
            log.exception("The tool %s failed", call.name)
            return ToolResult("Error: the tool broke.", failed=True)


async def _invoke(chosen: Tool, call: ToolCall, context: object) -> str:
    try:
        arguments = dict(chosen.arguments.model_validate(_shaped(json.loads(call.arguments), chosen)))
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise ToolError("; ".join(problems)) from None
    result = chosen.function(context, **arguments) if chosen.takes_context else chosen.function(**arguments)
    return str(await result if inspect.isawaitable(result) else result)


def _shaped(given: Mapping[str, object], chosen: Tool) -> dict[str, object]:
    """Fix two common slips in arguments: null for one that is left out, and a string where a list belongs."""
    shaped = {name: value for name, value in given.items() if value is not None}
    for name, field in chosen.arguments.model_fields.items():
        value = shaped.get(name)
        if isinstance(value, str) and get_origin(field.annotation) in (list, tuple):
            shaped[name] = [value] if value else []
            if value.startswith("["):
                with suppress(ValueError):
                    shaped[name] = from_json(value)
    return shaped


def cut(text: str, most_bytes: int) -> str:
    """Truncate text to a size in UTF-8, with a notice."""
    encoded = text.encode(errors="replace")
    if len(encoded) <= most_bytes:
        return text
    notice = f"\n[Cut short: the whole is {len(encoded)} bytes.]"
    return encoded[: most_bytes - len(notice)].decode(errors="ignore") + notice
