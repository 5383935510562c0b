"""What every request has to pass, and what every response carries."""

import os
import re
import secrets

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from mud.net.web.addresses import client_address, is_loopback
from mud.net.web.sessions import Visit, Visits
from mud.net.web.site import Site
from mud.session.auth.identity import Identity
from mud.session.errors import TRY_LATER, Denied
from mud.store import DatabaseUnavailable

SITE = web.AppKey("site", Site)
VISITS = web.AppKey("visits", Visits)

_OWN_ONLY = ("script-src", "style-src", "img-src", "font-src", "media-src", "connect-src")
_NEVER = ("default-src", "base-uri", "form-action", "frame-ancestors", "trusted-types")
POLICY = "; ".join(
    [
        *(f"{kind} 'none'" for kind in _NEVER),
        *(f"{kind} 'self'" for kind in _OWN_ONLY),
        "require-trusted-types-for 'script'",
    ]
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Server": "Hearthwick",
    "X-Content-Type-Options": "nosniff",
}


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.path.startswith(("/api/", "/admin")):
        _check_origin(request, request.app[SITE])
    try:
        return await handler(request)
    except DatabaseUnavailable:
        raise web.HTTPServiceUnavailable(text=request.app[SITE].game.outbox.render(TRY_LATER)) from None


def _check_origin(request: web.Request, site: Site) -> None:
    origin, public = request.headers.get(hdrs.ORIGIN), site.settings.web_origin
    if public and origin == public:
        return
    # Any site can point a name of its own at 127.0.0.1, and its pages would then pass for ours.
    name = re.sub(r":\d+$", "", request.host).strip("[]").lower()
    is_public_name = site.settings.web_url is not None and name == site.settings.web_url.host
    is_known_name = is_public_name or is_loopback(name) or not is_loopback(site.host)
    only_reads = request.method in (hdrs.METH_GET, hdrs.METH_HEAD) and hdrs.UPGRADE not in request.headers
    is_ours = origin == f"http://{request.host}" or (origin is None and only_reads)
    if not (is_known_name and is_ours):
        raise web.HTTPForbidden(text="This server doesn't know that address. Behind a proxy, it needs --web-url.")


def address_of(request: web.Request) -> str:
    forwarded_for = request.headers.getall(hdrs.X_FORWARDED_FOR, ())
    return client_address(request.remote or "", forwarded_for, request.app[SITE].settings)


def cookie_name(request: web.Request) -> str:
    """Cookies ignore ports, so two servers on one machine need different names."""
    return f"hearthwick-{request.app[SITE].port}"


def find_visit(request: web.Request) -> Visit | None:
    return request.app[VISITS].find(request.cookies.get(cookie_name(request), ""))


def visit_of(request: web.Request) -> Visit:
    visit = find_visit(request)
    if visit is None:
        raise web.HTTPUnauthorized(text="Sign in first.")
    if request.method == hdrs.METH_POST and not is_secret(request.headers.get("X-CSRF-Token", ""), visit.csrf_token):
        raise web.HTTPForbidden(text="This page is out of date. Reload it.")
    if visit.pace and visit.pace.spend():
        visit.pace.spend(-1)
        raise web.HTTPTooManyRequests(text="Too many requests. Wait a moment.")
    return visit


async def identity_of(request: web.Request) -> Identity:
    """As the account stands now, since a role or a password may have changed since signing in."""
    try:
        return await request.app[VISITS].confirm(visit_of(request), address_of(request))
    except Denied as denial:
        raise web.HTTPUnauthorized(text=request.app[SITE].game.outbox.render(denial.reason)) from None


async def admin_of(request: web.Request) -> Identity:
    identity = await identity_of(request)
    if not identity.is_admin:
        raise web.HTTPForbidden(text="This is for admins only.")
    return identity


def is_secret(given: str, secret: str) -> bool:
    return secrets.compare_digest(os.fsencode(given), os.fsencode(secret))  # A header may hold any bytes.


def number_in(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 19):
        raise web.HTTPBadRequest(text="That should be a number.")
    return int(text)
