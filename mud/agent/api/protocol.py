"""The Chat Completions wire format, tolerant of the ways that compatible servers differ."""

import json
import secrets
from dataclasses import dataclass, field

from pydantic import AliasChoices, BaseModel, Field, JsonValue

from mud.agent.model import Fault, Message, ModelError, Reply, Request, ToolCall, Usage

LONGEST_REPLY = 200_000
MOST_CALLS = 128


def request_body(request: Request, model: str) -> dict[str, object]:
    """The JSON body of a streamed chat request."""
    body: dict[str, object] = {
        "model": model,
        "messages": [_message(message) for message in request.messages],
        "max_tokens": request.max_tokens,
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    if request.tools:
        functions = [{"name": t.name, "description": t.description, "parameters": t.parameters} for t in request.tools]
        body["tools"] = [{"type": "function", "function": function} for function in functions]
    if request.temperature is not None:
        body["temperature"] = request.temperature
    if request.json_object:
        body["response_format"] = {"type": "json_object"}
    return body


def _message(message: Message) -> dict[str, object]:
    written: dict[str, object] = {"role": message.role, "content": message.content}
    if message.calls:
        written["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in message.calls
        ]
    if message.call_id:
        written["tool_call_id"] = message.call_id
    if message.reasoning:
        written["reasoning_content"] = message.reasoning
    return written


class _Function(BaseModel):
    name: str | None = None
    arguments: JsonValue = None


class _Call(BaseModel):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None


class _Part(BaseModel):
    type: str
    text: str = ""


class _Delta(BaseModel):
    content: str | list[_Part] | None = None
    reasoning: str | None = Field(None, validation_alias=AliasChoices("reasoning_content", "reasoning"))
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    delta: _Delta | None = Field(None, validation_alias=AliasChoices("delta", "message"))
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0)
    completion_tokens: int | None = Field(None, ge=0)


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None


@dataclass
class _PartialCall:
    id: str
    name: str = ""
    arguments: list[str] = field(default_factory=list)


class ReplyAssembler:
    """Puts a reply together from its chunks, or from one unstreamed body."""

    def __init__(self) -> None:
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self._calls: list[_PartialCall] = []
        self._open_calls: dict[int | None, _PartialCall] = {}
        self._usage = Usage()
        self._finish_reason = ""
        self._size = 0

    def add(self, data: object) -> str:
        """Take in a chunk and give its text. Raises pydantic's ValidationError for any other shape."""
        chunk = _Chunk.model_validate(data)
        if chunk.usage:
            self._usage = Usage(chunk.usage.prompt_tokens or 0, chunk.usage.completion_tokens or 0)
        choice = chunk.choices[0] if chunk.choices else _Choice(delta=None)
        self._finish_reason = choice.finish_reason or self._finish_reason
        if not choice.delta:
            return ""
        for call in choice.delta.tool_calls or ():
            self._add_to_call(call)
        self._keep(self._reasoning, choice.delta.reasoning or "")
        content = choice.delta.content or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")
        return self._keep(self._text, text)

    def whole(self) -> Reply:
        """The assembled reply. Raises ModelError if there was none."""
        if not (self._finish_reason or self._size or self._calls):
            raise ModelError(Fault.BAD_REPLY, "the response held no completion")
        calls: dict[str, ToolCall] = {}
        for call in self._calls:
            # Each result must name its call, yet some servers give no id, or the same to all.
            call_id = call.id if call.id and call.id not in calls else f"call{secrets.token_hex(3)[:5]}"
            calls[call_id] = ToolCall(call.name, "".join(call.arguments), call_id)
        cut_off = self._finish_reason in ("", "length", "content_filter", "error", "insufficient_system_resource")
        return Reply("".join(self._text), tuple(calls.values()), "".join(self._reasoning), self._usage, cut_off)

    def _add_to_call(self, part: _Call) -> None:
        function = part.function or _Function()
        call = self._open_calls.get(part.index)
        # Some servers number every call 0, or not at all: then a name with a new id begins the next.
        if call is None or (function.name and call.name and (part.index is None or (part.id or call.id) != call.id)):
            if len(self._calls) == MOST_CALLS:
                raise ModelError(Fault.BAD_REPLY, f"the reply made over {MOST_CALLS} calls")
            call = self._open_calls[part.index] = _PartialCall(part.id or "")
            self._calls.append(call)
        call.name = call.name or function.name or ""
        if function.arguments is not None:
            is_text = isinstance(function.arguments, str)
            self._keep(call.arguments, str(function.arguments) if is_text else json.dumps(function.arguments))

    def _keep(self, pieces: list[str], piece: str) -> str:
        self._size += len(piece)
        if self._size > LONGEST_REPLY:
            raise ModelError(Fault.BAD_REPLY, f"the reply ran past {LONGEST_REPLY} characters")
        # JSON can carry half of a surrogate pair, which nothing could encode later.
        pieces.append(piece.encode(errors="replace").decode())
        return pieces[-1]
