"""The `json` style: the reply is one object that holds both the prose and the commands.

It is `{"text", "commands": [{"type", "targetId", "value"}]}`. It is not streamed, and `text` is shown only if every
command worked.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, JsonValue, ValidationError

from mud.agent.lenient_json import read_object
from mud.agent.markup import without_reasoning
from mud.agent.model import Message, Reply, Request, ToolCall, ToolSpec
from mud.agent.styles.base import CallResults, ParsedReply, with_instructions
from mud.agent.tools import ToolError

_SHAPE = '{"text": "the prose to show", "commands": [{"type": "...", "targetId": "...", "value": "..."}]}'
_INSTRUCTIONS = f"""\
Answer with one JSON object and nothing else:
{_SHAPE}
Leave "commands" empty when nothing should change.
"""
_AGAIN = "Your text was not shown. Answer again to fit these results, and repeat no command."


class JsonCommand(BaseModel):
    """One entry of a reply's "commands"."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    type: str
    target_id: str = Field("", validation_alias=AliasChoices("targetId", "target_id"))
    value: JsonValue = None


class _JsonReply(BaseModel):
    text: str | None = None
    commands: list[JsonValue] | None = None


@dataclass(frozen=True, slots=True)
class JsonStyle:
    """Asks for a JSON object, and turns its commands into tool calls."""

    guide: str  # Tells the model which types and targets there are.
    to_call: Callable[[JsonCommand], ToolCall]  # Raises ToolError to refuse.
    streams: bool = False

    def ask(self, request: Request, tools: tuple[ToolSpec, ...], may_call: bool) -> Request:
        return replace(with_instructions(request, _INSTRUCTIONS + self.guide), json_object=True)

    def read(self, reply: Reply, tools: tuple[ToolSpec, ...]) -> ParsedReply:
        text = without_reasoning(reply.text)
        if "{" not in text:
            return ParsedReply(closing=text)
        try:
            answer = _JsonReply.model_validate(read_object(text[text.find("{") : text.rfind("}") + 1]))
        except ValidationError:
            return ParsedReply((ToolCall("", "", flaw=f"That was not one whole JSON object like {_SHAPE}"),))
        return ParsedReply(tuple(map(self._call_for, answer.commands or ())), answer.text or "")

    def record(self, reply: Reply, ran: CallResults) -> list[Message]:
        results = [f"Command {number}: {result.text}" for number, (_, result) in enumerate(ran, 1)]
        return [Message("assistant", without_reasoning(reply.text)), Message("user", "\n".join([*results, _AGAIN]))]

    def _call_for(self, command: JsonValue) -> ToolCall:
        try:
            return self.to_call(JsonCommand.model_validate(command))
        except ValidationError:
            return ToolCall("", "", flaw='A command is an object with a "type", a "targetId" and a "value".')
        except ToolError as error:
            return ToolCall("", "", flaw=str(error))
