"""JSON endpoints that the page calls on demand: save slots, history, a thing's menu and completions."""

import sys

from aiohttp import web
from pydantic import BaseModel, ValidationError

from mud.engine.chinese.usage import word_for
from mud.engine.options import options
from mud.net.web.connection import BrowserConnection
from mud.net.web.history import history_page
from mud.net.web.middleware import SITE, parse_number, require_session
from mud.session.input.completion import completions
from mud.session.player import Player

# Only the plain ones: a puzzle's answer is never on a menu.
MENU_VERBS = "examine talk list take read open unlock eat drink wear wield remove drop attack".split()  # noqa: SIM905


class _CompletionRequest(BaseModel):
    typed: str


async def saves(request: web.Request) -> web.Response:
    """The player's saves."""
    player = _player(request)
    slots = await request.app[SITE].game.saves.slots(player.character)
    return web.json_response([{"name": slot.name, "place": slot.place, "saved_at": slot.saved_at} for slot in slots])


async def history(request: web.Request) -> web.Response:
    """A page of history. The response's `before` is the query value for the previous page, if there is one."""
    connection, player = _playing(request)
    memory = request.app[SITE].game.memories[player.character].memory
    before = parse_number(request.query["before"]) if "before" in request.query else sys.maxsize
    return web.json_response(await history_page(memory, connection.asides, before))


async def actions(request: web.Request) -> web.Response:
    """The menu of the thing that `name` names."""
    player, name = _player(request), request.query.get("name", "")
    view = request.app[SITE].game.engine.view(player.character)
    is_chinese = player.language == "zh"
    commands = {
        option.verb: _in_chinese(option.verb, name) if is_chinese else option.command
        for option in options(view)
        if len(option.things) == 1 and option.things[0].name == name
    }
    return web.json_response([{"verb": verb, "command": commands[verb]} for verb in MENU_VERBS if verb in commands])


async def complete(request: web.Request) -> web.Response:
    """Tab completions. It is a POST, so that half-typed words stay out of a proxy's log."""
    player = _player(request)
    try:
        typed = _CompletionRequest.model_validate_json(await request.read()).typed
    except ValidationError:
        raise web.HTTPBadRequest(text="That is not a line to complete.") from None
    game = request.app[SITE].game
    return web.json_response(completions(game.engine, game.commands, player, typed))


def _in_chinese(verb: str, name: str) -> str:
    """The command in Chinese, since a click is shown as the line that it typed."""
    return word_for(verb) + ("" if verb == "list" else name)


def _player(request: web.Request) -> Player:
    return _playing(request)[1]


def _playing(request: web.Request) -> tuple[BrowserConnection, Player]:
    connection = require_session(request).connection
    if connection is None or connection.player is None:
        raise web.HTTPConflict(text="You are not in the game just now.")
    return connection, connection.player
