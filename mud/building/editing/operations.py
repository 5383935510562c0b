"""What a builder can do to the world's definitions. Each operation fills in `FileEdits`, or raises `Refusal`."""

import re
from dataclasses import dataclass

from mud.building.editing.file_edits import FileEdits
from mud.building.editing.yaml_edit import Data
from mud.content.values import full_direction
from mud.engine.admin import suggestion
from mud.engine.core.outcomes import Refusal
from mud.engine.words import words_of
from mud.text import Text, _, term

LONGEST_NAME = 120
ONE_WAY = "oneway"  # In place of the way back.
_PAIRS = (
    *(("north", "south"), ("east", "west"), ("northeast", "southwest"), ("northwest", "southeast")),
    *(("up", "down"), ("in", "out")),
)
OPPOSITE = {way: back for pair in _PAIRS for way, back in (pair, pair[::-1])}


@dataclass(frozen=True, slots=True)
class Edit:
    """What an operation did: the answer for the builder, and the id and detail for the audit log."""

    answer: Text
    subject: str
    detail: str = ""


def dig(edits: FileEdits, here: str, name: str, way: str = "", back: str = "") -> Edit:
    """Make a room in the file of the builder's room. With a way, link the two."""
    name = _room_name(name)
    id_ = edits.new_id(name, "room")
    _require_defined(edits, here)
    if not way:
        edits.define("rooms", id_, {"name": name}, beside=here)
        return Edit(_("Dug {name} ({id}). No exit leads there yet; /link makes one.", name=name, id=id_), id_, name)
    way = _free_way(edits, here, way)
    back = _way_back(way, back)
    edits.set(here, ("exits", way), id_)
    edits.define("rooms", id_, {"name": name, "exits": {back: here}} if back else {"name": name}, beside=here)
    return Edit(_("Dug {name} ({id}): {ways}.", name=name, id=id_, ways=_ways(way, back)), id_, f"{way} of {here}")


def link(edits: FileEdits, here: str, way: str, room: str, back: str = "") -> Edit:
    """Make an exit to a room, and the way back unless that is there already."""
    _require_defined(edits, here, room)
    way, exits = _free_way(edits, here, way), edits.world.rooms[room].exits
    back = _way_back(way, back)
    edits.set(here, ("exits", way), room)
    if back and not (back in exits and exits[back].to == here):
        if back in exits or (room, back) == (here, way):
            why = _("{Room} has an exit {way} already. Name another way back after a comma, or oneway for none.")
            raise Refusal(why.given({"room": edits.world.rooms[room].name, "way": term(back)}))
        edits.set(room, ("exits", back), here)
    answer = _("Linked to {name} ({id}): {ways}.", name=edits.world.rooms[room].name, id=room, ways=_ways(way, back))
    return Edit(answer, here, f"{way} to {room}" + f", back {back}" * bool(back))


def unlink(edits: FileEdits, here: str, typed: str, *, is_one_way: bool = False) -> Edit:
    """Remove an exit, and the one that leads back: the opposite one, or the only one if no other leads there."""
    _require_defined(edits, here)
    way, exits = full_direction(typed), edits.world.rooms[here].exits
    if way not in exits:
        raise Refusal(_("This room has no exit {way}.{hint}", way=typed, hint=suggestion(way, exits)))
    room = exits[way].to
    returns = [name for name, each in edits.world.rooms[room].exits.items() if each.to == here and name != way]
    is_the_only_pair = len(returns) == 1 and sum(each.to == room for each in exits.values()) == 1
    back = "" if is_one_way else returns[0] if is_the_only_pair else OPPOSITE.get(way, "")
    edits.remove(here, ("exits", way))
    if back not in returns:
        return Edit(_("Removed the exit {way}.", way=term(way)), here, f"{way} to {room}")
    edits.remove(room, ("exits", back))
    answer = _("Removed the exit {way}, and the way back {back}.", way=term(way), back=term(back))
    return Edit(answer, here, f"{way} to {room}, back {back}")


def describe(edits: FileEdits, id_: str, text: str) -> Edit:
    name = _require_defined(edits, id_)
    edits.set(id_, ("description",), text, after="name")
    return Edit(_("Described {name} ({id}).", name=name, id=id_), id_, text)


def rename(edits: FileEdits, id_: str, typed: str) -> Edit:
    """Change a name. The id stays, so rules and saves still hold."""
    old = _require_defined(edits, id_)
    name, *aliases = [_room_name(typed)] if id_ in edits.world.rooms else _names_in(typed)
    edits.set(id_, ("name",), name)
    if aliases:
        edits.set(id_, ("aliases",), aliases, after="name")
    if name != old and getattr(edits.world.items.get(id_) or edits.world.npcs.get(id_), "plural", None):
        edits.remove(id_, ("plural",))
    return Edit(_("{Old} ({id}) is now called {name}.", old=old, id=id_, name=name), id_, f"from {old} to {name}")


def create(edits: FileEdits, here: str, section: str, typed: str, description: str) -> Edit:
    """Define an item or an NPC, whose home is the builder's room."""
    _require_defined(edits, here)
    name, *aliases = _names_in(typed)
    id_ = edits.new_id(name, section.removesuffix("s"))
    keys: dict[str, Data] = {"name": name, "aliases": aliases, "description": description, "in": here}
    edits.define(section, id_, {key: value for key, value in keys.items() if value}, beside=here)
    return Edit(_("Made {name} ({id}), here.", name=name, id=id_), id_, f"in {here}")


def destroy(edits: FileEdits, id_: str) -> Edit:
    """Delete a definition. A room's goes with every exit that leads to it."""
    name = _require_defined(edits, id_)
    for room_id, room in edits.world.rooms.items():
        for way in (way for way, each in room.exits.items() if each.to == id_ != room_id):
            edits.remove(room_id, ("exits", way))
    edits.remove(id_)
    return Edit(_("Removed {name} ({id}) from the world's files.", name=name, id=id_), id_, name)


def _require_defined(edits: FileEdits, *ids: str) -> str:
    """Refuse unless the files, which may be ahead of the game, still have these. Returns the last one's name."""
    world, name = edits.world, ""
    for id_ in ids:
        found = world.rooms.get(id_) or world.items.get(id_) or world.npcs.get(id_) or world.doors.get(id_)
        if found is None:
            raise Refusal(_("{id} is not in the world's files.", id=id_))
        name = found.name
    return name


def _checked_name(name: str) -> str:
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(_("A name is 1 to {longest} characters.", longest=LONGEST_NAME))
    return name


def _room_name(typed: str) -> str:
    """A room has no aliases, so those of "The Loft;attic" are left out. "Stairs; the top" is all name."""
    return _checked_name(re.split(r";(?=\S)", typed)[0].strip())


def _names_in(typed: str) -> list[str]:
    """A thing's name and aliases, as in "lamp;lantern". No player could type a semicolon as part of a name."""
    names = [_checked_name(part.strip()) for part in typed.replace("；", ";").split(";") if part.strip()]
    if not names or not all(map(words_of, names)):
        raise Refusal(_("That name needs a letter or a digit, so that players can type it."))
    return names


def _exit_name(typed: str) -> str:
    way = full_direction(_checked_name(typed.partition(";")[0].strip()))  # "north;n" needs no alias here.
    if not words_of(way):
        raise Refusal(_("That name needs a letter or a digit, so that players can type it."))
    return way


def _free_way(edits: FileEdits, here: str, typed: str) -> str:
    way, rooms = _exit_name(typed), edits.world.rooms
    if taken := rooms[here].exits.get(way):
        raise Refusal(_("The exit {way} leads to {room}. /unlink it first.", way=term(way), room=rooms[taken.to].name))
    return way


def is_one_way(typed: str) -> bool:
    return full_direction(typed).replace(" ", "") == ONE_WAY


def _way_back(way: str, typed: str) -> str:
    return "" if is_one_way(typed) else _exit_name(typed) if typed else OPPOSITE.get(way, "out")


def _ways(way: str, back: str) -> Text:
    if back:
        return _("{way} from here, and {back} to come back", way=term(way), back=term(back))
    return _("{way} from here, with no way back", way=term(way))
