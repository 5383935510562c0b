"""An images and speech API on loopback."""

import asyncio
import base64
import io
import wave
from types import SimpleNamespace

from aiohttp import ClientSession, web

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def silence(seconds=0.2, rate=8000):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(bytes(2 * int(rate * seconds)))
    return file.getvalue()


def image(content=PNG):
    return web.json_response({"created": 0, "data": [{"b64_json": base64.b64encode(content).decode()}]})


def link(url):
    return web.json_response({"created": 0, "data": [{"url": url}]})


def failure(status, message, **headers):
    return web.json_response({"error": {"message": message}}, status=status, headers=headers)


class ScriptedMedia:
    """Each request takes the next of `replies`, or else succeeds. While `answering` is clear, requests wait."""

    def __init__(self):
        self.replies = []
        self.requests = []
        self.answering = asyncio.Event()
        self.answering.set()

    async def __aenter__(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._answer)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = f"{self.origin}/v1"
        return self

    async def __aexit__(self, *_):
        self.answering.set()
        await self._runner.cleanup()

    @property
    def prompts(self):
        return [request.body["prompt"] for request in self.requests if "prompt" in request.body]

    @property
    def scripts(self):
        return [request.body["input"] for request in self.requests if "input" in request.body]

    async def _answer(self, request):
        body = await request.json() if request.can_read_body else {}
        key = request.headers.get("Authorization", "").removeprefix("Bearer ")
        self.requests.append(SimpleNamespace(path=request.path, body=body, key=key))
        await self.answering.wait()
        if self.replies:
            return self.replies.pop(0)
        if request.path == "/v1/images/generations":
            return image()
        return web.Response(body=silence() if request.path == "/v1/audio/speech" else PNG)


async def link_heard(player, words):
    """The link on the next line that has these words."""
    return (await player.gets(words)).split()[-1]


async def downloaded(url):
    async with ClientSession() as http, http.get(url) as response:
        assert response.status == 200
        return response.content_type, await response.read()


async def settled(server):
    """Wait until every wish has been answered."""
    for part in filter(None, (server.game.media.illustrator, server.game.media.speaker)):
        await part.delivery.settled()
