"""The title page's requests: who is here, signing in and signing out."""

from typing import Literal

from aiohttp import hdrs, web
from pydantic import BaseModel, ValidationError

from mud.languages import language_accepted
from mud.net.web.middleware import SITE, VISITS, address_of, cookie_name, find_visit, identity_of, visit_of
from mud.session.auth.authenticator import Authenticator
from mud.session.auth.identity import Identity
from mud.session.errors import Denied


class _Form(BaseModel):
    way: Literal["connect", "create", "guest"]
    name: str = ""
    password: str = ""


async def who_is_here(request: web.Request) -> web.Response:
    try:
        identity, visit = await identity_of(request), find_visit(request)
    except web.HTTPUnauthorized:
        visit = None
    visitor = visit and {"name": identity.name, "is_admin": identity.is_admin, "csrf": visit.csrf_token}
    return web.json_response({"title": request.app[SITE].game.engine.world.settings.title, "visitor": visitor})


async def sign_in(request: web.Request) -> web.Response:
    game, visits = request.app[SITE].game, request.app[VISITS]
    try:
        form = _Form.model_validate_json(await request.read())
    except ValidationError:
        raise web.HTTPBadRequest(text="That is not a sign-in form.") from None
    try:
        identity = await _enter(game.auth, form, address_of(request))
    except Denied as denial:
        language = language_accepted(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))
        refusal = web.HTTPTooManyRequests if denial.is_final else web.HTTPForbidden
        raise refusal(text=game.outbox.render(denial.reason, language)) from None
    if earlier := find_visit(request):
        visits.end(earlier)
    visit = await visits.begin(identity)
    response = web.json_response({})
    response.set_cookie(
        cookie_name(request),
        visit.token,
        max_age=int(visits.seconds) + 1,
        httponly=True,
        samesite="Strict",
        secure=request.headers[hdrs.ORIGIN].startswith("https:"),
    )
    return response


async def _enter(auth: Authenticator, form: _Form, address: str) -> Identity:
    if form.way == "guest":
        return auth.guest(address)
    # The auth's own words for these two name commands to type, so the page has others.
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
    if find_visit(request):
        request.app[VISITS].end(visit_of(request))
    response = web.json_response({})
    response.del_cookie(cookie_name(request))
    return response
