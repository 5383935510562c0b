"""/announce, /kick, /mute, /ban, /reset-password, /audit and their relatives, for admins."""

from collections.abc import Awaitable, Mapping
from dataclasses import dataclass

from mud.session.admin.enforcer import Enforcer
from mud.session.admin.moderation import Moderation, ModerationTarget
from mud.session.auth.admission import Admission
from mud.session.commands.command import command
from mud.session.errors import Denied
from mud.session.player import Player
from mud.store import GameStore, name_key
from mud.text import Text, _, verbatim

USUAL_ENTRIES = 20
MOST_LINES = 200


@dataclass(frozen=True)
class ModerationCommands:
    """An admin's commands for announcements, sanctions and the audit log."""

    store: GameStore
    enforcer: Enforcer
    players: Mapping[str, Player]
    admission: Admission

    @command("announce", "WORDS", role="admin")
    async def announce(self, player: Player, argument: str) -> None:
        """Tell everyone who is playing."""
        await self._apply(player, self._moderation(player).announce(argument))

    @command("kick", "NAME [REASON]", role="admin")
    async def kick(self, player: Player, argument: str) -> None:
        """Disconnect a player, who may come back."""
        name, reason = _split(argument)
        if not any(name_key(other.name) == name_key(name) and other.session for other in self.players.values()):
            raise Denied(_("Nobody of that name is connected."))
        await self._apply(player, self._moderation(player).kick(name, reason))

    @command("mute", "NAME [TIME] [REASON]", role="admin")
    async def mute(self, player: Player, argument: str) -> None:
        """Keep other players from hearing someone.

        TIME is like 30m, 12h or 7d. Without it, the mute lasts until /unmute. They can still play, and talk to NPCs.
        """
        await self._apply(player, self._moderation(player).mute(*_split(argument)))

    @command("unmute", "NAME", role="admin")
    async def unmute(self, player: Player, argument: str) -> None:
        """Lift a mute."""
        await self._apply(player, self._moderation(player).lift("mute", argument))

    @command("ban", "WHO [TIME] [REASON]", role="admin")
    async def ban(self, player: Player, argument: str) -> None:
        """Keep out an account, an address or a network.

        WHO is a name, or is like 203.0.113.7 or 203.0.113.0/24. To ban a guest is to ban their address. TIME is like
        30m, 12h or 7d. Without it, the ban lasts until /unban.
        """
        await self._apply(player, self._moderation(player).ban(*_split(argument)))

    @command("unban", "WHO", role="admin")
    async def unban(self, player: Player, argument: str) -> None:
        """Lift a ban."""
        await self._apply(player, self._moderation(player).lift("ban", argument))

    @command("bans", role="admin")
    async def bans(self, player: Player, argument: str) -> None:
        """List the bans and mutes."""
        lines = await self._moderation(player).sanctions()
        player.tell(*lines[:MOST_LINES], *[_("`mud admin bans` lists the rest.")] * (len(lines) > MOST_LINES))

    @command("reset-link", "NAME", role="admin")
    async def reset_link(self, player: Player, argument: str) -> None:
        """Make a code and a link with which a player chooses a new password.

        It works once, within a day. Their old password and SSH keys stop working now, and they are disconnected.
        """
        if _split(argument)[1]:
            raise Denied(_("Type only the name. They choose the new password themselves."))
        player.tell(*await self._moderation(player).reset_link(argument, self.admission))
        await self.enforcer.catch_up()

    @command("reset-password", "NAME", role="admin")
    async def reset_password(self, player: Player, argument: str) -> None:
        """Give an account a new password, which only you are shown.

        Its SSH keys are removed, and whoever is using it is disconnected.
        """
        # Not passed on, since more than a name would be a password, and the refusal would repeat it.
        if _split(argument)[1]:
            raise Denied(_("Type only the name. The new password is made up for you."))
        await self._apply(player, self._moderation(player).reset_password(argument))

    @command("audit", "[COUNT]", role="admin")
    async def show_audit(self, player: Player, argument: str) -> None:
        """Show what builders and admins have done lately."""
        if argument and not (argument.isdecimal() and 0 < int(argument) <= MOST_LINES):
            raise Denied(_("Type /audit, or /audit and a number up to {most}.", most=MOST_LINES))
        entries = await self.store.audit.newest(int(argument or USUAL_ENTRIES))
        player.tell(*[verbatim(str(entry)) for entry in entries] or [_("The audit log is empty.")])

    def _moderation(self, player: Player) -> Moderation:
        guests = (other for other in self.players.values() if other.is_guest)
        targets = {
            name_key(guest.name): ModerationTarget(guest.character, guest.name, guest.address) for guest in guests
        }
        return Moderation(self.store, player.name, player.address, targets)

    async def _apply(self, player: Player, action: Awaitable[Text]) -> None:
        player.tell(await action)
        await self.enforcer.catch_up()


def _split(argument: str) -> tuple[str, str]:
    first, *rest = argument.split(maxsplit=1)
    return first, "".join(rest)
