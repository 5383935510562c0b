"""/build: the builder, from inside the game."""

import re

from mud.building.builder.context import load_profile
from mud.building.builder.errors import BuildRefused
from mud.session.auth.authenticator import Denied
from mud.session.commands.roles import audit, require, staff_command
from mud.session.player import Player
from mud.text import _, verbatim

LONGEST_DIFF = 100_000

_ACTION = re.compile(r"(?:--)?(list|show|accept|reject|revert|stop)(?:\s+#?(\d+))?", re.IGNORECASE)
_FOR = re.compile(r"(?:^|\s)--for(?:[=\s]+(\S+)|$)", re.IGNORECASE)


@staff_command("builder", "build", "[REQUEST]")
async def build(player: Player, argument: str) -> None:
    """Have a model add to the world, for an admin to accept.

    For example: /build add a haunted mill east of the quay, with a quest. Add --for NAME to fit it to a player. It
    carries on if you leave, and needs a capable model.

    /build alone lists the builds. /build show N has one's diff, and /build stop ends yours. An admin can
    /build accept N, /build reject N, and later /build revert N.
    """
    try:
        if action := _ACTION.fullmatch(argument or "list"):
            await _act(player, action[1].casefold(), int(action[2]) if action[2] else None)
        else:
            await _start(player, argument)
    except BuildRefused as refusal:
        raise Denied(verbatim(str(refusal))) from None


async def _start(player: Player, argument: str) -> None:
    game, profile = player.game, None
    if wish := _FOR.search(argument):
        account = await game.gate.find(wish[1] or "")
        if account is None:
            raise Denied(_("--for needs the name of an account."))
        profile = await load_profile(account.character, game.engine, game.store)
    request = _FOR.sub("", argument, count=1).strip().strip('"“”')
    room = game.engine.view(player.character).room
    begun = await game.office.builder.start(request, player.name, player.character, room=room, profile=profile)
    player.tell(_("Build {number} has begun. It carries on if you leave.", number=begun.number))
    await audit(player, "build", f"build {begun.number}", f"(for {profile.name}) {request}" if profile else request)


async def _act(player: Player, action: str, number: int | None) -> None:
    office = player.game.office
    if action == "list":
        lines = [verbatim(str(proposal)) for proposal in await office.builder.recent()]
        for each in office.builder.running:
            lines.append(verbatim(f"{each.number}. under way, for {each.name}: {each.request[:200]}"))
        player.tell(*lines or [_("There are no builds yet. /help build says how to ask for one.")])
    elif action == "stop":
        await _stop(player, number)
    elif number is None:
        raise Denied(_("Say which, as in: /build {action} 1. /build lists them.", action=action))
    elif action == "show":
        await _show(player, number)
    else:
        await require("admin", player)
        await {"accept": office.accept, "reject": office.reject, "revert": office.revert}[action](number, player.name)
        player.tell(verbatim(str(await office.builder.find(number))))


async def _show(player: Player, number: int) -> None:
    proposal = await player.game.office.builder.find(number)
    diff = proposal.diff[:LONGEST_DIFF]
    player.tell(
        verbatim(str(proposal)), verbatim(diff), *map(verbatim, filter(None, (proposal.summary, *proposal.caveats)))
    )
    if diff != proposal.diff:
        player.tell(_("The diff goes on. Read the whole with `mud build --show {number}`.", number=number))


async def _stop(player: Player, number: int | None) -> None:
    builder = player.game.office.builder
    for each in list(builder.running):
        is_own = each.character == player.character
        if each.number == number or (number is None and is_own):
            if not is_own:
                await require("admin", player)
            await builder.stop(each)
            await audit(player, "stop", f"build {each.number}")
            player.tell(_("Build {number} is stopped.", number=each.number))
            return
    raise Denied(_("No such build is under way."))


COMMANDS = (build,)
