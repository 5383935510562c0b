"""Checks on requests (origin, session, CSRF, rate and role), and the security headers of responses.

A POST or a WebSocket needs the server's own `Origin`, and a signed-in POST needs its session's CSRF token. On loopback,
only a loopback name or that of `web_url` is answered, against DNS rebinding.
"""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from mud.languages import language_accepted
from mud.net.web.addresses import client_address, is_loopback
from mud.net.web.sessions import WebSession, WebSessions
from mud.net.web.site import WebContext
from mud.session.auth.identity import Identity
from mud.session.errors import TRY_LATER, Denied
from mud.store import DatabaseUnavailable
from mud.text import Text

SITE = web.AppKey("site", WebContext)
SESSIONS = web.AppKey("sessions", WebSessions)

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
async def check_request(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.path.startswith(("/api/", "/admin")):
        _check_origin(request, request.app[SITE])
    try:
        return await handler(request)
    except DatabaseUnavailable:
        raise web.HTTPServiceUnavailable(text=request.app[SITE].game.outbox.render(TRY_LATER)) from None


def _check_origin(request: web.Request, site: WebContext) -> None:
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


def in_language_of(request: web.Request, text: Text) -> str:
    """Render a message in the browser's language."""
    language = language_accepted(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))
    return request.app[SITE].game.outbox.render(text, language)


@contextmanager
def denials_as_conflicts(request: web.Request) -> Iterator[None]:
    """Answer a `Denied` with a 409 that says why."""
    try:
        yield
    except Denied as denial:
        raise web.HTTPConflict(text=in_language_of(request, denial.reason)) from None


def cookie_name(request: web.Request) -> str:
    """Cookies ignore ports, so two servers on one machine need different names."""
    return f"hearthwick-{request.app[SITE].port}"


def find_session(request: web.Request) -> WebSession | None:
    return request.app[SESSIONS].find(request.cookies.get(cookie_name(request), ""))


def require_session(request: web.Request) -> WebSession:
    """The request's session, after checking its CSRF token and its rate."""
    web_session = find_session(request)
    if web_session is None:
        raise web.HTTPUnauthorized(text="Sign in first.")
    if request.method == hdrs.METH_POST and not matches_secret(
        request.headers.get("X-CSRF-Token", ""), web_session.csrf_token
    ):
        raise web.HTTPForbidden(text="This page is out of date. Reload it.")
    if web_session.bucket and not web_session.bucket.try_spend():
        raise web.HTTPTooManyRequests(text="Too many requests. Wait a moment.")
    return web_session


async def require_identity(request: web.Request) -> Identity:
    """The signed-in identity, read again because its role or password may have changed."""
    try:
        return await request.app[SESSIONS].confirm(require_session(request), address_of(request))
    except Denied as denial:
        raise web.HTTPUnauthorized(text=request.app[SITE].game.outbox.render(denial.reason)) from None


async def require_admin(request: web.Request) -> Identity:
    identity = await require_identity(request)
    if not identity.is_admin:
        raise web.HTTPForbidden(text="This is for admins only.")
    return identity


def matches_secret(given: str, secret: str) -> bool:
    """Compare in constant time."""
    return secrets.compare_digest(os.fsencode(given), os.fsencode(secret))  # A header may hold any bytes.


def parse_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 19):
        raise web.HTTPBadRequest(text="That should be a number.")
    return int(text)
