"""An OpenAI-compatible server on loopback that answers from a script.

async with ScriptedModel() as model:
    model.replies = [action("take apple"), "The apple is cool in your hand."]
    ...  # point the code under test at model.url
    assert len(model.requests) == 2
"""

import asyncio
import inspect
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field


@dataclass
class Call:
    """A tool call. Arguments are sent as given: JSON text as the protocol says, or an object as some servers do."""

    name: str
    arguments: object = "{}"


@dataclass
class Answer:
    """A completion in full detail. A bare string, Call or list of Calls is short for one."""

    text: str = ""
    calls: list[Call] = field(default_factory=list)
    reasoning: str = ""
    finish: str | None = "stop"  # None ends the stream without saying why.
    usage: tuple[int, int] | None = None
    stall: bool = False  # Send it all but the ending, then wait for the client to hang up.


@dataclass
class Raw:
    """A response that is sent exactly as given."""

    status: int
    body: str
    content_type: str = "application/json"
    headers: dict[str, str] = field(default_factory=dict)


def call(name, /, **arguments):
    return Call(name, json.dumps(arguments))


def action(command):
    return call("mud_action", command=command)


def error(status, message, code=None, **headers):
    body = json.dumps({"error": {"message": message, "code": code}})
    return Raw(status, body, headers={name.replace("_", "-"): value for name, value in headers.items()})


def prompt_of(request):
    return "\n".join(message["content"] or "" for message in request["messages"])


def tools_of(request):
    return [tool["function"]["name"] for tool in request.get("tools", [])]


class ScriptedModel:
    """Each request takes the next of `replies`, or else what `script(request)` gives, which by default is PROSE.

    A reply may be a function of the request, plain or async, to make things happen while the model "thinks".
    `requests` holds each chat request's body, with its bearer token under "key" and its headers under "headers".
    """

    PROSE = "A gull cries somewhere overhead."
    PIECE = 5

    def __init__(self, script=PROSE):
        self.script = script
        self.replies = []
        self.requests = []
        self.moderate = lambda text: False  # Whether /moderations flags the text, or a Raw.
        self.seconds_between_chunks = 0  # With none, a whole reply is sent in one write.
        self.keeps_alive = False  # Otherwise each response closes its connection.
        self._connections = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/v1"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections)

    async def _serve(self, reader, writer):
        self._connections.add(asyncio.current_task())
        with suppress(ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
            while await self._answer(reader, writer):
                pass
        writer.close()
        self._connections.discard(asyncio.current_task())

    async def _answer(self, reader, writer):
        """Answers one request, and returns whether the connection may take another."""
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
        request = json.loads(await reader.readexactly(int(headers.get("content-length", 0))) or "{}")
        request |= {"key": headers.get("authorization", "").removeprefix("Bearer "), "headers": headers}
        reply = await self._reply_to(first.split()[1], request)
        stalls = isinstance(reply, Answer) and reply.stall
        stays_open = self.keeps_alive and not stalls
        await self._send(writer, _encoded(reply if isinstance(reply, Raw) else self._streamed(reply), stays_open))
        if stalls:
            await reader.read()
        return stays_open

    async def _send(self, writer, response):
        for piece in re.split(b"(?<=\n\n)", response) if self.seconds_between_chunks else [response]:
            writer.write(piece)
            await writer.drain()
            if self.seconds_between_chunks:
                await asyncio.sleep(self.seconds_between_chunks)

    async def _reply_to(self, path, request):
        if path == "/v1/moderations":
            flagged = self.moderate(request["input"])
            return flagged if isinstance(flagged, Raw) else Raw(200, json.dumps({"results": [{"flagged": flagged}]}))
        if path != "/v1/chat/completions":
            return error(404, "no such route")
        self.requests.append(request)
        reply = self.replies.pop(0) if self.replies else self.script
        if callable(reply):
            reply = reply(request)
        if inspect.isawaitable(reply):
            reply = await reply
        if isinstance(reply, str):
            return Answer(reply)
        if isinstance(reply, Call | list):
            return Answer(calls=reply if isinstance(reply, list) else [reply], finish="tool_calls")
        return reply

    def _pieces(self, text):
        return [text[at : at + self.PIECE] for at in range(0, len(text), self.PIECE)]

    def _streamed(self, answer):
        deltas = [{"role": "assistant"}]
        deltas += [{"reasoning_content": piece} for piece in self._pieces(answer.reasoning)]
        deltas += [{"content": piece} for piece in self._pieces(answer.text)]
        for index, made in enumerate(answer.calls):
            opening = {"id": f"call_{len(self.requests)}_{index}", "type": "function", "function": {"name": made.name}}
            pieces = self._pieces(made.arguments) if isinstance(made.arguments, str) else [made.arguments]
            parts = [opening, *({"function": {"arguments": piece}} for piece in pieces)]
            deltas += [{"tool_calls": [{"index": index, **part}]} for part in parts]
        events = [json.dumps({"choices": [{"index": 0, "delta": delta}]}) for delta in deltas]
        if answer.finish and not answer.stall:
            events.append(json.dumps({"choices": [{"index": 0, "delta": {}, "finish_reason": answer.finish}]}))
            if answer.usage:
                usage = dict(zip(("prompt_tokens", "completion_tokens"), answer.usage, strict=True))
                events.append(json.dumps({"choices": [], "usage": usage}))
            events.append("[DONE]")
        return Raw(200, "".join(f"data: {event}\n\n" for event in events), "text/event-stream")


def _encoded(response, stays_open):
    ending = {"Content-Length": len(response.body.encode())} if stays_open else {"Connection": "close"}
    headers = {"Content-Type": response.content_type, **ending, **response.headers}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"HTTP/1.1 {response.status} Scripted\r\n{head}\r\n{response.body}".encode()
