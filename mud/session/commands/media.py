"""/image and /voice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mud.engine.player_settings import OFF, ON
from mud.session.commands.command import command
from mud.session.commands.setting_values import CHOICES
from mud.text import _

if TYPE_CHECKING:
    from mud.session.player import Player


@command("image", "[on|off|THING]", aliases=("images", "picture"))
async def image(player: Player, argument: str) -> None:
    """Turn pictures on or off, or ask for one.

    With pictures on, each place gets one as you arrive. /image alone draws where you are, and /image THING draws
    something in sight. A browser shows them, and a terminal gets a link.
    """
    game, character = player.game, player.character
    choice, illustrator = CHOICES["image"].read(argument), game.media.illustrator
    if choice == OFF:
        game.change_settings(character, image=OFF)
        player.tell(_("Pictures are off."))
    elif illustrator is None:
        player.tell(_("This server makes no pictures."))
    elif choice == ON:
        game.change_settings(character, image=ON)
        player.tell(_("Pictures are on. Each follows the words, and may take a while."))
    elif subject := illustrator.ask_for(character, argument):
        illustrator.delivery.forget(character)  # So that they hear of a fault, even if it is no news.
        player.tell(_("A picture of {name} is on its way.", name=subject.name))
    else:
        player.tell(_("You can see nothing like that to picture."))


@command("voice", "[on|off]", aliases=("speech",))
async def voice(player: Player, argument: str) -> None:
    """Have the story read aloud, or not.

    The voice reads descriptions, characters' answers and the narrator. A browser plays it, and a terminal gets a link.
    """
    game, character = player.game, player.character
    choice, speaker = CHOICES["voice"].read(argument), game.media.speaker
    if choice == OFF:
        game.change_settings(character, voice=OFF)
        player.tell(_("The voice is off."))
    elif speaker is None:
        player.tell(_("This server has no voice."))
    elif choice == ON:
        game.change_settings(character, voice=ON)
        player.tell(_("The voice is on."))
        if not (speaker.speaks(player.language) and speaker.speaks(game.engine.world.settings.language)):
            player.tell(_("It speaks only one language, and skips what is in any other."))
    elif game.settings_of(character).voice == ON:
        player.tell(_("The voice is on. To turn it off, type /voice off."))
    else:
        player.tell(_("The voice is off. To turn it on, type /voice on."))


COMMANDS = (image, voice)
