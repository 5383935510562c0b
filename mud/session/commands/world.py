"""A builder's commands for getting about a world and seeing how it works."""

from functools import partial

from mud.engine import admin
from mud.engine.core.outcomes import Refusal
from mud.engine.core.turn import Action
from mud.session.auth.authenticator import Denied
from mud.session.commands.roles import audit, require, staff_command
from mud.session.player import Player
from mud.text import _, verbatim

MOST_ERRORS = 10


@staff_command("builder", "goto", "PLACE")
async def goto(player: Player, argument: str) -> None:
    """Go to a room, or to a player, item or NPC, by its id or name."""
    if _act(player, partial(admin.go_to, words=argument)):
        await audit(player, "goto", player.game.engine.view(player.character).room)


@staff_command("builder", "inspect", "[WHAT]")
async def inspect(player: Player, argument: str) -> None:
    """Show how something is defined, and what play has changed.

    WHAT is an id or a name; without it, this room. An admin can also inspect a player who is online.
    """
    game = player.game
    view = game.engine.view(player.character)
    character = player.character if argument.casefold() == "me" else admin.character_named(view, argument)
    if other := game.players.get(character or ""):
        address = other.session.connection.address if other.session else "-"
        lines = [verbatim(f"{other.name} ({other.role}), {address}")]
        lines += admin.state_of(game.engine.view(other.character), other.character)
        if other is not player:
            await require("admin", player)
            await audit(player, "inspect", other.name)
        player.tell(*lines)
        return
    try:
        player.tell(*admin.inspection(view, argument))
    except Refusal as refusal:
        player.tell(refusal.reason)


@staff_command("builder", "spawn", "WHAT [COUNT]")
async def spawn(player: Player, argument: str) -> None:
    """Make an item in your hands, or an NPC in this room, by its id or name."""
    words, _space, last = argument.rpartition(" ")
    words, count = (words.strip(), int(last)) if words and last.isdecimal() else (argument, 1)
    if _act(player, partial(admin.spawn, words=words, count=count)):
        await audit(player, "spawn", words, str(count))


@staff_command("builder", "despawn", "WHAT")
async def despawn(player: Player, argument: str) -> None:
    """Destroy an item or NPC that is here, or in your hands."""
    if _act(player, partial(admin.despawn, words=argument)):
        await audit(player, "despawn", argument)


@staff_command("builder", "reload")
async def reload(player: Player, argument: str) -> None:
    """Read the world's files again now."""
    errors = await player.game.office.reloader.reload()
    await audit(player, "reload", detail="refused" if errors else "")
    if not player.is_admin:  # Admins are told of every reload.
        headline = (
            _("The world was not reloaded, and goes on as it was.") if errors else _("The world has been reloaded.")
        )
        player.tell(headline, *(verbatim(str(error)) for error in errors[:MOST_ERRORS]))


@staff_command("builder", "debug", "[on | off | NAME]")
async def debug(player: Player, argument: str) -> None:
    """Show the prompt, memories and tool calls of each narrated turn.

    An admin can name a player, to see their turns instead. It lasts until you leave the game.
    """
    game = player.game
    watched = game.office.debugging.watched
    word = argument.casefold() or ("off" if player in watched else "on")
    if word == "off":
        watched.pop(player, None)
        player.tell(_("Debug is off."))
        return
    if game.narrator is None:
        raise Denied(_("This server has no narrator, so there is nothing to show."))
    character = player.character if word == "on" else admin.character_named(game.engine.view(player.character), word)
    if character is None:
        raise Denied(_("Nobody of that name is connected."))
    if character != player.character:
        await require("admin", player)
    await audit(player, "debug", game.engine.name_of(character))
    watched[player] = character
    player.tell(_("Debug is on, for the turns of {name}.", name=game.engine.name_of(character)))


def _act(player: Player, action: Action) -> bool:
    """As a line of its own, which /undo takes back."""
    player.game.saves.begin_line(player.character)
    outcomes = player.game.engine.run(player.character, action)
    player.publish(*outcomes)
    if player.game.narrator:
        player.game.narrator.disable_retry(player.character)
    return not outcomes[0].refused


COMMANDS = (goto, inspect, spawn, despawn, reload, debug)
