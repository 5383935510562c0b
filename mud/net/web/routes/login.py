"""Endpoints for signing in, signing out and reading the current session."""

from typing import Literal

from aiohttp import hdrs, web
from pydantic import BaseModel, ValidationError

from mud.net.web.middleware import (
    SESSIONS,
    SITE,
    address_of,
    cookie_name,
    find_session,
    in_language_of,
    require_identity,
    require_session,
)
from mud.session.auth.authenticator import Authenticator
from mud.session.auth.identity import Identity
from mud.session.errors import Denied


class _SignInForm(BaseModel):
    way: Literal["connect", "create", "guest", "reset"]
    name: str = ""
    password: str = ""
    code: str = ""  # Of an invitation, or of a password reset.


async def current_session(request: web.Request) -> web.Response:
    """The world's title, its ways in, and who is signed in, with their CSRF token."""
    try:
        identity, web_session = await require_identity(request), find_session(request)
    except web.HTTPUnauthorized:
        web_session = None
    visitor = web_session and {
        "name": identity.name,
        "is_admin": identity.is_admin,
        "is_guest": identity.is_guest,
        "csrf": web_session.csrf_token,
    }
    game = request.app[SITE].game
    ways_in = {"registration": game.auth.admission.registration, "guests": game.auth.admission.allows_guests}
    return web.json_response({"title": game.engine.world.settings.title, "visitor": visitor, **ways_in})


async def sign_in(request: web.Request) -> web.Response:
    """Sign in, make an account, use a reset code or enter as a guest. It sets the session's cookie."""
    game, web_sessions = request.app[SITE].game, request.app[SESSIONS]
    try:
        form = _SignInForm.model_validate_json(await request.read())
    except ValidationError:
        raise web.HTTPBadRequest(text="That is not a sign-in form.") from None
    try:
        identity = await _authenticate(game.auth, form, address_of(request))
    except Denied as denial:
        refusal = web.HTTPTooManyRequests if denial.is_final else web.HTTPForbidden
        raise refusal(text=in_language_of(request, denial.reason)) from None
    if earlier := find_session(request):
        web_sessions.end(earlier)
    web_session = await web_sessions.begin(identity)
    response = web.json_response({})
    response.set_cookie(
        cookie_name(request),
        web_session.token,
        max_age=int(web_sessions.seconds) + 1,
        httponly=True,
        samesite="Strict",
        secure=request.headers[hdrs.ORIGIN].startswith("https:"),
    )
    return response


async def _authenticate(auth: Authenticator, form: _SignInForm, address: str) -> Identity:
    if form.way == "guest":
        return auth.guest(address)
    if form.way == "reset":
        return await auth.reset_password(form.code, form.password.strip(), address)
    # The authenticator's messages for these two cases name commands to type, which the page doesn't have.
    name, password = form.name.strip(), form.password.strip()
    has_account = await auth.find(name) is not None
    if form.way == "create":
        auth.refuse_if_closed()
        if has_account:
            raise web.HTTPConflict(text="That name is taken.")
        return await auth.create(name, password, address, form.code)
    if not has_account:
        raise web.HTTPNotFound(text="No account has that name.")
    return await auth.connect(name, password, address)


async def sign_out(request: web.Request) -> web.Response:
    """End the browser's session."""
    if find_session(request):
        request.app[SESSIONS].end(require_session(request))
    response = web.json_response({})
    response.del_cookie(cookie_name(request))
    return response
