"""/restart and /persona."""

from dataclasses import dataclass

from mud.character_memory.memories import Memories
from mud.engine.core.keys import PERSONA
from mud.engine.core.outcomes import Outcome
from mud.engine.core.turn import Turn
from mud.engine.engine import GameEngine
from mud.narrator.narrator import Narrator
from mud.saves import Saves
from mud.session.commands.command import command
from mud.session.interrupts import Interrupts
from mud.session.player import Player
from mud.text import _

LONGEST_PERSONA = 500


@dataclass(frozen=True)
class StoryCommands:
    """The commands for who a character is, and for starting over."""

    engine: GameEngine
    saves: Saves
    memories: Memories
    narrator: Narrator | None

    @command("restart", interrupts=Interrupts.WHEN_NOTHING_QUEUED)
    async def restart(self, player: Player, argument: str) -> None:
        """Begin your character's story again. Other players' stories stay as they are.

        You keep your name, persona, settings and saves, and the list of endings that you have reached.
        """
        view, rules = self.engine.view(player.character), self.engine.world.settings.saves
        is_confirmed = argument.casefold() in ("yes", "是")
        if argument and not is_confirmed:
            player.tell(_("Type /restart alone to begin your story again."))
        elif not rules.in_combat and self.engine.is_fighting(player.character):
            player.tell(_("This world doesn't allow that in a fight. Finish it or flee first."))
        elif not (rules.undo or view.has_ended or is_confirmed):
            player.tell(_("This world has no undo. To give up your progress for good, type /restart yes."))
        else:
            await player.stop_narration()
            self.saves.begin_line(player.character)
            outcomes = self.engine.restart(player.character)
            if not outcomes[0].refused:
                self.memories[player.character].log.rewind(0, keep=True)  # The narrator must not know the old story.
            self._publish(player, outcomes)

    @command("persona", "[TEXT|clear]")
    async def persona(self, player: Player, argument: str) -> None:
        """Describe your character, for the narrator and for anyone who examines you.

        With no text, it shows your description. /persona clear removes it.
        """
        text, character = " ".join(argument.split()), player.character
        if not text:
            current = self.engine.state.get(PERSONA, character)
            hint = _("You have no persona. Describe your character: /persona A tall pilot who hums when nervous.")
            player.tell(_("Your persona: {persona}", persona=current) if current else hint)
        elif len(text) > LONGEST_PERSONA:
            player.tell(_("A persona has at most {limit} characters.", limit=LONGEST_PERSONA))
        elif self.narrator and not await self.narrator.services.moderator.allows(text):
            player.tell(_("Those words are not allowed here."))
        else:
            persona = None if text.casefold() in ("clear", "清除") else text

            def describe(turn: Turn) -> None:
                turn.set(PERSONA, character, persona)
                turn.tell(_("Your persona: {persona}", persona=persona) if persona else _("Your persona is cleared."))

            self.saves.begin_line(character)
            self._publish(player, self.engine.run(character, describe))

    def _publish(self, player: Player, outcomes: list[Outcome]) -> None:
        if self.narrator:
            self.narrator.disable_retry(player.character)
        player.publish(*outcomes)
