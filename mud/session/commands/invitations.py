"""/invite, /invites and /uninvite, for admins."""

from dataclasses import dataclass

from mud.session.admin.invitations import InvitationTerms, Inviter
from mud.session.auth.admission import Admission
from mud.session.commands.command import command
from mud.session.player import Player
from mud.store import GameStore


@dataclass(frozen=True)
class InvitationCommands:
    """An admin's commands for invitations to a private game."""

    store: GameStore
    admission: Admission

    @command("invite", "[USES] [TIME] [NOTE]", role="admin")
    async def invite(self, player: Player, argument: str) -> None:
        """Make a code and a link with which someone can create an account.

        It has one use and lasts 7 days, unless you give others: /invite 5 30d the book club
        """
        player.tell(*await self._inviter(player).invite(InvitationTerms.parse(argument)))

    @command("invites", role="admin")
    async def invites(self, player: Player, argument: str) -> None:
        """List the invitations that can still be used."""
        player.tell(*await self._inviter(player).listing())

    @command("uninvite", "NUMBER", role="admin")
    async def uninvite(self, player: Player, argument: str) -> None:
        """Revoke an invitation, by its number or its code."""
        player.tell(await self._inviter(player).revoke(argument))

    def _inviter(self, player: Player) -> Inviter:
        return Inviter(self.store, self.admission, player.name)
