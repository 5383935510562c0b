"""The aiohttp application and its table of routes."""

from aiohttp import web

from mud.building.builder.subcommands import DECISIONS
from mud.net.web.middleware import SESSIONS, SITE, add_headers, check_request
from mud.net.web.routes import accounts, additions, api, console, files, game_master, login, monitoring, websocket
from mud.net.web.sessions import WebSessions
from mud.net.web.site import WebContext
from mud.session.limits import HOUR

LARGEST_BODY = 8192

ROUTES = (
    web.get("/", files.book),
    web.get("/book/{name}", files.book),
    web.get("/media/{name}", files.media),
    web.get("/api/visit", login.current_session),
    web.post("/api/sign-in", login.sign_in),
    web.post("/api/sign-out", login.sign_out),
    web.get("/api/play", websocket.play),
    web.get("/api/saves", api.saves),
    web.get("/api/history", api.history),
    web.get("/api/actions", api.actions),
    web.post("/api/completions", api.complete),
    web.get("/admin", console.front_page),
    web.get("/admin/", console.front_page),
    web.get("/admin/page/{name}", console.page_file),
    web.get("/admin/status", console.status),
    web.get("/admin/runs", console.runs),
    web.get("/admin/runs/{run}", console.steps),
    web.post("/admin/builds", additions.describe),
    web.post("/admin/uploads", additions.upload),
    web.get("/admin/proposals", console.proposals),
    web.get("/admin/decided", console.decided),
    *(web.post(f"/admin/proposals/{{number}}/{decision}", console.decide(decision)) for decision in DECISIONS),
    web.get("/admin/invitations", accounts.invitations),
    web.post("/admin/invitations", accounts.invite),
    web.post("/admin/invitations/{number}/revoke", accounts.revoke),
    web.post("/admin/password-resets", accounts.reset_password),
    web.get("/admin/game-master/names", game_master.names),
    web.post("/admin/game-master/sheet", game_master.sheet),
    *(web.post(f"/admin/game-master/{name}", game_master.act(name)) for name in game_master.ACTIONS),
    web.get("/healthz", monitoring.health),
    web.get("/metrics", monitoring.metrics),
)


def make_app(site: WebContext) -> web.Application:
    app = web.Application(middlewares=[check_request], client_max_size=LARGEST_BODY)
    app[SITE] = site
    app[SESSIONS] = WebSessions(site.game, site.settings.web_session_hours * HOUR)
    app.add_routes(ROUTES)
    app.on_response_prepare.append(add_headers)
    app.on_cleanup.append(_end_sessions)
    return app


async def _end_sessions(app: web.Application) -> None:
    app[SESSIONS].end_all()
