"""An admin's commands for keeping order."""

from collections.abc import Awaitable

from mud.session.admin.moderation import Culprit, Orders
from mud.session.auth.authenticator import Denied
from mud.session.commands.roles import staff_command
from mud.session.player import Player
from mud.store import name_key
from mud.text import Text, _, verbatim

USUAL_ENTRIES = 20
MOST_LINES = 200


@staff_command("admin", "announce", "WORDS")
async def announce(player: Player, argument: str) -> None:
    """Tell everyone who is playing."""
    await _give(player, _orders(player).announce(argument))


@staff_command("admin", "kick", "NAME [REASON]")
async def kick(player: Player, argument: str) -> None:
    """Disconnect a player, who may come back."""
    name, reason = _split(argument)
    if not any(name_key(other.name) == name_key(name) and other.session for other in player.game.players.values()):
        raise Denied(_("Nobody of that name is connected."))
    await _give(player, _orders(player).kick(name, reason))


@staff_command("admin", "mute", "NAME [TIME] [REASON]")
async def mute(player: Player, argument: str) -> None:
    """Keep other players from hearing someone.

    TIME is like 30m, 12h or 7d. Without it, the mute lasts until /unmute. They can still play, and talk to NPCs.
    """
    await _give(player, _orders(player).mute(*_split(argument)))


@staff_command("admin", "unmute", "NAME")
async def unmute(player: Player, argument: str) -> None:
    """Lift a mute."""
    await _give(player, _orders(player).lift("mute", argument))


@staff_command("admin", "ban", "WHO [TIME] [REASON]")
async def ban(player: Player, argument: str) -> None:
    """Keep out an account, an address or a network.

    WHO is a name, or is like 203.0.113.7 or 203.0.113.0/24. To ban a guest is to ban their address. TIME is like 30m,
    12h or 7d. Without it, the ban lasts until /unban.
    """
    await _give(player, _orders(player).ban(*_split(argument)))


@staff_command("admin", "unban", "WHO")
async def unban(player: Player, argument: str) -> None:
    """Lift a ban."""
    await _give(player, _orders(player).lift("ban", argument))


@staff_command("admin", "bans")
async def bans(player: Player, argument: str) -> None:
    """List the bans and mutes."""
    lines = await _orders(player).sanctions()
    player.tell(*lines[:MOST_LINES], *[_("`mud admin bans` lists the rest.")] * (len(lines) > MOST_LINES))


@staff_command("admin", "reset-password", "NAME")
async def reset_password(player: Player, argument: str) -> None:
    """Give an account a new password, which only you are shown.

    Its SSH keys are removed, and whoever is using it is disconnected.
    """
    # Not passed on, since more than a name would be a password, and the refusal would repeat it.
    if _split(argument)[1]:
        raise Denied(_("Type only the name. The new password is made up for you."))
    await _give(player, _orders(player).reset_password(argument))


@staff_command("admin", "audit", "[COUNT]")
async def show_audit(player: Player, argument: str) -> None:
    """Show what builders and admins have done lately."""
    if argument and not (argument.isdecimal() and 0 < int(argument) <= MOST_LINES):
        raise Denied(_("Type /audit, or /audit and a number up to {most}.", most=MOST_LINES))
    entries = await player.game.store.audit.newest(int(argument or USUAL_ENTRIES))
    player.tell(*[verbatim(str(entry)) for entry in entries] or [_("The audit log is empty.")])


def _orders(player: Player) -> Orders:
    guests = (other for other in player.game.players.values() if other.is_guest)
    culprits = {name_key(guest.name): Culprit(guest.character, guest.name, _address(guest)) for guest in guests}
    return Orders(player.game.store, player.name, _address(player), culprits)


def _address(player: Player) -> str:
    return player.session.connection.address if player.session else ""


async def _give(player: Player, order: Awaitable[Text]) -> None:
    player.tell(await order)
    await player.game.office.catch_up()


def _split(argument: str) -> tuple[str, str]:
    first, *rest = argument.split(maxsplit=1)
    return first, "".join(rest)


COMMANDS = (announce, kick, mute, unmute, ban, unban, bans, reset_password, show_audit)
