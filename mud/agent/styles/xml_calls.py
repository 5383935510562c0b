"""The `xml` style, for models or servers without function calling.

The model writes `<tool_call_result><tool/><reason/><params/></tool_call_result>` in its text.
"""

import html
import json
import re
from collections.abc import Iterator

from mud.agent.markup import without_reasoning
from mud.agent.model import Message, Reply, Request, ToolCall, ToolSpec
from mud.agent.styles.base import CallResults, ParsedReply, with_instructions

_INSTRUCTIONS = """\
To use a tool, write its call as shown below, filling in each "...", and then stop. The result comes next.
When you need no more tools, answer in plain prose, with no tags."""
_NEXT = "If that is all that was asked for, now answer in plain prose, with no tags."
_CALL = re.compile(r"<tool_call_result\s*>", re.IGNORECASE)
_CALL_END = re.compile(r"</tool_call_result\s*>", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([\w-]+)(?:\s+name=[\"'](\w+)[\"'])?\s*>")


class XmlStyle:
    """Describes tools in the system message, and reads calls from tags in the reply's text."""

    streams = True

    def ask(self, request: Request, tools: tuple[ToolSpec, ...], may_call: bool) -> Request:
        if not may_call:
            return request
        return with_instructions(request, "\n\n".join([_INSTRUCTIONS, *map(_described, tools)]))

    def read(self, reply: Reply, tools: tuple[ToolSpec, ...]) -> ParsedReply:
        blocks = _CALL.split(without_reasoning(reply.text))[1:]
        return ParsedReply(tuple(_read_call(block, tools) for block in blocks))

    def record(self, reply: Reply, ran: CallResults) -> list[Message]:
        # Escaped, so that a player's words in a result cannot pose as another result.
        results = (
            f'<tool_result tool="{call.name}">{html.escape(result.text, quote=False)}</tool_result>'
            for call, result in ran
        )
        return [Message("assistant", without_reasoning(reply.text)), Message("user", "\n".join([*results, _NEXT]))]


def _described(spec: ToolSpec) -> str:
    """A tool's description with its own example call. Given a general pattern, small models copy its placeholders."""
    properties = spec.parameters.get("properties")
    params = "".join(f"<{name}>...</{name}>" for name in properties) if isinstance(properties, dict) else ""
    return (
        f"{spec.name}: {spec.description}\nSchema: {spec.schema}\n"
        f"<tool_call_result><tool>{spec.name}</tool><reason>...</reason><params>{params}</params></tool_call_result>"
    )


def _read_call(block: str, tools: tuple[ToolSpec, ...]) -> ToolCall:
    inside, *after = _CALL_END.split(block, maxsplit=1)
    parts = dict(_elements(inside))
    name, params = parts.get("tool", ""), parts.get("params", "")
    if not after or ("params" not in parts and "<params>" in inside.lower()):
        return ToolCall(name, "", flaw="A tag in the call was left open.")
    if params.startswith(("{", "```")):
        return ToolCall(name, params)
    arguments = _arguments(params)
    if params and not arguments:
        required = next((spec.parameters.get("required") for spec in tools if spec.name == name), None)
        if not isinstance(required, list) or len(required) != 1:
            return ToolCall(name, "", flaw="Put each parameter in a tag of its own name.")
        arguments = {required[0]: _text(params)}
    return ToolCall(name, json.dumps(arguments))


def _arguments(params: str) -> dict[str, object]:
    values: dict[str, list[str]] = {}
    for name, content in _elements(params):
        items = [item for tag, item in _elements(content) if tag == "item"] or [content]
        values.setdefault(name, []).extend(map(_text, items))
    return {name: found[0] if len(found) == 1 else found for name, found in values.items()}


def _elements(text: str) -> Iterator[tuple[str, str]]:
    """The outermost elements. Models leave & and < unescaped, which an XML parser would refuse."""
    opened = None
    for tag in _TAG.finditer(text):
        if opened is None:
            opened = None if tag[1] else tag
        elif tag[1] and tag[2].lower() == opened[2].lower():
            yield (opened[3] or opened[2]).lower(), text[opened.end() : tag.start()].strip()
            opened = None


def _text(content: str) -> str:
    if content.startswith("<![CDATA["):
        return content.removeprefix("<![CDATA[").removesuffix("]]>")
    return html.unescape(content)
