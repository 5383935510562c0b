"""/ooc, /retry and /stop."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from mud.narrator.lore.selection import ChosenLore
from mud.narrator.narrator import Narrator
from mud.session.auth.passwords import fingerprint
from mud.session.commands.command import command
from mud.session.interrupts import Interrupts
from mud.session.player import Player
from mud.text import Text, _, listed, verbatim

NO_NARRATOR = _("This server has no narrator. /help lists the commands, and `help` the verbs.")


@dataclass(frozen=True)
class NarratorCommands:
    """The commands that speak to the narrator or stop it."""

    narrator: Narrator | None

    @command("ooc", "WORDS")
    async def out_of_character(self, player: Player, argument: str) -> None:
        """Ask the narrator something out of character.

        It remembers your story, and can change nothing in the game. Other players see none of it.
        """
        narrator = self.narrator
        if narrator is None:
            player.tell(NO_NARRATOR)
        elif not argument or fingerprint(argument) == player.password_fingerprint:
            player.tell(_("Type /ooc and your question, such as: /ooc what was I looking for?"))
            player.tell(*_lore_lines(narrator.lore_used(player.character)))
        else:
            player.tell(*_lore_lines(narrator.lore_used(player.character)))
            await player.narrate(partial(narrator.answer_ooc, player, argument))

    @command("retry")
    async def retry(self, player: Player, argument: str) -> None:
        """Have the narrator tell your last line again.

        What happened stays, and no dice are rolled again. If the narrator failed before anything happened, it starts
        over.
        """
        if narrator := self.narrator:
            await player.narrate(partial(narrator.retry, player))
        else:
            player.tell(NO_NARRATOR)

    @command("stop", interrupts=Interrupts.ALWAYS)
    async def stop(self, player: Player, argument: str) -> None:
        """Stop the narrator at once. What has already happened stays, and /undo takes it back."""
        narrator = self.narrator
        if narrator is None or not await player.stop_narration():
            player.tell(_("The narrator is not at work, so there is nothing to stop."))
        elif done := narrator.completed_actions(player.character):
            player.tell(_("Stopped. This had already happened:"), *map(verbatim, done))
        else:
            player.tell(_("Stopped. Nothing had happened yet."))


def _lore_lines(used: Sequence[ChosenLore]) -> list[Text]:
    """The title of what only an NPC knows could give it away, so the NPC is named instead."""
    titles = list(dict.fromkeys(entry.title for entry in used if not entry.known_to))
    knowing = dict.fromkeys(name for entry in used for name in entry.known_to)
    parts = [*titles, *(_("what {name} knows", name=name) for name in knowing)]
    return [_("Lore in your last turn: {entries}.", entries=listed(parts)).styled("notice")] if parts else []
