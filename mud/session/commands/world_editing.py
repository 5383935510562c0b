"""/dig, /link, /describe, /create and their relatives, with which a builder edits the world's files from inside it."""

import re
from collections.abc import Awaitable, Callable, Container, Mapping
from dataclasses import dataclass
from functools import partial

from mud.building.editing import operations
from mud.building.editing.editor import WorldEditor
from mud.building.editing.file_edits import FileEdits
from mud.building.editing.operations import ONE_WAY, OPPOSITE, Edit
from mud.content.definitions import DoorDefinition, RoomDefinition, ThingDefinition
from mud.content.placeholders import filled_in
from mud.content.values import PLAYER, Definition, full_direction
from mud.engine.admin import id_named, nearby
from mud.engine.core.keys import definition_of
from mud.engine.core.outcomes import Refusal
from mud.engine.engine import GameEngine
from mud.engine.words import without_articles, words_of
from mud.session.commands.command import command
from mud.session.errors import BadUsage, Denied
from mud.session.player import Player
from mud.store import GameStore
from mud.text import Text, _


@dataclass(frozen=True)
class EditingCommands:
    """Reads a builder's typed edits, in the forms known from Diku, Evennia and MUSH."""

    engine: GameEngine
    store: GameStore
    editor: WorldEditor
    go_to: Callable[[Player, str], Awaitable[None]]  # Runs /goto.

    @command("dig", "DIRECTION NAME", aliases=("tunnel",), role="builder", switches=("teleport", ONE_WAY))
    async def dig(self, player: Player, argument: str, switches: Container[str]) -> None:
        """Make a room, with an exit to it and the way back.

        To name the exits yourself, type /dig NAME = EXIT, BACK. Put oneway for BACK to make none. /dig NAME makes a
        room with no exits. /dig/teleport also takes you there.
        """
        left, right = _sides(argument)
        first, rest = _first_word(argument)
        if right is not None and not _is_direction(left):
            name, (way, back) = left, _comma(right)
        elif right is not None:
            name, way, back = right, left, ""
        else:
            name, way, back = (rest, first, "") if _is_direction(first) else (argument, "", "")
        if not name or right == "":
            raise BadUsage
        back = ONE_WAY if ONE_WAY in switches else back
        dig = partial(operations.dig, here=self._room(player), name=name, way=way, back=back)
        edit = await self._edit(player, "dig", dig)
        if "teleport" in switches:
            await self.go_to(player, edit.subject)

    @command("link", "EXIT ROOM[, BACK]", aliases=("open",), role="builder")
    async def link(self, player: Player, argument: str) -> None:
        """Make an exit to a room, and the way back.

        ROOM is an id or a name. BACK is by default the opposite direction; put oneway for none. For an exit of several
        words, type /link EXIT = ROOM.
        """
        way, rest = _sides(argument)
        way, rest = _first_word(argument) if rest is None else (way, rest)
        rooms = self.engine.world.rooms
        is_a_name = any(room.name.casefold() == rest.casefold() for room in rooms.values())
        place, back = (rest, "") if is_a_name else _comma(rest)
        if not back:  # Evennia has the way back before the =.
            way, back = _comma(way)
        if not (way and place):
            raise BadUsage
        here = self._room(player)
        room = here if place.casefold() == "here" else self._id_among(player, place, rooms)
        await self._edit(player, "link", partial(operations.link, here=here, way=way, room=room, back=back))

    @command("unlink", "EXIT[, oneway]", role="builder")
    async def unlink(self, player: Player, argument: str) -> None:
        """Remove an exit, and the way back.

        With oneway, the way back stays.
        """
        way, rest = _comma(argument)
        if rest and not operations.is_one_way(rest):
            raise BadUsage
        unlink = partial(operations.unlink, here=self._room(player), typed=way, is_one_way=bool(rest))
        await self._edit(player, "unlink", unlink)

    @command("describe", "[WHAT =] TEXT", aliases=("desc",), role="builder")
    async def describe(self, player: Player, argument: str) -> None:
        """Write the description of this room, or of a room, door, item or NPC.

        WHAT is an id, a name or here. If the text has an = in it, begin with here =.
        """
        id_, text = self._target_and_text(player, argument)
        await self._edit(player, "describe", partial(operations.describe, id_=id_, text=text))
        known = (PLAYER, *self.engine.world.settings.counters)
        if filled_in(text, lambda name: "" if name in known else None) != text:
            player.tell(
                _("As in any world file, {{player}} and a counter's id in braces are filled in for each reader.")
            )

    @command("rename", "[WHAT =] NAME", aliases=("name",), role="builder")
    async def rename(self, player: Player, argument: str) -> None:
        """Rename this room, or a room, door, item or NPC.

        Its id stays the same. Aliases follow the name, after semicolons: /rename lamp = brass lamp;light.
        """
        id_, name = self._target_and_text(player, argument)
        await self._edit(player, "rename", partial(operations.rename, id_=id_, typed=name))

    @command("create", "NAME [= TEXT]", aliases=("ocreate",), role="builder", switches=("drop",))
    async def create(self, player: Player, argument: str, switches: Container[str]) -> None:
        """Make a new kind of item, whose home is this room.

        TEXT is its description. Aliases follow the name, after semicolons: /create brass lamp;light.
        """
        await self._create(player, "create", "items", argument)  # It lies in the room, with /drop or without.

    @command("npc", "NAME [= TEXT]", aliases=("createnpc", "mcreate"), role="builder")
    async def npc(self, player: Player, argument: str) -> None:
        """Make a new NPC, whose home is this room.

        TEXT is its description. Aliases follow the name, after semicolons: /npc Old Tom;miller.
        """
        await self._create(player, "npc", "npcs", argument)

    @command("destroy", "WHAT", role="builder")
    async def destroy(self, player: Player, argument: str) -> None:
        """Delete a room, door, item or NPC from the world's files.

        WHAT is an id, a whole name, here, or something that is here. A room takes its exits with it. To remove one
        instance and leave the files alone, use /despawn.
        """
        id_ = self._target(player, argument)
        await self._edit(player, "destroy", partial(operations.destroy, id_=id_))
        player.tell(_("/unbuild takes that back."))

    @command("unbuild", role="builder")
    async def unbuild(self, player: Player, argument: str) -> None:
        """Take back your last edit to the world's files.

        Repeat it to go further back. What others have changed since stays.
        """
        if argument:
            raise BadUsage
        await self._report(player, "unbuild", self.editor.take_back(player.character))

    async def _create(self, player: Player, action: str, section: str, argument: str) -> None:
        name, text = _sides(argument)
        create = partial(
            operations.create, here=self._room(player), section=section, typed=name, description=text or ""
        )
        await self._edit(player, action, create)

    async def _edit(self, player: Player, action: str, operation: Callable[[FileEdits], Edit]) -> Edit:
        return await self._report(player, action, self.editor.apply(player.character, operation))

    async def _report(self, player: Player, action: str, work: Awaitable[tuple[Edit, list[Text]]]) -> Edit:
        try:
            edit, warnings = await work
        except Refusal as refusal:
            raise Denied(refusal.reason) from None
        player.tell(edit.answer, *warnings)
        await self.store.audit.note(player.name, action, edit.subject, edit.detail)
        return edit

    def _room(self, player: Player) -> str:
        return self.engine.view(player.character).room

    def _target_and_text(self, player: Player, argument: str) -> tuple[str, str]:
        target, text = _sides(argument)
        target, text = ("here", target) if text is None else (target or "here", text)
        if not text:
            raise BadUsage
        return self._target(player, target), text

    def _target(self, player: Player, words: str) -> str:
        """The id of this room, of something here, or of a definition that is named in full."""
        view = self.engine.view(player.character)
        world, typed = view.world, without_articles(words_of(words))
        definitions: dict[str, DoorDefinition | ThingDefinition | RoomDefinition]
        definitions = {**world.doors, **world.items, **world.npcs, **world.rooms}
        if words.casefold() in ("here", "room") and words not in definitions:
            return view.room
        if words in definitions:
            return words
        if typed in (("me",), ("self",)):
            raise Denied(_("You are not in the world's files. /persona says who you are."))
        doors = (view.door(way.door) for way in view.here.exits.values() if way.door)
        if found := nearby(view, words) or next((door for door in doors if typed in door.names.whole), None):
            return definition_of(found.id)
        if way := view.here.exits.get(full_direction(words)):
            raise Denied(_("That is an exit. It leads to {id}, and /unlink removes it.", id=way.to))
        id_ = self._id_among(player, words, definitions)
        name = definitions[id_].name
        if typed not in (without_articles(words_of(name)), words_of(id_)):
            raise Denied(_("If you mean {name}, type its id: {id}.", name=name, id=id_))
        return id_

    def _id_among(self, player: Player, words: str, definitions: Mapping[str, Definition]) -> str:
        try:
            return id_named(self.engine.view(player.character), words, definitions)
        except Refusal as refusal:
            raise Denied(refusal.reason) from None


def _sides(argument: str) -> tuple[str, str | None]:
    """What stands before and after the first =. The second is None if there is no =."""
    left, *right = re.split("[=＝]", argument, maxsplit=1)
    return left.strip(), right[0].strip() if right else None


def _first_word(argument: str) -> tuple[str, str]:
    first, *rest = argument.split(maxsplit=1)
    return first, "".join(rest)


def _comma(words: str) -> tuple[str, str]:
    first, *rest = re.split("[,，]", words, maxsplit=1)
    return first.strip(), "".join(rest).strip()


def _is_direction(words: str) -> bool:
    return full_direction(words) in OPPOSITE
