"""Every route of the web port."""

from aiohttp import web

from mud.net.web.middleware import SITE, VISITS, add_headers, guard
from mud.net.web.routes import api, console, files, login, monitoring, websocket
from mud.net.web.sessions import Visits
from mud.net.web.site import Site
from mud.session.limits import HOUR

LARGEST_BODY = 8192

ROUTES = (
    web.get("/", files.book),
    web.get("/book/{name}", files.book),
    web.get("/media/{name}", files.media),
    web.get("/api/visit", login.who_is_here),
    web.post("/api/sign-in", login.sign_in),
    web.post("/api/sign-out", login.sign_out),
    web.get("/api/play", websocket.play),
    web.get("/api/saves", api.saves),
    web.get("/api/history", api.history),
    web.get("/api/actions", api.actions),
    web.post("/api/completions", api.complete),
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
