"""/image and /voice."""

from dataclasses import dataclass

from mud.engine.engine import GameEngine
from mud.engine.player_settings import OFF, ON
from mud.media.messages import picture
from mud.media.picture_subjects import subject_named
from mud.media.service import Media
from mud.session.commands.command import command
from mud.session.commands.setting_values import SETTING_VALUES
from mud.session.player import Player
from mud.text import Text, _


@dataclass(frozen=True)
class MediaCommands:
    """The commands for pictures and speech."""

    engine: GameEngine
    media: Media

    @command("image", "[on|off|THING]", aliases=("images", "picture"))
    async def image(self, player: Player, argument: str) -> None:
        """Turn pictures on or off, or ask for one.

        With pictures on, each place gets one as you arrive. /image alone draws where you are, and /image THING draws
        something in sight. A browser shows them, and a terminal gets a link.
        """
        character = player.character
        choice, illustrator = SETTING_VALUES["image"].read(argument), self.media.illustrator
        if choice == OFF:
            player.change_settings(image=OFF)
            if illustrator:
                illustrator.forget(character)
            player.tell(_("Pictures are off."))
        elif choice != ON and (portrait := await self._portrait(character, argument)):
            player.tell(portrait)
        elif illustrator is None:
            player.tell(_("This server makes no pictures."))
        elif choice == ON:
            player.change_settings(image=ON)
            player.tell(_("Pictures are on. Each follows the words, and may take a while."))
        elif not illustrator.delivery.can_promise(character):
            player.tell(_("Several pictures are on their way to you already. Ask again when one has come."))
        elif subject := illustrator.promise(player, argument):
            player.tell(_("A picture of {name} is on its way.", name=subject.name))
        else:
            player.tell(_("You can see nothing like that to picture."))

    async def _portrait(self, character: str, name: str) -> Text | None:
        subject = subject_named(self.engine.view(character), name)
        link = await self.media.portraits.link_to(subject.portrait) if subject else None
        return picture(link, subject.name) if subject and link else None

    @command("voice", "[on|off]", aliases=("speech",))
    async def voice(self, player: Player, argument: str) -> None:
        """Have the story read aloud, or not.

        The voice reads descriptions, characters' answers and the narrator. A browser plays it, and a terminal gets a
        link.
        """
        choice, speaker = SETTING_VALUES["voice"].read(argument), self.media.speaker
        if choice == OFF:
            player.change_settings(voice=OFF)
            player.tell(_("The voice is off."))
        elif speaker is None:
            player.tell(_("This server has no voice."))
        elif choice == ON:
            player.change_settings(voice=ON)
            player.tell(_("The voice is on."))
            if not (speaker.speaks(player.language) and speaker.speaks(self.engine.world.settings.language)):
                player.tell(_("It speaks only one language, and skips what is in any other."))
        elif player.settings.voice == ON:
            player.tell(_("The voice is on. To turn it off, type /voice off."))
        else:
            player.tell(_("The voice is off. To turn it on, type /voice on."))
