"""Read-only queries about the world from one actor's point of view."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType

from mud.content.definitions import RoomDefinition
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
    SETTING,
    WORLD,
    Key,
    KeyKind,
    V,
    definition_of,
    is_character,
    owner_of,
)
from mud.engine.core.things import Being, Character, Detail, Door, Item, Listing, Npc, Thing
from mud.languages import catalogue_for
from mud.text import _

_EMPTY = Listing()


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
        online = context.state.characters.get(actor)
        self.viewer = actor if online else owner_of(actor)  # Whose private things are real here.
        self.actor: Being = online or self.being(actor) or Character(actor, "?")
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
        return self.state.places.get(self.actor.id) or self.place_of(self.actor.id)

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
        return self.layout.thing(instance)

    def being(self, subject: str) -> Being | None:
        """The character or NPC with this id."""
        if is_character(subject):
            name = self.state.get(NAME, subject)
            return (self.state.characters.get(subject) or Character(subject, name)) if name else None
        thing = self.layout.thing(subject)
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
        if "@" not in instance:
            return self.layout.homes.get(instance)
        owner = owner_of(instance) or ""
        home = self.layout.personal_homes.get(instance.removesuffix(owner))
        container = self.layout.things.get(home or "")
        return f"{home}{owner}" if container and container.personal else home

    @property
    def language(self) -> str:
        """The actor's language."""
        return self.state.get(SETTING, self.actor.id, "language") or self.world.settings.language

    def place_of(self, subject: str) -> str:
        """The id of what it is directly in."""
        return self.state.places.get(subject) or self.home_of(subject) or NOWHERE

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
        for place in self.around(instance):
            if is_character(place):
                return place
        return None

    def contents(self, place: str, *, hidden: bool = False) -> list[Item | Npc]:
        """The items and NPCs directly in a place, including the viewer's personal ones."""
        if not hidden:
            return list(self.listing(place).things)
        instances = [*self.state.placed_in(place), *self._private_in(place)]
        return self._in_order(instances, hidden=True) if instances else []

    def listing(self, place: str) -> Listing:
        """The visible contents of a place. It may be shared with other views, so leave its lists as they are."""
        state = self.state
        if (self.layout.personal_in or self.viewer in state.private) and (private := self._private_in(place)):
            return Listing(self._in_order([*state.placed_in(place), *private], hidden=False))
        listing = state.listings.get(place)
        if listing is None:
            if not (shared := state.placed_in(place)):
                return _EMPTY
            listing = state.listings[place] = Listing(self._in_order(shared, hidden=False))
        return listing

    def _private_in(self, place: str) -> Collection[str]:
        state, viewer = self.state, self.viewer
        if not viewer:
            return ()
        private = state.placed_in(place, viewer)
        if stems := self.layout.personal_in.get(place.removesuffix(viewer)):
            return [*private, *(stem + viewer for stem in stems if stem + viewer not in state.places)]
        return private

    def _in_order(self, instances: Iterable[str], *, hidden: bool) -> list[Item | Npc]:
        order, things = self.layout.order, []
        for _rank, instance in sorted([(order.get(definition_of(instance), 0), instance) for instance in instances]):
            if (thing := self.layout.thing(instance)) and (hidden or not self.is_hidden(thing)):
                things.append(thing)
        return things

    def items_in(self, place: str) -> list[Item]:
        """The items that show in a room, container or being."""
        return self.listing(place).items.copy()

    def npcs_in(self, room: str) -> list[Npc]:
        """The NPCs that show in a room."""
        return self.listing(room).npcs.copy()

    def characters_in(self, room: str) -> list[Character]:
        """The characters who are in a room."""
        return list(map(self.state.characters.__getitem__, self.state.present_in(room)))

    def others_here(self) -> list[Character]:
        characters, me = self.state.characters, self.actor.id
        return [characters[other] for other in self.state.present_in(self.room) if other != me]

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
        listing = self.listing(place)
        found = list(listing.things)
        for thing in found if listing.containers else ():  # The list grows as containers are looked into.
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
        room = self.room
        written, added = self.world.rooms[room].details, self.state.details(DETAIL, room)
        if not (written or added):
            return []
        authored = [Detail(key, self.filled(text)) for key, text in written.items()]
        return authored + [Detail(word, added[word][0]) for word in sorted(added)]

    def on_display(self) -> list[Item]:
        """Samples that plug-ins show here, such as a shop's wares. They can be examined, but not reached."""
        return [item for display in self.context.plugins.displays for item in display(self)]

    def reach(self) -> list[Thing]:
        """Every thing that a noun can name. In the dark, that is only doors and what the actor carries."""
        room = self.room
        exits = self.world.rooms[room].exits
        doors = [self.door(way.door, direction) for direction, way in exits.items() if way.door]
        carried = self.showing_in(self.actor.id)
        if not self.is_lit(room):
            return [*carried, *doors]
        return [*self.showing_in(room), *carried, *self.others_here(), *doors, *self.details()]
