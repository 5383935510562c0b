"""`mud admin`: invitations, roles, bans, password resets and the audit log, whether or not the server runs."""

import argparse
import asyncio
from collections.abc import Sequence
from contextlib import aclosing

from mud.cli.databases import errors_as_failures, shared_store
from mud.cli.failure import Failure
from mud.cli.last_served import served_admission
from mud.cli.settings import Settings, add_settings, read_settings
from mud.session.admin.invitations import USUAL_LIFETIME, USUAL_USES, InvitationTerms, Inviter
from mud.session.admin.moderation import Moderation
from mud.session.errors import Denied
from mud.store.audit import KEPT_ENTRIES
from mud.store.db import schema
from mud.store.db.database import Database, locate
from mud.store.db.writer import exclusive_access

TERMS = "how long, like 30m, 12h or 7d (default: no end), and then the reason"
# Each action's summary, whom it names, and its further words.
ACTIONS = {
    "grant": ("make an account an admin, or a builder", "NAME", ""),
    "revoke": ("make an account a plain player", "NAME", ""),
    "staff": ("list the builders and admins", "", ""),
    "invite": (
        "make a code and a link with which someone can create an account",
        "",
        "uses and time, like 5 30d, then a note",
    ),
    "invites": ("list the invitations that can still be used", "", ""),
    "uninvite": ("revoke an invitation, by its number or its code", "NUMBER", ""),
    "reset-link": ("make a code and a link with which a player chooses a new password", "NAME", ""),
    "reset-password": ("give an account a new password, and remove its SSH keys", "NAME", ""),
    "announce": ("tell everyone who is playing", "", "what to tell them"),
    "kick": ("disconnect a player", "NAME", "the reason"),
    "mute": ("keep other players from hearing someone", "NAME", TERMS),
    "unmute": ("lift a mute", "NAME", ""),
    "ban": ("keep out an account, an address or a network", "WHO", TERMS),
    "unban": ("lift a ban", "WHO", ""),
    "bans": ("list the bans and mutes", "", ""),
    "audit": ("show what builders and admins have done", "", ""),
}


def configure(parser: argparse.ArgumentParser) -> None:
    subparsers = parser.add_subparsers(required=True, metavar="ACTION", dest="action")
    for action, (summary, whom, words) in ACTIONS.items():
        subparser = subparsers.add_parser(action, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        subparser.set_defaults(name="", words=[])
        if whom:
            subparser.add_argument("name", metavar=whom)
        if words:
            subparser.add_argument("words", metavar="WORDS", nargs="*", help=words)
        if action == "grant":
            subparser.add_argument("--role", type=str.lower, choices=("builder", "admin"), default="admin")
        if action == "audit":
            subparser.add_argument("--last", metavar="N", type=int, default=50, help="how many (default: 50)")
        if action == "invite":
            subparser.add_argument("--uses", metavar="N", help=f"accounts that it can make (default: {USUAL_USES})")
            subparser.add_argument("--expires", metavar="TIME", help=f"how long it lasts (default: {USUAL_LIFETIME})")
        add_settings(subparser, "data", "db", *["web_url"] * (action in ("invite", "reset-link")))


def run(arguments: argparse.Namespace) -> int:
    with errors_as_failures():
        lines = asyncio.run(_open_and_run(arguments, read_settings(arguments)))
    print(*lines, sep="\n")
    return 0


async def _open_and_run(arguments: argparse.Namespace, settings: Settings) -> Sequence[object]:
    try:
        started = await _start_a_game(settings) if arguments.action == "invite" else []
        async with shared_store(settings) as store:
            inviter = Inviter(store, await served_admission(settings, store))
            return [*started, *await _run_action(Moderation(store), inviter, arguments)]
    except Denied as denial:
        raise Failure(str(denial.reason)) from None


async def _start_a_game(settings: Settings) -> list[str]:
    """Make the database if there is none, so that the first invitation can come before the first start."""
    async with aclosing(Database(locate(settings.db, settings.data))) as database:
        if await schema.revision_of(database) is not None:
            return []
        async with exclusive_access(database):
            return [f"There was no game in {database}, so a new one is made. If you have one, check --data and --db."]


async def _run_action(moderation: Moderation, inviter: Inviter, arguments: argparse.Namespace) -> Sequence[object]:
    name, words = arguments.name, " ".join(arguments.words)
    match arguments.action:
        case "grant":
            return [await moderation.set_role(name, arguments.role)]
        case "revoke":
            return [await moderation.set_role(name, "player")]
        case "staff":
            staff = sorted((await moderation.store.accounts.staff()).items())
            return [f"{name}: {role}" for name, role in staff] or ["There are no builders or admins."]
        case "invite":
            terms = InvitationTerms.parse(words)  # As in the game, the words may begin with the uses and the time.
            return await inviter.invite(
                InvitationTerms(arguments.uses or terms.uses, arguments.expires or terms.lifetime, terms.note)
            )
        case "invites":
            return await inviter.listing()
        case "uninvite":
            return [await inviter.revoke(name)]
        case "reset-link":
            return await moderation.reset_link(name, inviter.admission)
        case "reset-password":
            return [await moderation.reset_password(name)]
        case "announce":
            return [await moderation.announce(words)]
        case "kick":
            return [await moderation.kick(name, words)]
        case "mute":
            return [await moderation.mute(name, words)]
        case "ban":
            return [await moderation.ban(name, words)]
        case "unmute":
            return [await moderation.lift("mute", name)]
        case "unban":
            return [await moderation.lift("ban", name)]
        case "bans":
            return await moderation.sanctions()
    if not 0 < arguments.last <= KEPT_ENTRIES:
        raise Failure(f"--last is from 1 to {KEPT_ENTRIES}.")
    return await moderation.store.audit.newest(arguments.last) or ["The audit log is empty."]
