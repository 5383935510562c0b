"""The models of conditions, effects and trigger events, in which authors write rules."""

from __future__ import annotations

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, ValidationError, ValidationInfo, model_validator

from mud.content.values import (
    Amount,
    Attitude,
    Change,
    CounterId,
    CounterValue,
    Definition,
    Destination,
    Dice,
    Difficulty,
    DoorOrSlot,
    Duration,
    ItemId,
    ItemOrSlot,
    Modifier,
    Name,
    NpcDestination,
    NpcId,
    NpcOrSlot,
    OpenableId,
    Opening,
    OriginId,
    Prose,
    QuestId,
    QuestStage,
    RoomId,
    StatId,
    ThingOrSlot,
    TimeOfDay,
    VerbId,
    VisibleId,
)


class Extensible(Definition):
    """A model that plug-ins may add keys to. The context of the validation maps it to the model of those keys."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="after")
    def _validate_added_keys(self, info: ValidationInfo) -> Self:
        if written := self.__pydantic_extra__:
            added = (info.context or {}).get(type(self))
            if added is None:
                raise ValueError(f"unknown key {next(iter(written))!r}")
            try:
                validated = added.model_validate(written, context=info.context)
            except ValidationError:
                raise
            except Exception as error:
                raise ValueError(f"a plug-in failed to read {', '.join(written)}: {error!r}") from error
            written.update({key: getattr(validated, key) for key in written})
        return self


class OneOf(Definition):
    """A map with exactly one key, which says what kind of rule it is."""

    @model_validator(mode="after")
    def _has_one_key(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("needs a key with a value")
        if len(self.model_fields_set) > 1:
            raise ValueError("needs exactly one key; start each further one on a line of its own with '- '")
        return self

    @cached_property
    def chosen(self) -> tuple[str, Any]:
        """The key as the author wrote it, and its value."""
        (field,) = self.model_fields_set
        return field.rstrip("_"), getattr(self, field)


class QuestAt(Definition):
    """A quest and one of its stages."""

    id: QuestId = Field(description="The quest.")
    stage: QuestStage = Field(alias="is", description="Its stage.")


class DoorAt(Definition):
    """A door, and whether it is open, closed or locked."""

    id: DoorOrSlot = Field(description="The door.")
    state: Opening = Field(description="Its state.")


class AttitudeWithin(Definition):
    """The range that an NPC's attitude must be in."""

    npc: NpcOrSlot = Field(description="The NPC.")
    at_least: Attitude = Field("hostile", description="The worst that counts.")
    at_most: Attitude = Field("devoted", description="The best that counts.")


class StatAtLeast(Definition):
    """The lowest value that a stat may have."""

    name: StatId = Field(description="The stat.")
    at_least: Modifier = Field(description="The lowest that counts.")


class CounterWithin(Definition):
    """The range that a counter must be in."""

    id: CounterId = Field(description="The counter.")
    at_least: CounterValue | None = Field(None, description="The lowest that counts.")
    at_most: CounterValue | None = Field(None, description="The highest that counts. Give this, `at_least` or both.")

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.at_least is None and self.at_most is None:
            raise ValueError("needs 'at_least' or 'at_most'")
        if self.at_least is not None and not self.includes(self.at_least):
            raise ValueError("'at_least' is over 'at_most', so no value fits")
        return self

    def includes(self, value: int) -> bool:
        return (self.at_least is None or value >= self.at_least) and (self.at_most is None or value <= self.at_most)


class Condition(OneOf, Extensible):
    """One test in a `when` list, all of which must hold. A test of an item or NPC matches any instance of it."""

    holding: ItemOrSlot | None = Field(None, description="The character carries it, even in a bag.")
    wearing: ItemOrSlot | None = Field(None, description="They wear or wield it.")
    flag: Name | None = Field(None, description="The character's own flag is set.")
    state: Name | None = Field(None, description="The world's shared flag is set.")
    quest: QuestAt | None = Field(None, description="The quest is at that stage.")
    door: DoorAt | None = Field(None, description="The door is in that state.")
    in_: RoomId | None = Field(None, alias="in", description="The character is there.")
    time: TimeOfDay | None = Field(None, description="It is dawn (5 to 7), day (7 to 19), dusk (19 to 21) or night.")
    present: ThingOrSlot | None = Field(
        None, description="It is showing in the room, not counting what characters carry."
    )
    players: Amount | None = Field(None, description="At least that many characters are in the room.")
    attitude: AttitudeWithin | None = Field(None, description="The NPC's attitude to the character is within bounds.")
    distracted: NpcOrSlot | None = Field(None, description="It is here, and distracted.")
    sneaking: bool | None = Field(None, description="The character is hiding; `false` for the opposite.")
    mark: Name | None = Field(None, description="One of the room's marks has those words in a row.")
    fact: Name | None = Field(None, description="The character knows that fact.")
    coins: Amount | None = Field(None, description="They have at least that many.")
    level: Amount | None = Field(None, description="They have at least that level.")
    stat: StatAtLeast | None = Field(None, description="The stat, with bonuses, is high enough.")
    counter: CounterWithin | None = Field(None, description="The counter is within bounds.")
    origin: OriginId | None = Field(None, description="The character picked that origin.")
    text: tuple[Name, ...] | None = Field(
        None,
        description="The verb's `{text}` is one of these, whatever its case, spacing, punctuation or leading article.",
    )
    not_: Condition | None = Field(None, alias="not", description="That does not hold.")
    any_: tuple[Condition, ...] | None = Field(None, alias="any", description="At least one of those holds.")
    all_: tuple[Condition, ...] | None = Field(None, alias="all", description="All of those hold.")


class Move(Definition):
    """An item, and where it is moved to or created."""

    item: ItemOrSlot = Field(description="The item.")
    to: Destination = Field(description="Where it goes.")


class Send(Definition):
    """An NPC, and where it is sent."""

    npc: NpcOrSlot = Field(description="The NPC.")
    to: NpcDestination = Field(description="Where it goes.")


class FactChange(Definition):
    """A fact that is added to a character's facts, updated or deleted."""

    op: Literal["add", "update", "delete"] = Field(description="What is done to it.")
    id: Name = Field(description="The fact's name.")
    text: Prose = Field("", description="The fact; needed unless it is deleted.")
    source: Name = Field("world", description="Where it came from.")
    type: Name = Field("fact", description="Its kind, a word of your own.")

    @model_validator(mode="after")
    def _has_text(self) -> Self:
        if self.op != "delete" and not self.text:
            raise ValueError(f"a fact needs 'text' to {self.op}")
        return self


class AttitudeShift(Definition):
    """A change of an NPC's attitude, in steps."""

    npc: NpcOrSlot = Field(description="The NPC.")
    by: Annotated[int, Field(ge=-4, le=4)] = Field(description="Steps towards `devoted`.")


class Announcement(Definition):
    """Text for everyone in a room."""

    text: Prose = Field(description="What is printed.")
    room: RoomId = Field(alias="in", description="The room.")


class TimerStart(Definition):
    """A named timer of the character's, and how long it runs."""

    name: Name = Field(description="The timer.")
    after: Duration = Field(description="How long it runs.")


class CounterChange(Definition):
    """A counter, and what is added to it or what it is set to."""

    id: CounterId = Field(description="The counter.")
    by: Change | None = Field(None, description="Added to it, such as `5`, `-5` or `-1d6`.")
    to: CounterValue | None = Field(None, description="Its new value. Give this or `by`.")

    @model_validator(mode="after")
    def _has_one_change(self) -> Self:
        if (self.by is None) == (self.to is None):
            raise ValueError("needs either 'by' or 'to'")
        return self


class Ending(Definition):
    """An end of a character's story, which offers `/restart`, `/undo` and `/load`.

    Until the player takes one, the character can look and talk but not act, no trigger fires for them, and their timers
    wait.

    `/restart` makes the character new again, with a fresh memory and choice of origin. Shared things that they carry go
    back to their authored places, or are left in the room if they have none. Shared doors, states and counters stay as
    they are, unless the game has no other character, when the whole world starts over.
    """

    title: Name = Field(description="Its name, which `score` lists.")
    text: Prose = Field("", description="What the player reads.")


class Check(Definition):
    """A roll of the dice, with the effects of success and of failure."""

    stat: StatId = Field(description="Added to the d20.")
    difficulty: Difficulty = Field(description="The roll to reach.")
    skill: Name | None = Field(None, description="Its rank is added too.")
    success: tuple[Effect, ...] = Field((), description="Applied if the roll succeeds.")
    failure: tuple[Effect, ...] = Field((), description="Applied if it fails.")


class Branch(Definition):
    """Effects that depend on conditions."""

    when: tuple[Condition, ...] = Field(description="The test.")
    then: tuple[Effect, ...] = Field((), description="Applied if it holds.")
    otherwise: tuple[Effect, ...] = Field((), alias="else", description="Applied if not.")


class Effect(OneOf, Extensible):
    """One step in a `do` list. Steps are applied in order, and if one fails, none of them happen.

    An effect on an item or NPC takes the instance in the event, else one that the character carries or that is in the
    room, else the authored one. It never takes from another player.
    """

    tell: Prose | None = Field(None, description="Prints it to the character.")
    tell_room: Prose | None = Field(None, description="Prints it to the others in the room.")
    announce: Announcement | None = Field(None, description="Prints to everyone in a room.")
    set_: Name | None = Field(None, alias="set", description="Sets the character's flag.")
    unset: Name | None = Field(None, description="Clears the character's flag.")
    set_state: Name | None = Field(None, description="Sets the world's flag.")
    unset_state: Name | None = Field(None, description="Clears the world's flag.")
    move: Move | None = Field(None, description="Moves an item. Moving it to `nowhere` destroys it.")
    create: Move | None = Field(None, description="Makes a new instance of an item.")
    send: Send | None = Field(None, description="Moves an NPC.")
    show: ThingOrSlot | None = Field(None, description="Reveals it.")
    hide: ThingOrSlot | None = Field(None, description="Hides it.")
    door: DoorAt | None = Field(None, description="Opens, closes or locks a door.")
    goto: RoomId | None = Field(None, description="Moves the character.")
    quest: QuestAt | None = Field(
        None, description="Sets a quest's stage. `active` does not reopen a quest that is done; `new` does."
    )
    coins: Annotated[int, Field(ge=-1_000_000_000, le=1_000_000_000)] | None = Field(
        None, description="Adds or, if negative, takes. It fails if the character has too few."
    )
    fact: FactChange | None = Field(None, description="Changes the character's facts, which the narrator is told.")
    damage: Dice | None = Field(None, description="Takes from the character's health.")
    heal: Dice | None = Field(None, description="Adds to the character's health.")
    xp: Amount | None = Field(None, description="Gives experience.")
    teach: Name | None = Field(None, description="Raises that skill by one rank.")
    attitude: AttitudeShift | None = Field(None, description="Moves an NPC's attitude to the character.")
    attack: NpcOrSlot | None = Field(None, description="It starts a fight, if it is here and has `hp`.")
    recruit: NpcOrSlot | None = Field(None, description="It starts travelling with the character.")
    dismiss: NpcOrSlot | None = Field(None, description="It stops travelling with the character.")
    mark: Name | None = Field(None, description="Leaves a line on the room, which everyone sees.")
    start_timer: TimerStart | None = Field(None, description="Starts the character's own timer, for `timer` triggers.")
    stop_timer: Name | None = Field(None, description="Stops that timer.")
    counter: CounterChange | None = Field(None, description="Changes a counter.")
    end: Ending | None = Field(None, description="Ends the character's story.")
    check: Check | None = Field(None, description="Rolls, shows the roll, and applies one list of effects.")
    if_: Branch | None = Field(None, alias="if", description="Applies one list of effects.")


class Gift(Definition):
    """An item that is given or shown to an NPC."""

    item: ItemId = Field(description="The item.")
    to: NpcId = Field(description="The NPC.")


class Stowing(Definition):
    """An item that is put in or on another."""

    item: ItemId = Field(description="The item.")
    container: ItemId = Field(alias="in", description="What it is put in or on.")


class VerbUse(Definition):
    """A use of one of the world's verbs. A slot that is left out matches anything."""

    shorthand = "id"

    id: VerbId = Field(description="The verb.")
    item: ItemId | None = Field(None, description="What is in `{item}`.")
    npc: NpcId | None = Field(None, description="Who is in `{npc}`.")
    thing: VisibleId | None = Field(None, description="What is in `{thing}`.")
    text: tuple[Name, ...] = Field((), description="`{text}` is one of these.")


class Pulse(Definition):
    """An interval at which a trigger fires for those in a room."""

    interval: Duration = Field(description="How often.")
    room: RoomId = Field(alias="in", description="The room.")


class TriggerEvent(OneOf):
    """What a character does, or what befalls them, to fire a trigger."""

    enter: RoomId | None = Field(None, description="The character arrives there.")
    take: ItemId | None = Field(None, description="They take one.")
    drop: ItemId | None = Field(None, description="They drop one.")
    consume: ItemId | None = Field(None, description="They eat or drink one.")
    give: Gift | None = Field(None, description="They give an item to an NPC. If the effects fail, the giver keeps it.")
    defeat: NpcId | None = Field(None, description="They defeat one, or help to.")
    say: Name | None = Field(
        None, description="They say those words in a row, anywhere. Narrow it with the `in` condition."
    )
    timer: Name | None = Field(None, description="Their timer of that name runs out.")
    every: Pulse | None = Field(None, description="They are in a room, at each interval.")
    leave: RoomId | None = Field(None, description="They have left it, so `in` and `tell_room` mean the next room.")
    examine: VisibleId | None = Field(None, description="They examine it.")
    read: ItemId | None = Field(None, description="They read one. `examine` then no longer shows its `text`.")
    wear: ItemId | None = Field(None, description="They wear or wield one.")
    remove: ItemId | None = Field(None, description="They take one off, as they also do before parting with it.")
    open: OpenableId | None = Field(None, description="They open that door or container, even in passing.")
    close: OpenableId | None = Field(None, description="They close it.")
    show: Gift | None = Field(None, description="They show an item to an NPC.")
    put: Stowing | None = Field(None, description="They put an item in or on another.")
    verb: VerbUse | None = Field(
        None, description="They use a verb of yours, and its `when` holds. A slot that is left out matches anything."
    )
    counter: CounterWithin | None = Field(
        None, description="They change a counter so that it comes within bounds. A shared one fires for them alone."
    )
