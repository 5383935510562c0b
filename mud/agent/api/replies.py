"""Reads Chat Completions replies, tolerant of the ways that compatible servers differ."""

import json
import secrets
from dataclasses import dataclass, field

from pydantic import AliasChoices, AliasPath, BaseModel, Field, JsonValue

from memory import estimate_tokens
from mud.agent.markup import without_reasoning
from mud.agent.model import Fault, ModelError, Reply, ToolCall, Usage

LONGEST_REPLY = 200_000
MOST_CALLS = 128
_FILTERED = ("content_filter", "refusal")
_CUT_OFF = ("length", "error", "insufficient_system_resource", *_FILTERED)


class _Function(BaseModel):
    name: str | None = None
    arguments: JsonValue = None


class _Call(BaseModel):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None
    extra_content: JsonValue = None


class _Part(BaseModel):
    type: str
    text: str = ""


class _Delta(BaseModel):
    content: str | list[_Part] | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None
    reasoning_details: list[dict[str, JsonValue]] | None = None
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    delta: _Delta | None = Field(None, validation_alias=AliasChoices("delta", "message"))
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0)
    completion_tokens: int | None = Field(None, ge=0)
    total_tokens: int | None = None
    reasoning_tokens: int | None = Field(
        None, validation_alias=AliasPath("completion_tokens_details", "reasoning_tokens")
    )


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    groq_usage: _Usage | None = Field(None, validation_alias=AliasPath("x_groq", "usage"))


@dataclass
class _PartialCall:
    id: str
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    extra_content: str = ""

    def is_followed_by(self, part: _Call, name: str) -> bool:
        """Whether a named part under the same index begins another call. Some servers number every call 0."""
        return part.index is None or name != self.name or (part.id or self.id) != self.id or self._is_whole()

    def repeats(self, earlier: "_PartialCall") -> bool:
        """Whether this is only a server's closing restatement of the call before."""
        is_same = self.name == earlier.name and self.id in ("", earlier.id)
        return is_same and "".join(self.arguments) in ("", "".join(earlier.arguments))

    def _is_whole(self) -> bool:
        try:
            return isinstance(json.loads("".join(self.arguments)), dict)
        except (ValueError, RecursionError):
            return False


class ReplyAssembler:
    """Puts a reply together from its chunks, or from one unstreamed body."""

    def __init__(self) -> None:
        self.opaque_fields: set[str] = set()  # The fields in which reasoning and signatures came.
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self._details: list[dict[str, JsonValue]] = []
        self._calls: list[_PartialCall] = []
        self._open_calls: dict[int | None, _PartialCall] = {}
        self._usage = Usage()
        self._counted_reasoning = 0
        self._finish_reason = ""
        self._size = 0

    @property
    def reasoning_tokens(self) -> int:
        """The tokens spent on reasoning: as the server counted them, or else an estimate."""
        text = "".join(self._text).strip()
        in_tags = estimate_tokens(text) - estimate_tokens(without_reasoning(text))
        return self._counted_reasoning or estimate_tokens("".join(self._reasoning)) + in_tags

    @property
    def ran_out_before_answering(self) -> bool:
        """Whether the token limit came before any prose or call, as it does when reasoning uses it all."""
        return self._finish_reason == "length" and not self._calls and not without_reasoning("".join(self._text))

    def add(self, data: object) -> str:
        """Take in a chunk and give its text. Raises pydantic's ValidationError for any other shape."""
        chunk = _Chunk.model_validate(data)
        if usage := chunk.usage or chunk.groq_usage:
            self._add_usage(usage)
        choice = chunk.choices[0] if chunk.choices else _Choice(delta=None)
        self._finish_reason = choice.finish_reason or self._finish_reason
        if not choice.delta:
            return ""
        for call in choice.delta.tool_calls or ():
            self._add_to_call(call)
        self._add_reasoning(choice.delta)
        content = choice.delta.content or ""
        text = content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")
        return self._keep(self._text, text) if text else ""

    def whole(self) -> Reply:
        """The assembled reply. Raises ModelError if there was none."""
        if not (self._finish_reason or self._size or self._calls):
            raise ModelError(Fault.BAD_REPLY, "the response held no completion")
        text = "".join(self._text)
        if self._finish_reason.startswith(_FILTERED) and not (text or self._calls):
            raise ModelError(Fault.FILTERED, "the provider's filter withheld the reply")
        calls: dict[str, ToolCall] = {}
        for at, call in enumerate(self._calls):
            if not (at and call.repeats(self._calls[at - 1])):
                # Each result must name its call, yet some servers give no id, or the same to all.
                call_id = call.id if call.id and call.id not in calls else f"call{secrets.token_hex(3)[:5]}"
                calls[call_id] = ToolCall(call.name, "".join(call.arguments), call_id, extra_content=call.extra_content)
        cut_off = not self._finish_reason or self._finish_reason.startswith(_CUT_OFF)
        details = json.dumps(self._details) if self._details else ""
        return Reply(text, tuple(calls.values()), "".join(self._reasoning), self._usage, cut_off, details)

    def _add_usage(self, usage: _Usage) -> None:
        prompt, completion = usage.prompt_tokens or 0, usage.completion_tokens or 0
        # Gemini bills for reasoning, but counts it only in the total.
        hidden = max(0, (usage.total_tokens or 0) - prompt - completion) if prompt else 0
        self._usage = Usage(prompt, completion + hidden)
        self._counted_reasoning = usage.reasoning_tokens or hidden

    def _add_reasoning(self, delta: _Delta) -> None:
        if text := delta.reasoning_content or delta.reasoning:
            self.opaque_fields.add("reasoning_content" if delta.reasoning_content else "reasoning")
            self._keep(self._reasoning, text)
        for detail in delta.reasoning_details or ():
            self.opaque_fields.add("reasoning_details")
            self._add_detail(detail)

    def _add_detail(self, detail: dict[str, JsonValue]) -> None:
        """Join a streamed block's fragments, since its signature is for the whole text."""
        last = self._details[-1] if self._details else {}
        kind = str(detail.get("type")).removeprefix("reasoning.")
        if kind in ("text", "summary") and all(last.get(key) == detail.get(key) for key in ("type", "index")):
            added = {key: value for key, value in detail.items() if value and key != kind and last.get(key) != value}
            self._count(len(json.dumps(added)) if added else 0)
            last |= {**added, kind: f"{last.get(kind) or ''}{self._keep([], str(detail.get(kind) or ''))}"}
        else:
            self._count(len(json.dumps(detail)))
            self._details.append(detail)

    def _add_to_call(self, part: _Call) -> None:
        function = part.function or _Function()
        call = self._open_calls.get(part.index)
        if call is None or (function.name and call.name and call.is_followed_by(part, function.name)):
            if len(self._calls) == MOST_CALLS:
                raise ModelError(Fault.BAD_REPLY, f"the reply made over {MOST_CALLS} calls")
            call = self._open_calls[part.index] = _PartialCall(part.id or "")
            self._calls.append(call)
        call.name = call.name or function.name or ""
        if part.extra_content:
            self.opaque_fields.add("extra_content")
            call.extra_content = json.dumps(part.extra_content)
            self._count(len(call.extra_content))
        if function.arguments is not None:
            is_text = isinstance(function.arguments, str)
            self._keep(call.arguments, str(function.arguments) if is_text else json.dumps(function.arguments))

    def _count(self, characters: int) -> None:
        self._size += characters
        if self._size > LONGEST_REPLY:
            raise ModelError(Fault.BAD_REPLY, f"the reply ran past {LONGEST_REPLY} characters")

    def _keep(self, pieces: list[str], piece: str) -> str:
        self._count(len(piece))
        # JSON can carry half of a surrogate pair, which nothing could encode later.
        pieces.append(piece.encode(errors="replace").decode())
        return pieces[-1]
