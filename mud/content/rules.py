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

    id: QuestId
    stage: QuestStage = Field(alias="is")


class DoorAt(Definition):
    """A door, and whether it is open, closed or locked."""

    id: DoorOrSlot
    state: Opening


class AttitudeWithin(Definition):
    """The range that an NPC's attitude must be in."""

    npc: NpcOrSlot
    at_least: Attitude = "hostile"
    at_most: Attitude = "devoted"


class StatAtLeast(Definition):
    """The lowest value that a stat may have."""

    name: StatId
    at_least: Modifier


class CounterWithin(Definition):
    """The range that a counter must be in."""

    id: CounterId
    at_least: CounterValue | None = None
    at_most: CounterValue | None = None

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
    """One test in a `when` list."""

    holding: ItemOrSlot | None = None
    wearing: ItemOrSlot | None = None
    flag: Name | None = None
    state: Name | None = None
    quest: QuestAt | None = None
    door: DoorAt | None = None
    in_: RoomId | None = Field(None, alias="in")
    time: TimeOfDay | None = None
    present: ThingOrSlot | None = None
    players: Amount | None = None
    attitude: AttitudeWithin | None = None
    distracted: NpcOrSlot | None = None
    sneaking: bool | None = None
    mark: Name | None = None
    fact: Name | None = None
    coins: Amount | None = None
    level: Amount | None = None
    stat: StatAtLeast | None = None
    counter: CounterWithin | None = None
    origin: OriginId | None = None
    text: tuple[Name, ...] | None = None
    not_: Condition | None = Field(None, alias="not")
    any_: tuple[Condition, ...] | None = Field(None, alias="any")
    all_: tuple[Condition, ...] | None = Field(None, alias="all")


class Move(Definition):
    """An item, and where it is moved to or created."""

    item: ItemOrSlot
    to: Destination


class Send(Definition):
    """An NPC, and where it is sent."""

    npc: NpcOrSlot
    to: NpcDestination


class FactChange(Definition):
    """A fact that is added to a character's facts, updated or deleted."""

    op: Literal["add", "update", "delete"]
    id: Name
    text: Prose = ""
    source: Name = "world"
    type: Name = "fact"

    @model_validator(mode="after")
    def _has_text(self) -> Self:
        if self.op != "delete" and not self.text:
            raise ValueError(f"a fact needs 'text' to {self.op}")
        return self


class AttitudeShift(Definition):
    """A change of an NPC's attitude, in steps."""

    npc: NpcOrSlot
    by: Annotated[int, Field(ge=-4, le=4)]


class Announcement(Definition):
    """Text for everyone in a room."""

    text: Prose
    room: RoomId = Field(alias="in")


class TimerStart(Definition):
    """A named timer of the character's, and how long it runs."""

    name: Name
    after: Duration


class CounterChange(Definition):
    """A counter, and what is added to it or what it is set to."""

    id: CounterId
    by: Change | None = None
    to: CounterValue | None = None

    @model_validator(mode="after")
    def _has_one_change(self) -> Self:
        if (self.by is None) == (self.to is None):
            raise ValueError("needs either 'by' or 'to'")
        return self


class Ending(Definition):
    """An end of a character's story."""

    title: Name
    text: Prose = ""


class Check(Definition):
    """A roll of the dice, with the effects of success and of failure."""

    stat: StatId
    difficulty: Difficulty
    skill: Name | None = None
    success: tuple[Effect, ...] = ()
    failure: tuple[Effect, ...] = ()


class Branch(Definition):
    """Effects that depend on conditions."""

    when: tuple[Condition, ...]
    then: tuple[Effect, ...] = ()
    otherwise: tuple[Effect, ...] = Field((), alias="else")


class Effect(OneOf, Extensible):
    """One step in a `do` list."""

    tell: Prose | None = None
    tell_room: Prose | None = None
    announce: Announcement | None = None
    set_: Name | None = Field(None, alias="set")
    unset: Name | None = None
    set_state: Name | None = None
    unset_state: Name | None = None
    move: Move | None = None
    create: Move | None = None
    send: Send | None = None
    show: ThingOrSlot | None = None
    hide: ThingOrSlot | None = None
    door: DoorAt | None = None
    goto: RoomId | None = None
    quest: QuestAt | None = None
    coins: Annotated[int, Field(ge=-1_000_000_000, le=1_000_000_000)] | None = None
    fact: FactChange | None = None
    damage: Dice | None = None
    heal: Dice | None = None
    xp: Amount | None = None
    teach: Name | None = None
    attitude: AttitudeShift | None = None
    attack: NpcOrSlot | None = None
    recruit: NpcOrSlot | None = None
    dismiss: NpcOrSlot | None = None
    mark: Name | None = None
    start_timer: TimerStart | None = None
    stop_timer: Name | None = None
    counter: CounterChange | None = None
    end: Ending | None = None
    check: Check | None = None
    if_: Branch | None = Field(None, alias="if")


class Gift(Definition):
    """An item that is given or shown to an NPC."""

    item: ItemId
    to: NpcId


class Stowing(Definition):
    """An item that is put in or on another."""

    item: ItemId
    container: ItemId = Field(alias="in")


class VerbUse(Definition):
    """A use of one of the world's verbs. A slot that is left out matches anything."""

    shorthand = "id"

    id: VerbId
    item: ItemId | None = None
    npc: NpcId | None = None
    thing: VisibleId | None = None
    text: tuple[Name, ...] = ()


class Pulse(Definition):
    """An interval at which a trigger fires for those in a room."""

    interval: Duration
    room: RoomId = Field(alias="in")


class TriggerEvent(OneOf):
    """The event that fires a trigger."""

    enter: RoomId | None = None
    take: ItemId | None = None
    drop: ItemId | None = None
    consume: ItemId | None = None
    give: Gift | None = None
    defeat: NpcId | None = None
    say: Name | None = None
    timer: Name | None = None
    every: Pulse | None = None
    leave: RoomId | None = None
    examine: VisibleId | None = None
    read: ItemId | None = None
    wear: ItemId | None = None
    remove: ItemId | None = None
    open: OpenableId | None = None
    close: OpenableId | None = None
    show: Gift | None = None
    put: Stowing | None = None
    verb: VerbUse | None = None
    counter: CounterWithin | None = None
