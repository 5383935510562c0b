"""Scripts for ScriptedModel that refuse what each real provider refuses, and stream as it does.

The rules come from each provider's documentation, its SDK's types and its error messages in public bug reports.
"""

import json

from tests.support.scripted_model import Raw, ScriptedModel, error

THOUGHT = "They want the stone."
FACT = "1 | player.sister | Ada's sister is called Maren."
STANDARD = {"role", "content", "tool_calls", "tool_call_id"}


def stream(*deltas, finish="stop", comment="", **last):
    choices = [{"index": 0, "delta": delta} for delta in deltas]
    chunks = [{"choices": [choice]} for choice in choices]
    chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": finish}], **last})
    events = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks)
    return Raw(200, f"{comment}{events}data: [DONE]\n\n", "text/event-stream")


def call_delta(command, **fields):
    function = {"name": "mud_action", "arguments": json.dumps({"command": command})}
    return {"tool_calls": [{"type": "function", "function": function, **fields}]}


def assistant_messages(request):
    return [message for message in request["messages"] if message["role"] == "assistant"]


def this_turn(request):
    """The assistant's messages since the last user message."""
    start = max(at for at, message in enumerate(request["messages"]) if message["role"] == "user")
    return [message for message in request["messages"][start:] if message["role"] == "assistant"]


class Provider:
    """Takes the pebble when offered tools, tells of it when given the result, and finds one fact when asked to."""

    model = None
    thinking_tokens = 0  # Counted against the limit before any of the answer.

    def __init__(self):
        self.refusals = []

    def __call__(self, request):
        if reason := next(self.objections(request), None):
            self.refusals.append(reason)
            return self.refuse(reason)
        if request.get("max_completion_tokens", request.get("max_tokens")) <= self.thinking_tokens:
            return stream(finish="length")
        last = request["messages"][-1]
        if "tools" in request and last["role"] == "user" and "stoop" in last["content"]:
            return self.call("take pebble")
        if "Known keys:" in last["content"]:
            return self.say(FACT)
        if '"commands"' in request["messages"][0]["content"]:
            return self.say(json.dumps({"text": ScriptedModel.PROSE, "commands": []}))
        return self.say(ScriptedModel.PROSE)

    def objections(self, request):
        if self.model and request["model"] != self.model:
            yield "no such model"
        unanswered = set()
        for message in request["messages"]:
            if message["role"] == "tool" and message["tool_call_id"] in unanswered:
                unanswered.remove(message["tool_call_id"])
            elif unanswered or message["role"] == "tool":
                yield "tool calls and their results must pair up"
            unanswered |= {call["id"] for call in message.get("tool_calls", ())}
        if any(message["role"] == "system" for message in request["messages"][1:]):
            yield "System message must be at the beginning."

    def refuse(self, reason):
        return error(400, reason)

    def call(self, command):
        return stream(call_delta(command, index=0, id="call_1"), finish="tool_calls")

    def say(self, text):
        return stream({"content": text})


class OpenAI(Provider):
    model = "gpt-6-luna"

    def objections(self, request):
        yield from super().objections(request)
        if "max_tokens" in request:
            yield "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."


class DeepSeekThinking(Provider):
    model = "deepseek-flash"
    thinking_tokens = 1500

    def objections(self, request):
        yield from super().objections(request)
        messages = assistant_messages(request)
        is_changed = any(each.get("reasoning_content") != THOUGHT for each in this_turn(request))
        if "tools" in request and (is_changed or not all(each.get("reasoning_content") for each in messages)):
            yield "The `reasoning_content` in the thinking mode must be passed back to the API."

    def call(self, command):
        return stream({"reasoning_content": THOUGHT}, call_delta(command, index=0, id="call_1"), finish="tool_calls")

    def say(self, text):
        return stream({"reasoning_content": THOUGHT}, {"content": text})


class OpenRouter(Provider):
    model = "openai/gpt-6-luna"
    DETAILS = (
        {"type": "reasoning.text", "index": 0, "text": THOUGHT, "signature": "signed"},
        {"type": "reasoning.encrypted", "index": 1, "data": "b3BhcXVl"},
    )

    def objections(self, request):
        yield from super().objections(request)
        if any(each.get("reasoning_details") != list(self.DETAILS) for each in this_turn(request)):
            yield "OpenRouter reasoning details are to be preserved in each request."

    def refuse(self, reason):
        body = {"code": 400, "message": "Provider returned error", "metadata": {"raw": reason}}
        return Raw(400, json.dumps({"error": body}))

    def call(self, command):
        block = {"type": "reasoning.text", "index": 0}
        return stream(
            *(
                {"reasoning": text, "reasoning_details": [block | {"text": text}]}
                for text in (THOUGHT[:7], THOUGHT[7:])
            ),
            {"reasoning_details": [block | {"signature": "signed"}, self.DETAILS[1]]},
            call_delta(command, index=0, id="tool_1"),
            finish="tool_calls",
            comment=": OPENROUTER PROCESSING\n\n",
        )


class Gemini(Provider):
    model = "gemini-3.8-flash"
    thinking_tokens = 900
    FIELDS = frozenset({"model", "messages", "max_tokens", "stream", "stream_options", "tools", "temperature"})

    def objections(self, request):
        yield from super().objections(request)
        for name in request.keys() - self.FIELDS - {"response_format", "reasoning_effort", "key", "headers"}:
            yield f'Invalid JSON payload received. Unknown name "{name}": Cannot find field.'
        if request.get("reasoning_effort") in ("none", "minimal"):
            yield "Thinking level MINIMAL is not supported for this model."
        if any(tool["function"].get("parameters", {}).get("properties") == {} for tool in request.get("tools", ())):
            yield "function_declarations[5].parameters.properties: should be non-empty for OBJECT type"
        for message in this_turn(request):
            signature = message["tool_calls"][0].get("extra_content", {}).get("google", {}).get("thought_signature")
            if signature not in ("c2lnbmVk", "skip_thought_signature_validator"):
                yield "Function call is missing a thought_signature in functionCall parts."

    def refuse(self, reason):
        return Raw(400, json.dumps([{"error": {"code": 400, "message": reason, "status": "INVALID_ARGUMENT"}}]))

    def call(self, command):
        """With no index, and finishing with "stop"."""
        return stream(call_delta(command, id="", extra_content={"google": {"thought_signature": "c2lnbmVk"}}))


class Anthropic(Provider):
    model = "claude-haiku-5-5"
    thinking_tokens = 900

    def objections(self, request):
        yield from super().objections(request)
        if "temperature" in request:
            yield "`temperature` is deprecated for this model."
        if request.get("response_format", {}).get("type") == "json_object":
            yield "response_format.type: Input should be 'json_schema'"
        if any(each["content"] is not None and not each["content"].strip() for each in assistant_messages(request)):
            yield "messages: text content blocks must be non-empty"
        if any("parameters" not in tool["function"] for tool in request.get("tools", ())):
            yield "tools.5.custom.input_schema: Field required"
        if request["messages"][-1]["role"] == "assistant":
            yield "This model does not support assistant message prefill."


class Groq(Provider):
    model = "openai/gpt-oss-120b"
    thinking_tokens = 900

    def objections(self, request):
        yield from super().objections(request)
        for message in request["messages"]:
            for name in message.keys() - STANDARD - {"reasoning"}:
                yield f"for 'role:assistant' the following must be satisfied[(property '{name}' is unsupported)]"
        if request.get("reasoning_effort", "low") not in ("low", "medium", "high"):
            yield "`reasoning_effort` must be one of `low`, `medium`, or `high`"
        for name in request.keys() & {"logprobs", "logit_bias", "top_logprobs", "thinking", "reasoning"}:
            yield f"property '{name}' is unsupported"

    def call(self, command):
        return stream({"reasoning": THOUGHT}, call_delta(command, index=0, id="fc_1"), finish="tool_calls")

    def say(self, text):
        usage = {"prompt_tokens": 700, "completion_tokens": 30}
        return stream({"reasoning": THOUGHT}, {"content": text}, x_groq={"usage": usage})


class Local(Provider):
    """A server with a small context, and a chat template that wants roles to alternate."""

    context = 4096

    def objections(self, request):
        yield from super().objections(request)
        if len(json.dumps([request["messages"], request.get("tools")])) / 4 > self.context:
            yield "the request exceeds the available context size, try increasing it"
        roles = [each["role"] for each in request["messages"] if each["role"] != "tool" and "tool_calls" not in each]
        if roles[1:] != ["user", "assistant"] * (len(roles) // 2 - 1) + ["user"]:
            yield "Conversation roles must alternate user/assistant/user/assistant/..."


class LmStudio(Local):
    def objections(self, request):
        yield from super().objections(request)
        if request.get("response_format", {}).get("type", "text") not in ("json_schema", "text"):
            yield "'response_format.type' must be 'json_schema' or 'text'"

    def refuse(self, reason):
        return Raw(400, json.dumps({"error": reason}))


class LlamaCpp(Local):
    context = 8192

    def __call__(self, request):
        self.thinking_tokens = 0 if request.get("reasoning_effort") == "none" else 100_000
        return super().__call__(request)
