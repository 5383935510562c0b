"""/save, /load, /undo, /saves and /delete-save."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from mud.engine.core.outcomes import Refusal
from mud.engine.engine import GameEngine
from mud.saves import Saves
from mud.saves.saves import RewindResult
from mud.session.commands.command import command
from mud.session.interrupts import Interrupts
from mud.session.player import Player
from mud.store import DatabaseUnavailable
from mud.text import Text, _, ngettext

AWAY = _("The game can't reach its database, so that was not done. Try again when play resumes.")
MINUTE, HOUR, DAY = 60, 3600, 86400


@dataclass(frozen=True)
class SaveCommands:
    """The commands for save slots and undo."""

    engine: GameEngine
    saves: Saves

    @command("save", "[NAME]")
    async def save(self, player: Player, argument: str) -> None:
        """Save your game, so that you can go back to this moment.

        With no name, it is saved as quicksave. Saving under a name again replaces that save.
        You needn't save before you quit: the world keeps itself.
        """
        with _reporting_refusals(player):
            slot = await self.saves.save(player.character, argument)
            player.tell(_("Saved as {name}.", name=slot.name))
            if not self.engine.world.settings.saves.load:
                player.tell(_("This world doesn't allow loading, though."))

    @command("load", "[NAME]", interrupts=Interrupts.WHEN_NOTHING_QUEUED)
    async def load(self, player: Player, argument: str) -> None:
        """Go back to a save. What you did is taken back, and what others have built on stays.

        With no name, it loads your newest save. /load autosave takes a load back.
        """
        with _reporting_refusals(player):
            slot = await self.saves.find_loadable(player.character, argument)
            await player.stop_narration()
            _show(player, await self.saves.load(player.character, slot))
            player.publish(self.engine.look(player.character))

    @command("undo")
    async def undo(self, player: Player, argument: str) -> None:
        """Take back your last line that changed something. Use it again to go further back."""
        with _reporting_refusals(player):
            if argument:
                raise Refusal(_("/undo takes back one line at a time. Type it alone, as often as you need."))
            engine = self.engine
            room = engine.view(player.character).room
            _show(player, await self.saves.undo(player.character))
            if engine.view(player.character).room != room:
                player.publish(engine.look(player.character))

    @command("saves")
    async def list_saves(self, player: Player, argument: str) -> None:
        """List your saves, with when and where each was made."""
        with _reporting_refusals(player):
            slots = await self.saves.slots(player.character)
            player.tell(_("Your saves:") if slots else _("You have no saves yet. /save makes one."))
            for slot in slots:
                date = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(slot.saved_at))
                ago = _ago(time.time() - slot.saved_at)
                player.tell(
                    _("  {name}: {place}, {ago} ({date})", name=slot.name, place=slot.place, ago=ago, date=date)
                )

    @command("delete-save", "NAME")
    async def delete_save(self, player: Player, argument: str) -> None:
        """Delete one of your saves."""
        with _reporting_refusals(player):
            slot = await self.saves.delete(player.character, argument)
            player.tell(_("Deleted the save {name}.", name=slot.name))


@contextmanager
def _reporting_refusals(player: Player) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        player.tell(refusal.reason)
    except DatabaseUnavailable:
        player.tell(AWAY)


def _show(player: Player, rewound: RewindResult) -> None:
    player.tell(*rewound.notes)
    player.publish(rewound.outcome)


def _ago(seconds: float) -> Text:
    if seconds >= DAY:
        return ngettext("{count} day ago", "{count} days ago", int(seconds // DAY))
    if seconds >= HOUR:
        return ngettext("{count} hour ago", "{count} hours ago", int(seconds // HOUR))
    if seconds >= MINUTE:
        return ngettext("{count} minute ago", "{count} minutes ago", int(seconds // MINUTE))
    return _("just now")
