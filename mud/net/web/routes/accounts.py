"""The console's endpoints for invitations and password resets."""

from dataclasses import asdict
from typing import TypeVar

from aiohttp import web
from pydantic import BaseModel, ConfigDict, ValidationError

from mud.net.web.middleware import SITE, address_of, denials_as_conflicts, in_language_of, require_admin
from mud.session.admin.invitations import InvitationTerms, Inviter
from mud.session.admin.moderation import Moderation
from mud.session.auth.codes import LinkKind, grouped, link_to

Form = TypeVar("Form", bound=BaseModel)


class _InvitationForm(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    uses: str = ""
    lifetime: str = ""
    note: str = ""


class _ResetForm(BaseModel):
    name: str


async def invitations(request: web.Request) -> web.Response:
    """The invitations that can still be used, without their codes."""
    inviter = await _inviter(request)
    warning, usable = inviter.warning(), await inviter.store.invitations.usable()
    return web.json_response(
        {"invitations": [asdict(each) for each in usable], "warning": warning and in_language_of(request, warning)}
    )


async def invite(request: web.Request) -> web.Response:
    """Make an invitation from `uses`, `lifetime` and `note`. The answer has its code and link."""
    inviter, form = await _inviter(request), await _read(request, _InvitationForm)
    with denials_as_conflicts(request):
        invitation, code = await inviter.create(InvitationTerms(form.uses, form.lifetime, form.note))
    return web.json_response({"number": invitation.number, **_code_and_link(request, "invite", code)})


async def revoke(request: web.Request) -> web.Response:
    """Revoke an invitation."""
    inviter = await _inviter(request)
    with denials_as_conflicts(request):
        await inviter.revoke(request.match_info["number"])
    return web.json_response({})


async def reset_password(request: web.Request) -> web.Response:
    """Lock the account called `name`. The answer has the code and link that set its new password."""
    admin, game = await require_admin(request), request.app[SITE].game
    form = await _read(request, _ResetForm)
    with denials_as_conflicts(request):
        name, code = await Moderation(game.store, admin.name, address_of(request)).begin_reset(form.name)
    await game.enforcer.catch_up()
    return web.json_response({"name": name, **_code_and_link(request, "reset", code)})


async def _inviter(request: web.Request) -> Inviter:
    admin, game = await require_admin(request), request.app[SITE].game
    return Inviter(game.store, game.auth.admission, admin.name)


async def _read(request: web.Request, kind: type[Form]) -> Form:
    try:
        return kind.model_validate_json(await request.read())
    except ValidationError:
        raise web.HTTPBadRequest(text=f"That should be a JSON object with: {', '.join(kind.model_fields)}.") from None


def _code_and_link(request: web.Request, kind: LinkKind, code: str) -> dict[str, str]:
    """Without a public URL, the best guess is the address at which the admin has reached the server."""
    origin = request.app[SITE].settings.web_origin or f"http://{request.host}"
    return {"code": grouped(code), "link": link_to(f"{origin}/", kind, code)}
