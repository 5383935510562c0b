"""/password and /key: an account's password and SSH keys."""

from dataclasses import dataclass

from mud.session.auth.authenticator import Authenticator
from mud.session.auth.login import choose_password
from mud.session.auth.passwords import fingerprint
from mud.session.commands.command import command
from mud.session.errors import Denied
from mud.session.player import Player
from mud.store import Account, GameStore
from mud.text import _

MOST_KEYS = 10


@dataclass(frozen=True)
class AccountCommands:
    """The commands that manage an account's credentials."""

    store: GameStore
    auth: Authenticator

    @command("password")
    async def password(self, player: Player, argument: str) -> None:
        """Change your password.

        You are asked for the old one and the new one, and neither is shown.
        """
        account, session, auth = await self._account(player), player.session, self.auth
        if session is None:
            return
        await auth.connect(
            account.name, await player.ask(_("Current password: "), hidden=True), session.connection.address
        )
        if chosen := await choose_password(session):
            await auth.change_password(account.name, chosen)
            player.password_fingerprint = fingerprint(chosen)
        player.tell(_("Your password is changed.") if chosen else _("Your password is unchanged."))

    @command("key", "[add KEY | remove N]", aliases=("keys",))
    async def key(self, player: Player, argument: str) -> None:
        """List, add or remove the SSH keys that log you in.

        KEY is the one line of a public key file, such as ~/.ssh/id_ed25519.pub.
        """
        account = await self._account(player)
        keys = list(account.ssh_keys)
        match argument.split(maxsplit=1):
            case []:
                pass
            case [verb, line] if verb.casefold() == "add":
                keys = list(dict.fromkeys([*keys, _public_key(line)]))
                if len(keys) > MOST_KEYS:
                    raise Denied(_("An account can have {most} keys. Remove one first.", most=MOST_KEYS))
            case [verb, number] if verb.casefold() == "remove" and number.isdecimal() and 0 < int(number) <= len(keys):
                del keys[int(number) - 1]
            case _:
                raise Denied(_("Type /key to list your keys, /key add KEY, or /key remove and a number from the list."))
        if tuple(keys) != account.ssh_keys:
            await self.store.accounts.set_ssh_keys(account.name, keys)
        player.tell(_("Your SSH keys:") if keys else _("You have no SSH keys. /key add KEY adds one."))
        for place, line in enumerate(keys, 1):
            player.tell(_("  {place}. {kind} ...{ending}", place=place, kind=line.split()[0], ending=line[-16:]))

    async def _account(self, player: Player) -> Account:
        account = await self.auth.account_of(player.name, player.character)
        if account is None:
            raise Denied(_("You are playing without an account."))
        return account


def _public_key(line: str) -> str:
    """Validate a public key, and return it without its comment."""
    import asyncssh  # Slow to import, and a server without SSH has no other use for it.

    try:
        parsed = asyncssh.import_public_key(line)
    except ValueError:
        raise Denied(_("That is not a public key. Paste the one line of a file such as id_ed25519.pub.")) from None
    parsed.set_comment(None)
    return parsed.export_public_key().decode().strip()
