"""The names and passages that an outline needs, in the order in which a model writes them."""

from collections.abc import Iterator
from dataclasses import dataclass

from mud.building.generator.manuscript import Part
from mud.building.generator.outline import Outline, Puzzle

_STOCK_ROOMS = (
    *("Threshold", "Courtyard", "Long Passage", "Storeroom", "Gallery"),
    *("Workshop", "Lookout", "Quiet Corner", "Antechamber", "Inner Chamber"),
)
_STOCK_PEOPLE = ("Bram", "Ines", "Tomas")
# A small model describes every room alike, unless each is given its own angle and first words.
_ANGLES = (
    ("what you see first", "You stand"),
    ("a sound", ""),
    ("its smell", "It smells of"),
    ("what was left here", "Someone has"),
    ("the light", ""),
    ("what is underfoot", "Underfoot,"),
    ("one odd detail", ""),
)


@dataclass(frozen=True, slots=True)
class Section:
    """Parts that belong together. A large model writes them in one reply."""

    name: str  # For progress messages.
    parts: tuple[Part, ...]


def sections_of(outline: Outline) -> list[Section]:
    rooms, half = range(len(outline.exits)), len(outline.exits) // 2
    return [
        Section("the opening", tuple(_opening())),
        Section("the map", tuple(_room_name(outline, room) for room in rooms)),
        Section("the near rooms", tuple(part for room in rooms[:half] for part in _room(outline, room))),
        Section("the far rooms", tuple(part for room in rooms[half:] for part in _room(outline, room))),
        Section("the quest", tuple(_quest(outline))),
        *(Section(f"puzzle {each.number + 1}", (*_barrier(each), *_source(each))) for each in outline.puzzles),
        Section("the lore and the ending", tuple(_ending(outline))),
    ]


def _opening() -> Iterator[Part]:
    yield Part("title", "title", "Title", "The Errand")
    yield Part("mood", "list", "Mood, in three adjectives", "plain, brisk, curious")
    stock = "You are a stranger here, and somebody needs your help."
    yield Part("intro", "prose", "Opening (who you are, and what has gone wrong)", stock, "You are", 30)


def _room_name(outline: Outline, room: int) -> Part:
    # A number in the label would come back in the name.
    label = f"A different kind of room or spot, next to {{room{min(outline.exits[room].values())}}}"
    ends = {
        0: "The room or spot where you begin",
        outline.last_room: "The final place, where the trouble has its heart",
    }
    return Part(f"room{room}", "place", f"{ends.get(room, label)} (two words)", _STOCK_ROOMS[room], "the")


def _room(outline: Outline, room: int) -> Iterator[Part]:
    angle, lead = _ANGLES[room and 1 + (room - 1) % (len(_ANGLES) - 1)]
    label = f"Description of {{room{room}}} ({angle})"
    yield Part(f"room{room}_text", "prose", label, f"You are in {{room{room}}}.", lead, 20)
    if outline.is_bold:
        yield Part(f"detail{room}", "role", "A piece of scenery that this description names", "ground")
        yield Part(f"detail{room}_text", "prose", f"A closer look at {{detail{room}}}", "You see nothing unusual.")


def _person(key: str, who: str, stock_role: str, stock_name: str) -> Iterator[Part]:
    yield Part(f"{key}_role", "role", f"Job or rank of {who} (one word)", stock_role, "the")
    yield Part(key, "person", f"Personal name of {{{key}_role}}", stock_name)
    yield Part(f"{key}_text", "prose", "Looks and manner", f"{{{key}}} looks you up and down.", f"{{{key}}} is")


def _thing(key: str, label: str, stock: str, lead: str = "a") -> Iterator[Part]:
    yield Part(key, "thing", f"{label} (two words)", stock, lead)
    yield Part(
        f"{key}_text", "prose", "Its most striking detail", f"You see nothing unusual in {{{key}}}.", f"{{{key}}}", 8
    )


def _quest(outline: Outline) -> Iterator[Part]:
    last = f"{{room{outline.last_room}}}"
    yield Part("aim", "prose", "Your goal, as the premise has it", "You must put things right.", "You must", 6)
    label = f"The small, portable object in {last} that you need for this goal"
    yield from _thing("prize", label, "lost heirloom", "the")
    if outline.goal_room is not None:
        label = f"The large fixture in {{room{outline.goal_room}}} on which {{prize}} must be used"
        yield from _thing("goal", label, "empty pedestal", "the")
    yield from _person("patron", "your ally", "caretaker", "Maren")
    stock = '"Please find {prize}. Everything depends on it."'
    yield Part("plea", "speech", "{patron} tells you why {prize} must be found", stock, '"', 18)


def _barrier(puzzle: Puzzle) -> Iterator[Part]:
    barrier, key, passed = (f"{name}{puzzle.number}" for name in ("barrier", "key", "passed"))
    beyond = f"{{room{puzzle.beyond}}}"
    match puzzle.barrier:
        case "lock":
            yield from _thing(barrier, f"The kind of door, gate or hatch that shuts off {beyond}", "heavy door")
            yield from _thing(key, f"The kind of key that unlocks {{{barrier}}}", "worn key")
        case "password":
            yield from _thing(barrier, f"The unusual door or gate of {beyond}", "sealed gate")
            yield Part("password", "word", "Its password (one evocative noun)", "lantern", '"')
            yield from _thing(key, "The kind of document that the password is written in", "folded note")
        case "hazard":
            yield from _thing(barrier, f"The physical obstacle that blocks the way to {beyond}", "heap of rubble")
            yield from _thing(key, f"The hand tool that gets rid of {{{barrier}}}", "sturdy shovel")
            stock = f"You set to work with {{{key}}}."
            yield Part(passed, "prose", f"How {{{key}}} gets rid of {{{barrier}}}", stock, "You")
        case "guard":
            yield from _person(barrier, f"a new character, who keeps you out of {beyond}", "sentry", "Osric")
            yield from _thing(key, f"The small personal belonging that {{{barrier}}} has lost", "silver locket")
            stock = f'"Nobody passes until I have {{{key}}}."'
            yield Part("demand", "speech", f"{{{barrier}}} demands {{{key}}} before you may pass", stock, '"')
            yield Part(passed, "speech", f"{{{barrier}}} thanks you for it", '"That is the one. Go on, then."', '"', 6)


def _source(puzzle: Puzzle) -> Iterator[Part]:
    source, key, room = f"source{puzzle.number}", f"{{key{puzzle.number}}}", f"{{room{puzzle.key_room}}}"
    match puzzle.source:
        case "container":
            yield Part(source, "thing", f"A container with a lid or door in {room} (two words)", "old chest", "a")
        case "hidden":
            label = f"Something in {room} that is worth searching (two words)"
            yield Part(source, "thing", label, "pile of junk", "a")
        case "person":
            yield from _person(
                source, f"a new character, whom you meet in {room}", "pedlar", _STOCK_PEOPLE[puzzle.number]
            )
            yield Part("gossip", "speech", f"{{{source}}} says who they are", '"You are a new face here."', '"', 8)
            yield Part("offer", "speech", f"{{{source}}} gives you {key}", '"You need it more than I do."', '"', 8)


def _ending(outline: Outline) -> Iterator[Part]:
    yield Part("legend", "place", "Name of a past event that people here still talk about", "Old Days", "the")
    yield Part("legend_text", "prose", "What happened in {legend}", "Few remember {legend} clearly now.", "", 18)
    stock = "It is older than anyone has guessed."
    yield Part("secret", "prose", "The surprising truth that you learn on picking up {prize}", stock, "You realize", 14)
    deed = "give {prize} to {patron}" if outline.goal_room is None else "use {prize} on {goal}"
    stock = "It is done, and things are as they should be."
    yield Part("ending", "prose", "The ending, in which all is resolved", stock, f"You {deed}, and", 36)
    if outline.is_bold:
        stock = "You walk away with {prize}, and do not look back."
        yield Part("other_ending", "prose", "Another ending, in which you keep {prize} for yourself", stock)
