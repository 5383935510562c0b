"""The console's game master section. It calls the same `GameMaster` as the slash commands."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from itertools import islice

from aiohttp import web
from aiohttp.typedefs import Handler

from mud.building.background import run_in_background
from mud.engine.game_master import flags_in
from mud.net.web.middleware import SITE, denials_as_conflicts, in_language_of, require_admin
from mud.session.admin.game_master import Admin, GameMaster
from mud.text import Text

MOST_SUGGESTED = 2000  # Of each kind. Any other name can still be typed.

# For each action: the fields of its request, and what is called with the admin and those.
ACTIONS: dict[str, tuple[tuple[str, ...], Callable[..., Awaitable[Text]]]] = {
    "set": (("who", "flag"), partial(GameMaster.flag, is_on=True)),
    "clear": (("who", "flag"), partial(GameMaster.flag, is_on=False)),
    "counter": (("who", "counter", "value"), GameMaster.counter),
    "teleport": (("who", "place"), GameMaster.teleport),
    "give": (("who", "what", "count"), GameMaster.give),
    "take": (("who", "what", "count"), GameMaster.take),
    "say": (("npc", "words"), partial(GameMaster.speak, is_emote=False)),
    "emote": (("npc", "words"), partial(GameMaster.speak, is_emote=True)),
}


async def names(request: web.Request) -> web.Response:
    """The ids and names of players, flags, counters, rooms, items and NPCs, for the form to suggest."""
    await require_admin(request)
    game = request.app[SITE].game
    world = game.engine.world
    of_players, of_world = await run_in_background(partial(flags_in, world))
    kinds: Mapping[str, Iterable[tuple[str, str]]] = {
        "players": ((name, "") for name in ("world", *game.game_master.names())),
        "flags": [*((name, "") for name in sorted(of_players)), *((name, "world") for name in sorted(of_world))],
        "counters": ((id_, "world" * each.shared) for id_, each in world.settings.counters.items()),
        **{
            kind: [(id_, each.name) for id_, each in islice(world.definitions(kind).items(), MOST_SUGGESTED)]
            for kind in ("rooms", "items", "npcs")
        },
    }
    return web.json_response({kind: list(islice(entries, MOST_SUGGESTED)) for kind, entries in kinds.items()})


async def sheet(request: web.Request) -> web.Response:
    """The state of the player `who`, or of `world`. It is a POST because the look is audited."""
    admin, game = await _admin(request), request.app[SITE].game
    with denials_as_conflicts(request):
        title, rows = await game.game_master.sheet(admin, *await _fields(request, ("who",)))
    render = partial(in_language_of, request)
    listed = [(render(heading), list(map(render, entries))) for heading, entries in rows]
    return web.json_response({"title": render(title), "rows": listed})


def act(name: str) -> Handler:
    fields, action = ACTIONS[name]

    async def handle(request: web.Request) -> web.Response:
        """Change the player `who`: their `flag`, their `counter` by `value`, their `place`, or `count` of `what`.
        Speech takes `npc` and `words` instead. Every field is a string, and a refusal is a 409 that says why.
        """
        admin, game = await _admin(request), request.app[SITE].game
        with denials_as_conflicts(request):
            answer = await action(game.game_master, admin, *await _fields(request, fields))
        return web.json_response({"answer": in_language_of(request, answer)})

    return handle


async def _admin(request: web.Request) -> Admin:
    identity = await require_admin(request)
    return Admin(identity.name, identity.character)


async def _fields(request: web.Request, fields: tuple[str, ...]) -> list[str]:
    try:
        body = await request.json()
    except (ValueError, LookupError, RecursionError):
        body = None
    if not isinstance(body, dict) or not all(isinstance(body.get(name), str) for name in fields):
        raise web.HTTPBadRequest(text=f"That should be a JSON object with these strings: {', '.join(fields)}.")
    return [body[name] for name in fields]
