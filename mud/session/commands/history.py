"""/history, /transcript and /delete-account."""

import logging
from dataclasses import dataclass

from mud.character_memory.exports import SPOKEN, spoken_lines, transcript
from mud.character_memory.memories import Memories
from mud.session.auth.authenticator import Authenticator
from mud.session.characters.presence import Presence
from mud.session.commands.command import command
from mud.session.errors import Denied
from mud.session.player import Player
from mud.store import GameStore
from mud.text import _, verbatim

ENTRIES_A_PAGE = 20
MOST_PAGES = 250
LINES_A_PART = 200

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class HistoryCommands:
    """The commands that show, export or delete a player's data."""

    store: GameStore
    memories: Memories
    auth: Authenticator
    presence: Presence

    @command("history", "[PAGE]")
    async def history(self, player: Player, argument: str) -> None:
        """Read back what you typed and what you were told.

        Page 1 is the newest. What a load or undo took back is left out; /transcript has everything.
        """
        page = _number(argument)
        if not 1 <= page <= MOST_PAGES:
            player.tell(_("Give a page from 1 to {most}, or nothing for the newest.", most=MOST_PAGES))
            return
        entries = await self.memories[player.character].log.latest(SPOKEN, page * ENTRIES_A_PAGE + 1)
        shown = entries[::-1][(page - 1) * ENTRIES_A_PAGE : page * ENTRIES_A_PAGE][::-1]
        if not shown:
            player.tell(_("Your history is not that long.") if entries else _("You have no history yet."))
            return
        player.tell(*(line for entry in shown for line in spoken_lines(entry)))
        if len(entries) > page * ENTRIES_A_PAGE:
            player.tell(_("(/history {page} goes further back.)", page=page + 1))

    @command("transcript", "[show [PART]]", aliases=("export",))
    async def export(self, player: Player, argument: str) -> None:
        """Export your whole story.

        It is written to files on the server, along with what the narrator remembers. /transcript show prints it here, a
        part at a time, for your client to log.
        """
        memories = self.memories
        memory = memories[player.character].memory
        match argument.casefold().split():
            case []:
                try:
                    folder = (await memories.exports.write(memory, player.name)).as_posix()
                except OSError as error:
                    log.warning("A transcript can't be written: %s", error)
                    why = error.strerror or type(error).__name__
                    raise Denied(
                        _("The server can't write the files ({why}). /transcript show prints the story here.", why=why)
                    ) from None
                player.tell(
                    _(
                        "TRANSCRIPT.txt, MEMORY.md and HISTORY.md are in {folder}, in the game's data folder.",
                        folder=folder,
                    ),
                    _("If you can't reach that, /transcript show prints the story here."),
                )
            case ["show", *part] if (number := _number(" ".join(part))) > 0:
                lines = await transcript(memory, player.name)
                shown = lines[(number - 1) * LINES_A_PART : number * LINES_A_PART]
                player.tell(*(list(map(verbatim, shown)) or [_("The transcript is not that long.")]))
                if len(lines) > number * LINES_A_PART:
                    player.tell(_("(/transcript show {part} goes on.)", part=number + 1))
            case _:
                player.tell(_("Type /transcript to write the files, or /transcript show and a number to print a part."))

    @command("delete-account")
    async def delete_account(self, player: Player, argument: str) -> None:
        """Delete your account, character, saves, history and memories for good.

        You are asked for your password. What you carry is left where you stand.
        """
        session = player.session
        account = await self.auth.account_of(player.name, player.character)
        if session is None or account is None:
            player.tell(_("You are playing without an account, so there is none to delete."))
            return
        player.tell(_("This deletes {name}, with every save and memory. It can't be undone.", name=player.name))
        password = await player.ask(_("Your password, or nothing to keep your account: "), hidden=True)
        if not password:
            player.tell(_("Your account is kept."))
            return
        await self.auth.connect(account.name, password, session.connection.address)
        # The account goes last, so that a crash can't leave its data to the next person who takes the name.
        await self.presence.retire(player)
        await self.store.accounts.delete(account.name)
        session.dismiss(_("Your account and its data are deleted. Farewell."), is_leaving=True)


def _number(argument: str) -> int:
    """Parse a page number: 1 if it is missing, and 0 if it is invalid."""
    return int(argument or 1) if len(argument) < 9 and (argument or "1").isdecimal() else 0
