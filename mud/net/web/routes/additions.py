"""The console's ways to add to the world: describing an area, and uploading a card or lorebook. Both make proposals."""

import asyncio

from aiohttp import web

from mud.building.errors import BuildRefused
from mud.net.web.middleware import SITE, require_admin

LARGEST_UPLOAD = 32 << 20
UPLOAD_SECONDS = 120


async def describe(request: web.Request) -> web.Response:
    """Start a build, which goes on after the answer."""
    admin, game = await require_admin(request), request.app[SITE].game
    try:
        body = await request.json()
    except (ValueError, LookupError, RecursionError):
        body = None
    if not isinstance(body, dict) or not isinstance(body.get("request"), str):
        raise web.HTTPBadRequest(text="That should be a JSON object with a request.")
    try:
        build = await game.builds.builder.start(body["request"], admin.name, admin.character)
    except BuildRefused as refusal:
        raise web.HTTPConflict(text=str(refusal)) from None
    await game.store.audit.note(admin.name, "build", f"build {build.number}", build.request)
    return web.json_response({"number": build.number})


async def upload(request: web.Request) -> web.Response:
    """Propose the card or lorebook that is the body. It is read only once the sender is known to be an admin."""
    admin, game = await require_admin(request), request.app[SITE].game
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            content = await request.clone(client_max_size=LARGEST_UPLOAD).read()
    except web.HTTPRequestEntityTooLarge:
        text = f"That file is over {LARGEST_UPLOAD >> 20} MiB. Use mud import."
        raise web.HTTPRequestEntityTooLarge(LARGEST_UPLOAD, request.content_length or 0, text=text) from None
    except TimeoutError:
        raise web.HTTPRequestTimeout(text=f"The file took over {UPLOAD_SECONDS} seconds to arrive.") from None
    file_name, room = request.query.get("name", ""), request.query.get("room", "")
    try:
        proposal = await game.builds.builder.propose_upload(content, file_name, room, admin.name)
    except BuildRefused as refusal:
        raise web.HTTPConflict(text=str(refusal)) from None
    await game.store.audit.note(admin.name, "build", f"build {proposal.number}", proposal.request)
    return web.json_response({"number": proposal.number})
