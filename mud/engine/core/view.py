"""Read-only queries about the world from one actor's point of view."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType

from mud.content.definitions import ItemDefinition, RoomDefinition
from mud.content.placeholders import filled_in
from mud.content.values import NOWHERE, PLAYER
from mud.content.verb_syntax import NOUN_SLOTS, SLOTS
from mud.engine.core.clock import Moment, moment_at
from mud.engine.core.context import GameContext
from mud.engine.core.keys import (
    COUNTER,
    DETAIL,
    ENDED,
    HIDDEN,
    NAME,
    OPENING,
    PLACE,
    SETTING,
    WORLD,
    Key,
    KeyKind,
    V,
    definition_of,
    is_character,
    owner_of,
)
from mud.engine.core.things import Being, Character, Detail, Door, Item, Npc, Thing, character_called
from mud.languages import catalogue_for
from mud.text import _


class View:
    """The world as one character or NPC, the actor, has it. Code that only reads gets one; `Turn` adds writing."""

    slots: Mapping[str, object] = MappingProxyType({})  # Those of the world's own verb whose rules are running.

    def __init__(self, context: GameContext, actor: str) -> None:
        self.context = context
        self.layout = context.layout
        self.world = context.layout.world
        """The definitions in the world's files."""
        self.state = context.state
        self.now = context.clock.now()
        """The game's clock, in seconds."""
        self.viewer = owner_of(actor)  # Whose private things are real here.
        self.actor: Being = self.being(actor) or Character(actor, "?")
        """The `Character` or `Npc` who acts."""

    def rely(self, key: Key) -> None:
        """Record that the result depends on this key. Only a `Turn` keeps the record."""

    def consult(self, kind: KeyKind[V], subject: str, detail: str = "") -> V | None:
        """Read a key that a rule depends on."""
        self.rely(kind.key(subject, detail))
        return self.state.get(kind, subject, detail)

    @property
    def moment(self) -> Moment:
        """The game's clock as `.day`, `.hour` and `.time_of_day`."""
        return moment_at(self.now, self.world.settings)

    @property
    def room(self) -> str:
        """The id of the actor's room."""
        return self.place_of(self.actor.id)

    @property
    def here(self) -> RoomDefinition:
        """The definition of the actor's room, with the keys of the world file: `.here.outdoors`."""
        return self.world.rooms[self.room]

    def wording(self, authored: str, generated: bool) -> str:
        """Authored text, or the model's rewrite of it if it is marked `generated` and one exists."""
        if "{" in authored:  # A rewrite may have lost its placeholders.
            return self.filled(authored)
        return self.context.retold.get(authored, authored) if generated else authored

    def filled(self, authored: str) -> str:
        """Authored text with {player}, the counters and a verb's slots filled in."""
        return filled_in(authored, self._placeholder) if "{" in authored else authored

    def filled_for_actor(self, authored: str) -> str:
        """As `filled`, for text that only the actor reads: a slot that holds them gives "yourself".

        `{Thing}` begins a sentence, where "Yourself" would be wrong, so it still gives the name.
        """
        for name in NOUN_SLOTS if self.slots else ():
            if isinstance(thing := self.slot(name), Character) and thing.id == self.actor.id:
                yourself = _("yourself").render(catalogue_for(self.world.settings.language))
                authored = authored.replace(f"{{{name}}}", yourself)
        return self.filled(authored)

    def _placeholder(self, name: str) -> str | None:
        if name == PLAYER:
            return self.state.get(NAME, self.viewer or "") or self.actor.name
        if name in self.world.settings.counters:
            return str(self.counter(name))
        value = self.slot(name) if name in SLOTS else None
        if isinstance(value, Thing):
            return value.the.render(catalogue_for(self.world.settings.language))
        return None if value is None else str(value)

    def slot(self, name: str) -> object:
        """What is in a slot. {thing} stands for any noun, and may itself hold the {item} or {npc}."""
        if name in self.slots or name not in NOUN_SLOTS:
            return self.slots.get(name)
        others = NOUN_SLOTS if name == "thing" else ("thing",)
        return next((self.slots[other] for other in others if other in self.slots), None)

    @contextmanager
    def with_slots(self, slots: Mapping[str, object]) -> Iterator[None]:
        before, self.slots = self.slots, slots
        try:
            yield
        finally:
            self.slots = before

    def counter_owner(self, name: str) -> str:
        return WORLD if self.world.settings.counters[name].shared else self.actor.id

    def counter(self, name: str) -> int:
        """The actor's or the world's counter, held to bounds that may have been edited since it was stored."""
        counter, stored = self.world.settings.counters[name], self.state.get(COUNTER, self.counter_owner(name), name)
        return counter.start if stored is None else max(counter.min, min(counter.max, stored))

    @property
    def has_ended(self) -> bool:
        """Whether the actor's story is at an ending."""
        return self.state.get(ENDED, self.actor.id) is not None

    def thing(self, instance: str) -> Item | Npc | None:
        """The item or NPC with this id. None if its definition is gone, though its state is kept."""
        definition = self.layout.things.get(definition_of(instance))
        if definition is None:
            return None
        return Item(instance, definition) if isinstance(definition, ItemDefinition) else Npc(instance, definition)

    def being(self, subject: str) -> Being | None:
        """The character or NPC with this id."""
        if is_character(subject):
            name = self.state.get(NAME, subject)
            return character_called(subject, name) if name else None
        thing = self.thing(subject)
        return thing if isinstance(thing, Npc) else None

    def authored(self, definition: str) -> str:
        """The id of the first authored instance: the viewer's own, if it is personal."""
        found = self.layout.things.get(definition) or self.world.doors.get(definition)
        if found and found.personal:
            return definition + (self.viewer or "")
        return self.layout.instances.get(definition, [definition])[0]

    def door(self, name: str, direction: str = "") -> Door:
        return Door(self.authored(name), self.world.doors[name], direction)

    def home_of(self, instance: str) -> str | None:
        """An instance's authored place, or None if it was created in play."""
        owner = owner_of(instance)
        if owner is None:
            return self.layout.homes.get(instance)
        home = self.layout.personal_homes.get(instance.removesuffix(owner))
        container = self.layout.things.get(home or "")
        return f"{home}{owner}" if container and container.personal else home

    @property
    def language(self) -> str:
        """The actor's language."""
        return self.state.get(SETTING, self.actor.id, "language") or self.world.settings.language

    def place_of(self, subject: str) -> str:
        """The id of what it is directly in."""
        return self.state.get(PLACE, subject) or self.home_of(subject) or NOWHERE

    def around(self, subject: str) -> Iterator[str]:
        """The subject's container, then that one's container, and so on out to its room."""
        passed = {subject}
        while subject != NOWHERE and subject not in self.world.rooms:
            subject = self.place_of(subject)
            if subject in passed:
                return  # A load can leave a containment loop, which repair must be able to find.
            passed.add(subject)
            yield subject

    def holder_of(self, instance: str) -> str | None:
        """The character who carries it, directly or inside a container."""
        return next(filter(is_character, self.around(instance)), None)

    def contents(self, place: str, *, hidden: bool = False) -> list[Item | Npc]:
        """The items and NPCs directly in a place, including the viewer's personal ones."""
        state, viewer = self.state, self.viewer
        shared, private = state.placed_in(place), state.placed_in(place, viewer) if viewer else ()
        if viewer and (stems := self.layout.personal_in.get(place.removesuffix(viewer))):
            private = [*private, *(stem + viewer for stem in stems if state.get(PLACE, stem + viewer) is None)]
        if not (shared or private):
            return []
        if hidden or private:
            return self._in_order([*shared, *private], hidden=hidden)
        if place not in state.listings:
            state.listings[place] = tuple(self._in_order(shared, hidden=False))
        return list(state.listings[place])

    def _in_order(self, instances: Iterable[str], *, hidden: bool) -> list[Item | Npc]:
        order = self.layout.order
        ranked = sorted([(order.get(definition_of(instance), 0), instance) for instance in instances])
        things = [self.thing(instance) for _rank, instance in ranked]
        return [thing for thing in things if thing and (hidden or not self.is_hidden(thing))]

    def items_in(self, place: str) -> list[Item]:
        """The items that show in a room, container or being."""
        return [thing for thing in self.contents(place) if isinstance(thing, Item)]

    def npcs_in(self, room: str) -> list[Npc]:
        """The NPCs that show in a room."""
        return [thing for thing in self.contents(room) if isinstance(thing, Npc)]

    def characters_in(self, room: str) -> list[Character]:
        """The characters who are in a room."""
        return [character_called(found, self.state.get(NAME, found) or "?") for found in self.state.present_in(room)]

    def others_here(self) -> list[Character]:
        others = [found for found in self.state.present_in(self.room) if found != self.actor.id]
        return [character_called(other, self.state.get(NAME, other) or "?") for other in others]

    def everything_in(self, place: str) -> Iterator[Item | Npc]:
        """The contents of a place at any depth, including hidden things."""
        for thing in self.contents(place, hidden=True):
            yield thing
            yield from self.everything_in(thing.id)

    def is_hidden(self, thing: Item | Npc) -> bool:
        hidden = self.state.get(HIDDEN, thing.id)
        return thing.definition.hidden if hidden is None else hidden

    def opening(self, thing: Item | Door) -> str | None:
        """Whether it is open, closed or locked; None if it is neither door nor container."""
        authored = thing.definition if isinstance(thing, Door) else thing.definition.container
        return (self.state.get(OPENING, thing.id) or authored.state) if authored else None

    def showing_in(self, place: str) -> list[Item | Npc]:
        """The visible contents of a place, including those of its open containers."""
        found = self.contents(place)
        for thing in found:  # The list grows as containers are looked into.
            if isinstance(thing, Item) and thing.definition.container and self.opening(thing) == "open":
                found += self.contents(thing.id)
        return found

    def is_lit(self, room: str) -> bool:
        """Whether anyone can see there."""
        if not self.world.rooms[room].dark:
            return True
        places = (room, *self.state.present_in(room), *(npc.id for npc in self.npcs_in(room)))
        things = (thing for place in places for thing in self.showing_in(place))
        return any(isinstance(thing, Item) and thing.definition.light for thing in things)

    def details(self) -> list[Detail]:
        added = self.state.details(DETAIL, self.room)
        authored = [Detail(key, self.filled(text)) for key, text in self.here.details.items()]
        return authored + [Detail(word, added[word][0]) for word in sorted(added)]

    def on_display(self) -> list[Item]:
        """Samples that plug-ins show here, such as a shop's wares. They can be examined, but not reached."""
        return [item for display in self.context.plugins.displays for item in display(self)]

    def reach(self) -> list[Thing]:
        """Every thing that a noun can name. In the dark, that is only doors and what the actor carries."""
        room = self.room
        doors = [self.door(way.door, direction) for direction, way in self.here.exits.items() if way.door]
        carried = self.showing_in(self.actor.id)
        if not self.is_lit(room):
            return [*carried, *doors]
        return [*self.showing_in(room), *carried, *self.others_here(), *doors, *self.details()]
