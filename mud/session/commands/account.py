"""/password and /key: how a player proves that an account is theirs."""

from mud.session.auth.authenticator import Denied
from mud.session.auth.login import choose_password
from mud.session.auth.passwords import fingerprint
from mud.session.commands.command import command
from mud.session.player import Player
from mud.store import Account
from mud.text import _

MOST_KEYS = 10


@command("password")
async def password(player: Player, argument: str) -> None:
    """Change your password.

    You are asked for the old one and the new one, and neither is shown.
    """
    account, session, gate = await _account(player), player.session, player.game.gate
    if session is None:
        return
    await gate.connect(account.name, await player.ask(_("Current password: "), hidden=True), session.connection.address)
    if chosen := await choose_password(session):
        await gate.change_password(account.name, chosen)
        player.password_print = fingerprint(chosen)
    player.tell(_("Your password is changed.") if chosen else _("Your password is unchanged."))


@command("key", "[add KEY | remove N]", aliases=("keys",))
async def key(player: Player, argument: str) -> None:
    """List, add or remove the SSH keys that log you in.

    KEY is the one line of a public key file, such as ~/.ssh/id_ed25519.pub.
    """
    account = await _account(player)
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
        await player.game.store.accounts.set_ssh_keys(account.name, keys)
    player.tell(_("Your SSH keys:") if keys else _("You have no SSH keys. /key add KEY adds one."))
    for place, line in enumerate(keys, 1):
        player.tell(_("  {place}. {kind} ...{ending}", place=place, kind=line.split()[0], ending=line[-16:]))


async def _account(player: Player) -> Account:
    account = await player.game.gate.find(player.name)
    if account is None or account.character != player.character:
        raise Denied(_("You are playing without an account."))
    return account


def _public_key(line: str) -> str:
    """The key's kind and data, without its comment."""
    import asyncssh  # Slow to import, and a server without SSH has no other use for it.

    try:
        parsed = asyncssh.import_public_key(line)
    except ValueError:
        raise Denied(_("That is not a public key. Paste the one line of a file such as id_ed25519.pub.")) from None
    parsed.set_comment(None)
    return parsed.export_public_key().decode().strip()


COMMANDS = (password, key)
