"""Players on the web port: one in a real browser, and a quicker one that speaks the page's protocol."""

import asyncio

import aiohttp

from tests.support.clients import PASSWORD, TIMEOUT


class WebClient:
    """A client that speaks the page's HTTP and WebSocket protocol, without a browser."""

    def __init__(self, url, headers):
        jar = aiohttp.CookieJar(unsafe=True)  # It keeps no cookies from an IP address otherwise.
        self.http = aiohttp.ClientSession(url, cookie_jar=jar, headers={"Origin": url} | headers)
        self.csrf = ""
        self.socket = None
        self.panels = {}
        self.passages = []
        self.prompt = None

    async def get(self, path, **headers):
        async with self.http.get(path, headers=headers, allow_redirects=False) as response:
            await response.read()
            return response

    async def post(self, path, body=None, **headers):
        async with self.http.post(path, json=body or {}, headers={"X-CSRF-Token": self.csrf} | headers) as response:
            await response.read()
            return response

    async def json(self, path):
        response = await self.get(path)
        assert response.status == 200, await response.text()
        return await response.json()

    async def sign_in(self, name="", way="create"):
        response = await self.post("/api/sign-in", {"way": way, "name": name, "password": PASSWORD})
        assert response.status == 200, await response.text()
        self.csrf = (await self.json("/api/visit"))["visitor"]["csrf"]
        return self

    async def join(self, name="", way="create"):
        await self.sign_in(name, way)
        await self.open()
        return self

    async def open(self):
        """Open the WebSocket, as a page does on loading, and return what it shows."""
        self.socket, self.passages = await self.http.ws_connect("/api/play"), []
        return await self.answer()

    async def types(self, line):
        await self.socket.send_str(line)
        return await self.answer()

    async def answer(self):
        """Everything but typed lines, until the game waits for another."""
        start = len(self.passages)
        while (frame := await self.read())["type"] != "prompt" or frame["is_busy"]:
            pass
        return self.words(start)

    async def hears(self, words):
        while words not in self.words():
            await self.read()

    def words(self, start=0):
        told = (passage for passage in self.passages[start:] if passage["kind"] != "typed")
        return "\n".join(line["words"] for passage in told for line in passage["lines"])

    async def read(self):
        frame = await self.socket.receive_json(timeout=TIMEOUT)
        self.passages += [frame] if frame["type"] == "passage" else frame.get("passages", [])
        self.panels |= frame.get("panels", {})
        self.prompt = frame if frame["type"] == "prompt" else self.prompt
        return frame

    async def close_code(self, socket=None):
        """The code that the server closed with; None if it cut the link."""
        while (message := await (socket or self.socket).receive(TIMEOUT)).type is aiohttp.WSMsgType.TEXT:
            pass
        return message.data if message.type is aiohttp.WSMsgType.CLOSE else None

    async def close(self):
        await self.http.close()


class BrowserPlayer:
    """A player in Chromium. `faults` collects script errors and policy violations."""

    def __init__(self, page):
        self.page = page
        self.story = page.locator("#story")
        self.line = page.locator("#line")
        self.faults = []
        page.set_default_timeout(TIMEOUT * 1000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", lambda dialog: self.faults.append(f"A script ran: {dialog.message}"))
        page.on("console", self._note)

    def _note(self, message):
        is_a_refusal = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not is_a_refusal:
            self.faults.append(message.text)

    async def sign_in(self, name, way="create"):
        await self.page.fill("[name=name]", name)
        await self.page.fill("[name=password]", PASSWORD)
        await self.page.click(f"button[value={way}]")

    async def join(self, name, way="create"):
        await self.sign_in(name, way)
        await self.story.locator("h2.room").first.wait_for()
        return self

    async def types(self, line, until):
        # The answer already on the page may have the same words.
        earlier = await self.story.locator(".passage").last.get_attribute("data-id")
        await self.enters(line)
        await self.sees(until, f'#story .answer:last-child:not([data-id="{earlier}"])')

    async def enters(self, line):
        """Type a line without waiting for its answer."""
        await self.line.fill(line)
        await self.line.press("Enter")

    async def sees(self, words, where="#story"):
        await self.page.locator(where, has_text=words).first.wait_for()

    async def clicks(self, words, where="body"):
        await self.page.locator(where).get_by_role("button", name=words, exact=True).click()


async def make_admin(server, name):
    assert await server.game.store.accounts.set_role(name, "admin")


async def until(condition):
    async with asyncio.timeout(TIMEOUT):
        while not condition():
            await asyncio.sleep(0.01)
