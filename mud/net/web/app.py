"""Every route of the web port."""

from aiohttp import web

from mud.net.web import console, files, lookups, monitoring, playing, signing_in
from mud.net.web.guards import SITE, VISITS, add_headers, guard
from mud.net.web.site import Site
from mud.net.web.visits import Visits
from mud.session.limits import HOUR

LARGEST_BODY = 8192

ROUTES = (
    web.get("/", files.book),
    web.get("/book/{name}", files.book),
    web.get("/media/{name}", files.media),
    web.get("/api/visit", signing_in.who_is_here),
    web.post("/api/sign-in", signing_in.sign_in),
    web.post("/api/sign-out", signing_in.sign_out),
    web.get("/api/play", playing.play),
    web.get("/api/saves", lookups.saves),
    web.get("/api/history", lookups.history),
    web.get("/api/actions", lookups.actions),
    web.post("/api/completions", lookups.complete),
    web.get("/admin", console.front_page),
    web.get("/admin/", console.front_page),
    web.get("/admin/page/{name}", console.part_of_page),
    web.get("/admin/status", console.status),
    web.get("/admin/runs", console.runs),
    web.get("/admin/runs/{run}", console.steps),
    web.get("/admin/proposals", console.proposals),
    web.post("/admin/proposals/{number}/accept", console.accept),
    web.post("/admin/proposals/{number}/reject", console.reject),
    web.get("/healthz", monitoring.health),
    web.get("/metrics", monitoring.metrics),
)


def make_app(site: Site) -> web.Application:
    app = web.Application(middlewares=[guard], client_max_size=LARGEST_BODY)
    app[SITE] = site
    app[VISITS] = Visits(site.game, site.settings.web_session_hours * HOUR)
    app.add_routes(ROUTES)
    app.on_response_prepare.append(add_headers)
    app.on_cleanup.append(_end_visits)
    return app


async def _end_visits(app: web.Application) -> None:
    app[VISITS].end_all()
