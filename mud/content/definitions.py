"""The models of an area file: rooms, doors, items, NPCs, quests, interactions, triggers, obstacles and lore."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from mud.content.rules import Condition, Effect, Extensible, TriggerEvent
from mud.content.values import (
    Amount,
    Attitude,
    Definition,
    Dice,
    Difficulty,
    Direction,
    DoorId,
    Duration,
    Hour,
    Id,
    ItemId,
    Modifier,
    Name,
    NpcId,
    Opening,
    PicturePath,
    PlaceId,
    Prose,
    RoomId,
    StatId,
    ThingId,
)
from mud.content.verb_syntax import BARE_NUMBER, SLOT, checked_phrasing

Count = Annotated[int, Field(ge=1, le=100)]


class Exit(Definition):
    """A way out of a room."""

    shorthand = "to"

    to: RoomId = Field(description="The room that it leads to.")
    description: Prose = Field("", description="What `look north` shows.")
    door: DoorId | None = Field(None, description="The door in the way.")
    when: tuple[Condition, ...] = Field((), description="It is open only while these hold.")
    otherwise: Prose = Field("", description="Shown when `when` bars the way.")


class Passage(Definition):
    """Text that is shown only while its conditions hold. Plain text is always shown."""

    shorthand = "text"

    text: Prose = Field(description="The text.")
    when: tuple[Condition, ...] = Field((), description="It is shown only while these hold.")


class Topic(Passage):
    """What an NPC answers when asked about something."""

    text: Prose = Field(description="The answer. Until `when` holds, it is a secret that the model is not shown.")
    when: tuple[Condition, ...] = Field((), description="The NPC tells it only while these hold.")
    otherwise: Prose = Field("", description="The answer while `when` fails. Without it, the topic is not there yet.")
    do: tuple[Effect, ...] = Field((), description="Run each time that it is told.")
    generated: bool = Field(False, description="The narrator may reword the answer.")


class Placement(Definition):
    """An entry of `contents`, which puts one definition in many places. A plain id places one.

    `contents: [fountain, {id: guard, count: 2, contents: [{id: sword, equipped: true}]}]`
    """

    shorthand = "id"

    id: ThingId = Field(description="The item or NPC, which cannot be `personal`.")
    count: Count = Field(1, description="How many.")
    equipped: bool = Field(False, description="The item shows on the NPC that has it.")
    contents: tuple["Placement", ...] = Field((), description="What each of the `count` holds.")


class RoomDefinition(Definition):
    """A room."""

    name: Name = Field(description="Its title.")
    description: Prose = Field("", description="What `look` shows.")
    exits: dict[Direction, Exit] = Field({}, description="The ways out. Write each direction of a passage separately.")
    details: dict[Name, Prose] = Field(
        {}, description="Scenery for `examine`. A key may list several words: `rope, ropes, hawser`."
    )
    also: tuple[Passage, ...] = Field((), description="Added to the description.")
    contents: tuple[Placement, ...] = Field(
        (), description="Items and NPCs to place here, besides any that their own `in` makes."
    )
    region: Name | None = Field(None, description="A name of your own, for `wanders`.")
    dark: bool = Field(
        False, description="Without a `light`, nothing can be seen or reached except doors and what one carries."
    )
    outdoors: bool = Field(False, description="Players here are told of dawn, day, dusk and night.")
    safe: bool = Field(False, description="Nobody can start a fight here.")
    no_recall: bool = Field(
        False,
        description="`recall` does not work here. Elsewhere it works only if the character could walk to the "
        "`recovery` room with the keys that they carry.",
    )
    generated: bool = Field(
        False,
        description="The narrator may reword the description in the background. Yours is shown until then, and with "
        "no narrator. Keep clues out of such text.",
    )


class DoorDefinition(Definition):
    """A door, which the exits on both of its sides name."""

    name: Name = Field(description="It answers to any word of this.")
    description: Prose = Field("", description="What `examine` shows.")
    aliases: tuple[Name, ...] = Field((), description="Other words that it answers to.")
    state: Opening = Field("closed", description="How it starts.")
    key: ItemId | None = Field(None, description="The item that locks and unlocks it.")
    personal: bool = Field(False, description="Each character has their own.")
    reset: Duration | None = Field(None, description="It returns to `state` this long after being changed.")


class ThingDefinition(Definition):
    """What items and NPCs have in common."""

    name: Name = Field(
        description='It answers to any word of this. It is given "a" or "the", unless it is capitalised or starts '
        'with "the" or "some".'
    )
    proper: bool = Field(False, description='The name takes no "a" or "the", as in `um tijolo` or `three coins`.')
    plural: Name | None = Field(None, description="Where the regular English plural is wrong.")
    aliases: tuple[Name, ...] = Field((), description="Other words that it answers to.")
    description: Prose = Field("", description="What `examine` shows.")
    also: tuple[Passage, ...] = Field((), description="Added to the description.")
    presence: Prose = Field(
        "", description='A line that the room shows in place of its name, such as "A wizard paces behind the counter."'
    )
    count: Count = Field(1, description="How many there are.")
    hidden: bool = Field(False, description="It cannot be seen or named until a `show` effect.")
    personal: bool = Field(
        False,
        description="Each character has their own, which others cannot see or be given. Whatever is inside it must "
        "be personal too.",
    )
    damage: Dice | None = Field(None, description="An item's damage as a weapon, or an NPC's own.")
    armor: Modifier = Field(0, description="Added to the defence of the NPC, or of whoever wears the item.")
    respawn: Duration | None = Field(None, description="It comes back this long after it is destroyed.")
    generated: bool = Field(False, description="The narrator may reword the description, as for a room.")


class Container(Definition):
    """What makes an item hold others, inside or on top."""

    state: Opening = Field("open", description="How it starts.")
    key: ItemId | None = Field(None, description="The item that locks and unlocks it.")
    surface: bool = Field(False, description="Things go on it rather than in it.")


class ItemDefinition(ThingDefinition):
    """A kind of item."""

    place: PlaceId | None = Field(
        None,
        alias="in",
        description="Where it starts. Without this, it is nowhere until a room's `contents` or an effect brings it in.",
    )
    fixed: bool = Field(False, description="It cannot be taken.")
    text: Prose = Field("", description="What `read` shows.")
    container: Container | None = Field(None, description="It holds other items.")
    light: bool = Field(False, description="It lights the room while carried or lying there.")
    edible: bool = Field(False, description="It can be eaten, which destroys it.")
    drinkable: bool = Field(False, description="It can be drunk, which destroys it.")
    heals: Dice | None = Field(None, description="The health that it gives when consumed.")
    wearable: bool = Field(False, description="It can be worn.")
    slot: Name | None = Field(None, description="Where it is worn, one item to a slot. Slots are words of your own.")
    bonus: dict[StatId, Modifier] = Field({}, description="Added to stats while it is worn or wielded.")
    value: Amount = Field(0, description="Its price in coins.")
    reset: Duration | None = Field(
        None,
        description="This long after it leaves its place, it goes back if it was left lying about. If someone has "
        "it, or it is gone, a fresh one appears.",
    )
    limit: Annotated[int, Field(ge=1, le=1_000_000)] | None = Field(
        None, description="`reset` makes no fresh one while this many exist."
    )


class Shop(Definition):
    """What an NPC sells, and on what terms it trades."""

    sells: tuple[ItemId, ...] = Field((), description="The wares, each of which needs a `value`. Stock never runs out.")
    buys: bool = Field(True, description="It buys things, at half their value.")
    markup: Annotated[int, Field(ge=100, le=100_000)] = Field(
        100, description="The percentage of its value that a ware costs."
    )
    when: tuple[Condition, ...] = Field((), description="It trades only while these hold.")
    otherwise: Prose = Field("", description="Shown when `when` fails.")


class Wandering(Definition):
    """How often an NPC walks about, and where."""

    every: Duration = Field(45, description="About how often it takes a step.")
    rooms: tuple[RoomId, ...] = Field(
        (), description="It keeps to these. With none, it goes anywhere that it can walk to."
    )
    region: Name | None = Field(None, description="It keeps to the rooms of this `region`.")


class Companionship(Definition):
    """The terms on which an NPC travels with a character."""

    shorthand = "on_request"

    on_request: bool = Field(
        True, description="Players may `recruit` it. If not, only a `recruit` effect brings it along."
    )
    when: tuple[Condition, ...] = Field((), description="It comes, and stays, only while these hold.")
    otherwise: Prose = Field("", description="Its answer when `when` fails.")


class NpcDefinition(ThingDefinition):
    """A kind of non-player character.

    NPCs move only while a player is near, and catch up with their schedules then. A personal NPC cannot wander or keep
    a schedule.

    A party in one room fights its members' personal NPCs as one: wounds are shared, it strikes once a round, and it
    falls for all of them. Each gets the whole `xp` and `coins`, and their own `defeat` triggers fire. Other players see
    nothing of that fight.
    """

    place: RoomId | None = Field(
        None,
        alias="in",
        description="Where it starts. Without this, it is nowhere until a room's `contents` or an effect brings it in.",
    )
    persona: Prose = Field(
        "", description="How the narrator plays it. The model always sees this, so put secrets in `topics`."
    )
    pronoun: Literal["he", "she", "it", "they"] | None = Field(None, description="What the game calls it.")
    greeting: Prose = Field("", description="The answer to `talk to` when there is no narrator.")
    alternate_greetings: tuple[Prose, ...] = Field((), description="These take turns with `greeting`.")
    example_speech: tuple[Prose, ...] = Field((), description="Samples of how it talks, for the narrator.")
    portrait: PicturePath | None = Field(
        None,
        description="A PNG, JPEG or WebP file in the world's folder, such as `portraits/marta.png`, which `/image` "
        "shows.",
    )
    companion: Companionship | None = Field(
        None,
        description="It can travel with a character; `true` is enough. Make it `personal` to give each player their "
        "own.",
    )
    topics: dict[Name, Topic] = Field(
        {},
        description="Answers to `ask ... about`. A key may list several words. Of two open topics that share a word,"
        " the first answers.",
    )
    hp: Annotated[int, Field(ge=1, le=1_000_000)] | None = Field(
        None, description="Its health. Without this, it cannot be fought."
    )
    stats: dict[StatId, Modifier] = Field({}, description="Its stats, each 0 unless given.")
    hostile: bool = Field(
        False,
        description="It attacks on sight, unless the room is `safe`, it is distracted or the character is sneaking.",
    )
    attitude: Attitude = Field(
        "neutral",
        description="Towards each character at first. Each step moves prices by a tenth, and at `hostile` it will "
        "neither talk nor trade.",
    )
    xp: Amount | None = Field(None, description="Experience for defeating it; three times `hp` by default.")
    coins: Amount = Field(0, description="Won by defeating it. It also drops what it carries.")
    shop: Shop | None = Field(None, description="It trades.")
    wanders: Wandering | None = Field(None, description="It walks about.")
    schedule: dict[Hour, RoomId] = Field({}, description="The room that it goes to from each hour on.")


class Quest(Definition):
    """A task. It is `new`, `active` or `done` for each character, and only the `quest` effect changes that."""

    name: Name = Field(description="Its title.")
    description: Prose = Field("", description="Shown in the player's list of quests.")
    journal: tuple[Passage, ...] = Field((), description="All that hold are shown under the description.")
    hints: tuple[Passage, ...] = Field(
        (), description="`hint` shows the first that holds, so list the latest stage first."
    )
    xp: Amount = Field(0, description="Experience given when it is done.")


class Interaction(Definition):
    """Something to do that no built-in verb does.

    Phrasings are tried before built-in verbs. Where several interactions share one, the first whose `when` holds runs.
    A phrasing that is also a built-in command catches every way of putting that command: `take key` catches `get key`,
    and `climb down` catches plain `down`.

    A phrasing is suggested only to a player who has typed all of it but the verb: `yank lever` may get `pull lever`,
    but `type 1234` never gets `type 4471`.
    """

    room: RoomId | None = Field(None, alias="in", description="Its room. Without this, it works anywhere.")
    means: Prose = Field(
        "",
        description="What it is, in plain words. While `when` holds, the narrator sees this and may run it for any "
        "wording, so mark a code or password `secret`.",
    )
    commands: tuple[Name, ...] = Field(
        (), description="Phrasings that run it with no model, whatever the letter case, articles or aliases typed."
    )
    when: tuple[Condition, ...] = Field((), description="It runs only while these hold.")
    otherwise: Prose = Field(
        "",
        description="Shown when a phrasing is typed and `when` fails. Without it, the line goes on to the built-in "
        "verbs.",
    )
    secret: bool = Field(
        False,
        description="Keeps it out of suggestions, typo correction, completion, help, menus and prompts. Only its "
        "phrasings run it.",
    )
    do: tuple[Effect, ...] = Field(description="What happens.")


class VerbDefinition(Definition):
    """Like an interaction, but it works anywhere, and its phrasings have slots.

    `{item}` and `{npc}` take one in reach, named as for any verb. `{thing}` also takes a door, a player or scenery.
    `{text}` takes any words, up to a full stop or `then`. A phrasing has each slot at most once, and needs a word,
    except that `"{text}"` alone, beside other phrasings, takes a line that is only a number. `type|enter` is either
    word.

    Verbs are tried after interactions, and before a built-in verb of the same form. Of several that fit, the first that
    holds or has an `otherwise` takes the line.

    In the verb and the triggers on it, a quoted slot can stand for an id: `holding: "{item}"`. The command is refused
    if the slot holds the wrong kind of thing, or if it would move a `fixed` item.

    The narrator is told the phrasings and `means` while `when` holds. It is never told `when` or `do`, so a code there
    is safe.
    """

    commands: Annotated[tuple[Annotated[Name, AfterValidator(checked_phrasing)], ...], Field(min_length=1)] = Field(
        description="Its phrasings. Quote one that has a slot."
    )
    means: Prose = Field("", description="What it does, for `help` and the narrator.")
    when: tuple[Condition, ...] = Field((), description="It runs only while these hold.")
    otherwise: Prose = Field("", description="Shown when `when` fails. Without it, the line goes on to other verbs.")
    secret: bool = Field(False, description="As for an interaction.")
    do: tuple[Effect, ...] = Field((), description="What happens.")

    @model_validator(mode="after")
    def _has_a_word(self) -> Self:
        if not self.worded_commands:
            raise ValueError("a verb needs a word in one of its phrasings; {text} alone takes only a number")
        return self

    @property
    def worded_commands(self) -> tuple[str, ...]:
        return tuple(command for command in self.commands if command != BARE_NUMBER)

    @property
    def slots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(slot for command in self.commands for slot in SLOT.findall(command)))


class Trigger(Definition):
    """Effects that run when an event happens.

    The conditions of all an event's triggers are judged before any of them runs. Triggers with the same `every` are one
    event.

    Of those with `instead`, only the first that is ready runs, and the event's other triggers do not. On a verb of
    yours it replaces the verb's `do` alone, and one that names more slots comes first. `defeat`, `timer`, `every` and
    `counter` cannot take it, and it never stops an effect such as `goto`.

    A timer that runs out while its player is away rings when they return. One whose effects change something shared
    rings on time, and the player reads its text on returning.
    """

    event: TriggerEvent = Field(description="What fires it.")
    when: tuple[Condition, ...] = Field((), description="It runs only if these hold.")
    once: bool = Field(False, description="It runs once for each character.")
    instead: bool = Field(
        False,
        description="It runs before the verb and in its place, so it can refuse: nothing is read, worn or opened, "
        "and nobody leaves.",
    )
    do: tuple[Effect, ...] = Field(description="What happens.")

    @model_validator(mode="after")
    def _has_something_to_replace(self) -> Self:
        if self.instead and (kind := self.event.chosen[0]) in ("defeat", "timer", "every", "counter"):
            raise ValueError(f"'instead' replaces what a verb would do, and the event {kind!r} has no verb")
        return self


class Obstacle(Definition):
    """A problem that players get past in their own way, which needs a narrator.

    The narrator judges which stat an idea calls on. The engine checks that the things used are in reach, rolls, and
    applies the effects.
    """

    room: RoomId | None = Field(None, alias="in", description="Its room. Without this, it is offered anywhere.")
    means: Prose = Field(description="The problem.")
    difficulty: Difficulty = Field(12, description="The roll to reach.")
    helps: Prose = Field("", description="What makes the roll easier, within a bound.")
    skill: Name | None = Field(None, description="A skill whose rank is added, and which success practises.")
    when: tuple[Condition, ...] = Field(
        (), description="It is offered while these hold, until that character overcomes it."
    )
    success: tuple[Effect, ...] = Field(description="What happens if the roll succeeds.")
    failure: tuple[Effect, ...] = Field((), description="What happens if it fails.")


class LoreEntry(Passage):
    """Background for the narrator: history, customs and secrets. An entry costs nothing until play touches it."""

    text: Prose = Field(description="What the narrator is told.")
    when: tuple[Condition, ...] = Field((), description="Until these hold, it is in no prompt.")
    name: Name | None = Field(None, description="A title for admins.")
    keys: tuple[Name, ...] = Field(
        (), description="Words or phrases that call it up from the line, the scene or the last turns."
    )
    secondary_keys: tuple[Name, ...] = Field(
        (), description="With these, a key counts only if `secondary_logic` holds of them."
    )
    secondary_logic: Literal["any", "all", "not_any", "not_all"] = Field(
        "any", description="How many of `secondary_keys` must be present."
    )
    case_sensitive: bool = Field(False, description="Capitals count in its keys.")
    by_meaning: bool = Field(True, description="A line that is merely about the same thing calls it up too.")
    always: bool = Field(False, description="It is sent on every turn.")
    enabled: bool = Field(True, description="`false` keeps it out of play.")
    order: Annotated[int, Field(ge=-1_000_000, le=1_000_000)] = Field(
        100, description="Among equally relevant entries, the higher goes first."
    )
    known_to: tuple[NpcId, ...] = Field(
        (), description="It is sent only while one of these is there to speak, as their own knowledge."
    )


class Area(Extensible):
    """One file under `areas/`. Its definitions may refer to any other file's, and plug-ins may add sections."""

    rooms: dict[Id, RoomDefinition] = Field({}, description="Places.")
    doors: dict[Id, DoorDefinition] = Field({}, description="What opens, closes and locks between rooms.")
    items: dict[Id, ItemDefinition] = Field({}, description="Things.")
    npcs: dict[Id, NpcDefinition] = Field({}, description="People and creatures.")
    quests: dict[Id, Quest] = Field({}, description="Tasks, with their journals and hints.")
    interactions: dict[Id, Interaction] = Field({}, description="Things to do that no built-in verb does.")
    verbs: dict[Id, VerbDefinition] = Field({}, description="Commands with slots, which work anywhere.")
    triggers: dict[Id, Trigger] = Field({}, description="What happens upon an event.")
    obstacles: dict[Id, Obstacle] = Field({}, description="Problems that players solve in their own way.")
    lore: dict[Id, LoreEntry] = Field({}, description="Background for the narrator.")
