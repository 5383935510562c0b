"""Endpoints for signing in, signing out and reading the current session."""

from typing import Literal

from aiohttp import hdrs, web
from pydantic import BaseModel, ValidationError

from mud.languages import language_accepted
from mud.net.web.middleware import (
    SESSIONS,
    SITE,
    address_of,
    cookie_name,
    find_session,
    require_identity,
    require_session,
)
from mud.session.auth.authenticator import Authenticator
from mud.session.auth.identity import Identity
from mud.session.errors import Denied


class _SignInForm(BaseModel):
    way: Literal["connect", "create", "guest"]
    name: str = ""
    password: str = ""


async def current_session(request: web.Request) -> web.Response:
    """The world's title, and who is signed in, with their CSRF token."""
    try:
        identity, web_session = await require_identity(request), find_session(request)
    except web.HTTPUnauthorized:
        web_session = None
    visitor = web_session and {"name": identity.name, "is_admin": identity.is_admin, "csrf": web_session.csrf_token}
    return web.json_response({"title": request.app[SITE].game.engine.world.settings.title, "visitor": visitor})


async def sign_in(request: web.Request) -> web.Response:
    """Sign in, make an account or enter as a guest. It sets the session's cookie."""
    game, web_sessions = request.app[SITE].game, request.app[SESSIONS]
    try:
        form = _SignInForm.model_validate_json(await request.read())
    except ValidationError:
        raise web.HTTPBadRequest(text="That is not a sign-in form.") from None
    try:
        identity = await _authenticate(game.auth, form, address_of(request))
    except Denied as denial:
        language = language_accepted(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))
        refusal = web.HTTPTooManyRequests if denial.is_final else web.HTTPForbidden
        raise refusal(text=game.outbox.render(denial.reason, language)) from None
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
    # The authenticator's messages for these two cases name commands to type, which the page doesn't have.
    name, password = form.name.strip(), form.password.strip()
    has_account = await auth.find(name) is not None
    if form.way == "create":
        if has_account:
            raise web.HTTPConflict(text="That name is taken.")
        return await auth.create(name, password, address)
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
