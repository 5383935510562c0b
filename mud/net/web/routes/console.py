"""The admin console's endpoints. Each checks that the account is still an admin's."""

import asyncio
from dataclasses import asdict

from aiohttp import web
from aiohttp.typedefs import Handler

from mud.building.builder.proposals import Decision
from mud.net.web.middleware import SITE, denials_as_conflicts, parse_number, require_admin
from mud.net.web.routes.files import PAGES, page
from mud.net.web.run_recorder import Timings
from mud.net.web.site import WebContext
from mud.session.player import Player
from mud.store.runs import BEGAN

MOST_LISTED = 200
DECIDED_PARTS = ("number", "status", "name", "request")
PROPOSAL_PARTS = (*DECIDED_PARTS, "summary", "caveats", "diff")


async def front_page(request: web.Request) -> web.StreamResponse:
    """The admin console."""
    try:
        await require_admin(request)
    except web.HTTPUnauthorized:
        raise web.HTTPFound("/?console") from None
    except web.HTTPForbidden:
        refusal = await asyncio.to_thread((PAGES / "book" / "admins-only.html").read_text, encoding="utf-8")
        return web.Response(status=403, text=refusal, content_type="text/html")
    return page("console", "index.html")


async def page_file(request: web.Request) -> web.FileResponse:
    """The console's files."""
    await require_admin(request)
    return page("console", request.match_info["name"])


async def status(request: web.Request) -> web.Response:
    """Who is on, the world's errors, and the health of the models and keys."""
    await require_admin(request)
    site = request.app[SITE]
    players = sorted(site.game.players.values(), key=lambda player: player.name.casefold())
    return web.json_response(
        {
            "online": len(players),
            "players": [_player(site, player) for player in players[:MOST_LISTED]],
            "reload_errors": [str(error) for error in site.game.reloader.errors[:MOST_LISTED]],
            "model": _model(site),
            "keys": _keys(site),
            "media": _media(site),
        }
    )


async def runs(request: web.Request) -> web.Response:
    """The recorded runs, newest first."""
    await require_admin(request)
    site = request.app[SITE]
    running, listed = site.recorder.running, {}
    for event in await site.game.store.runs.outlines():
        if event.kind == BEGAN:
            listed[event.run] = {"run": event.run, "at": event.at, "is_running": event.run in running, **event.body}
        elif event.run in listed:
            ending = {name: part for name, part in event.body.items() if name != "prose"}
            listed[event.run] |= {"is_running": False, **ending}
    return web.json_response(list(reversed(listed.values())))


async def steps(request: web.Request) -> web.Response:
    """One run's steps, from `first` on."""
    await require_admin(request)
    run, first = parse_number(request.match_info["run"]), parse_number(request.query.get("first", "0"))
    return web.json_response([asdict(event) for event in await request.app[SITE].game.store.runs.steps(run, first)])


async def proposals(request: web.Request) -> web.Response:
    """The builds that wait for a verdict, with their diffs."""
    await require_admin(request)
    pending = await request.app[SITE].game.builds.builder.pending()
    return web.json_response([{part: getattr(each, part) for part in PROPOSAL_PARTS} for each in pending])


async def decided(request: web.Request) -> web.Response:
    """The latest proposals that have had a verdict, without their diffs."""
    await require_admin(request)
    recent = [
        each
        for each in await request.app[SITE].game.builds.builder.recent()
        if each.status not in ("pending", "failed")
    ]
    return web.json_response([{part: getattr(each, part) for part in DECIDED_PARTS} for each in recent])


def decide(decision: Decision) -> Handler:
    async def handler(request: web.Request) -> web.Response:
        """Give that verdict on a build."""
        return await _decide(request, decision)

    return handler


async def _decide(request: web.Request, decision: Decision) -> web.Response:
    admin = await require_admin(request)
    with denials_as_conflicts(request):
        await request.app[SITE].game.builds.decide(decision, parse_number(request.match_info["number"]), admin.name)
    return web.json_response({})


def _player(site: WebContext, player: Player) -> dict[str, object]:
    return {
        "name": player.name,
        "role": "guest" if player.is_guest else player.role,
        "room": site.game.engine.room_name(player.character),
        "address": player.address or None,
    }


def _model(site: WebContext) -> dict[str, object]:
    narrator, recorder = site.game.narrator, site.recorder
    return {
        **(asdict(narrator.services.model.status()) if narrator else {"state": "off"}),
        "turn": _latency(recorder.turns),
        "reply": _latency(recorder.replies),
        "usage": asdict(recorder.usage),
        "today": asdict(site.api.budgets.server_allowance()) if site.api else None,
    }


def _latency(timings: Timings) -> dict[str, float] | None:
    return (
        {"median": round(timings.quantile(0.5), 2), "slow": round(timings.quantile(0.95), 2)} if timings.count else None
    )


def _keys(site: WebContext) -> list[dict[str, object]]:
    """The health of each API key. A route's name holds the key's position, and nothing of the key itself."""
    now = asyncio.get_running_loop().time()
    return [
        {"name": str(route), "fault": route.fault, "resting": round(max(0, route.barred_until - now))}
        for route in (site.api.pool.routes if site.api else ())
    ]


def _media(site: WebContext) -> list[dict[str, object]]:
    """The same for pictures and speech."""
    parts = {"pictures": site.game.media.illustrator, "speech": site.game.media.speaker}
    generators = {use: part.delivery.generator for use, part in parts.items() if part}
    return [
        {"use": use, "name": name, "fault": fault, "resting": round(generator.seconds_resting)}
        for use, generator in generators.items()
        for name, fault in generator.health().items()
    ]
