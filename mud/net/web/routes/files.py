"""Serves the static pages, and generated pictures and speech."""

import re
from pathlib import Path

from aiohttp import hdrs, web

from mud.net.web.middleware import SITE

PAGES = Path(__file__).parents[1] / "pages"

# Spelled out, since a system's own table may differ, and nothing in the media folder may be served as a page.
PAGE_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "svg": "image/svg+xml",
    "woff2": "font/woff2",
}
MEDIA_TYPES = {
    "png": "image/png",
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "webp": "image/webp",
    "mp3": "audio/mpeg",
    "wav": "audio/wav",
    "ogg": "audio/ogg",
    "opus": "audio/ogg",
    "aac": "audio/aac",
    "flac": "audio/flac",
}

_FILE_NAME = re.compile(r"[A-Za-z0-9_-]{1,128}\.([a-z0-9]{2,5})")


def page(folder: str, name: str) -> web.FileResponse:
    return _file(PAGES / folder, name, PAGE_TYPES, "private, no-cache")


async def book(request: web.Request) -> web.FileResponse:
    """The browser client's page and files."""
    return page("book", request.match_info.get("name", "index.html"))


async def media(request: web.Request) -> web.FileResponse:
    """A picture or speech. Terminals follow these links without signing in, so only its random name protects it."""
    return _file(request.app[SITE].media, request.match_info["name"], MEDIA_TYPES, "private, max-age=86400")


def _file(folder: Path, name: str, types: dict[str, str], caching: str) -> web.FileResponse:
    match = _FILE_NAME.fullmatch(name)
    if match is None or match[1] not in types:
        raise web.HTTPNotFound
    return web.FileResponse(folder / name, headers={hdrs.CONTENT_TYPE: types[match[1]], hdrs.CACHE_CONTROL: caching})
