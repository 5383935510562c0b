import asyncio
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from tests.support.clients import TIMEOUT
from tests.support.scripted_media import PNG
from tests.support.server import SALTMARSH


async def test_a_browser_shows_the_picture_and_plays_the_speech(media_server, browser):
    ada = await (await browser(await media_server())).join("Ada")
    await ada.types("/voice on", until="The voice is on")
    await ada.types("/image", until="on its way")
    await ada.page.wait_for_function("() => story.querySelector('img')?.naturalWidth === 1")
    await ada.line.fill("north")
    await ada.line.press("Enter")
    await ada.page.wait_for_function("() => story.querySelector('audio')?.played.length === 1")


async def test_mud_play_links_to_the_file_itself(api, tmp_path):
    flags = ["--world", SALTMARSH, "--data", tmp_path / "my data", "--narrator", "off", "--embedder", "off"]
    flags += ["--image-url", api.url, "--image-model", "painter"]
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    game = await asyncio.create_subprocess_exec(Path(sys.executable).with_name("mud"), "play", *flags, **pipes)
    try:
        game.stdin.write(b"/image\n")
        async with asyncio.timeout(TIMEOUT):
            await game.stdout.readuntil(b"Picture of The Quay: ")
            link = urlsplit((await game.stdout.readline()).decode().strip())
    finally:
        game.stdin.close()
        await game.communicate()
    assert link.scheme == "file" and Path(url2pathname(link.path)).read_bytes() == PNG
