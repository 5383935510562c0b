"""The `Turn`: one transaction on the world's state, with the text and events that it produces."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from random import Random

from mud.engine.core.context import GameContext
from mud.engine.core.keys import (
    AMOUNTS,
    IGNORING,
    PLACE,
    ROLLS,
    TIMER,
    Key,
    KeyKind,
    V,
    Value,
    amount_of,
    is_character,
    owner_of,
)
from mud.engine.core.outcomes import Event, Handoff, Outcome, TurnKind, TurnRecord
from mud.engine.core.things import Being, Thing
from mud.engine.core.view import View
from mud.languages import catalogue_for
from mud.text import Text, _, as_text

LONGEST_SUMMARY = 200

Action = Callable[["Turn"], None]


class Turn(View):
    """A view that can also write: one transaction, which is rolled back or journalled whole."""

    def __init__(self, context: GameContext, actor: str, number: int, kind: TurnKind, cause: str | None) -> None:
        View.__init__(self, context, actor)
        self.number = number
        self.kind = kind
        self.cause = cause
        self.events: list[Event] = []
        self.events_triggered = 0
        self.passing = False  # On the way to somewhere else, so that a room needs only its name.
        self.handoff: Handoff | None = None
        self.sequels: list[tuple[str, Action]] = []  # Further turns that this one sets off, and their actors.
        self._old: list[tuple[Key, Value | None]] = []
        self._relied: set[Key] = set()
        self._told: list[tuple[str, Text]] = []

    def rely(self, key: Key) -> None:
        self._relied.add(key)

    def write(self, key: Key, value: Value | None) -> None:
        old = self.state.read(key)
        if old != value:
            self._old.append((key, old))
            self.state.write(key, value)

    def set(self, kind: KeyKind[V], subject: str, value: V | None, detail: str = "") -> None:
        self.write((kind.name, subject, detail), value)

    def clear(self, kind: KeyKind[V], subject: str, detail: str = "") -> None:
        """Remove the value, so that it is as the author wrote it."""
        if kind.name in self.state.kinds_of(subject):
            self.write((kind.name, subject, detail), None)

    def written(self) -> list[Key]:
        """The keys that this turn has changed so far."""
        return [key for key, old in dict(reversed(self._old)).items() if self.state.read(key) != old]

    def serial(self) -> str:
        """An id that is new after each write, and sorts after all earlier ones.

        It needs no shared counter, which would tie one player's loads to another's.
        """
        return f"t{self.number:09}.{len(self._old):03}"

    def dice(self, check: str) -> Random:
        """Dice that fall the same way if this attempt is taken back and made again. Use them, and not `random`."""
        attempt = self.state.get(ROLLS, self.actor.id, check) or 0
        self.set(ROLLS, self.actor.id, attempt + 1, check)
        return Random(f"{self.context.seed} {self.actor.id} {check} {attempt}")

    def start_timer(self, subject: str, name: str, seconds: float) -> None:
        self.set(TIMER, subject, (self.now + seconds, owner_of(subject) or self.cause or ""), name)

    def stop_timer(self, subject: str, name: str) -> None:
        self.clear(TIMER, subject, name)

    def tell(self, text: Text | str, to: str | None = None) -> None:
        """Send a line to the actor, or to the character with this id, once the turn is stored."""
        self._told.append((to or self.actor.id, as_text(text)))

    def tell_lines(self, lines: Iterable[Text]) -> None:
        """Send several lines to the actor."""
        actor = self.actor.id
        self._told += [(actor, line) for line in lines]

    @property
    def lines_told(self) -> int:
        return len(self._told)

    def withhold(self, character: str) -> list[Text]:
        """Take out the lines that were to be sent to a character, and return them."""
        lines = [text for to, text in self._told if to == character]
        self._told = [(to, text) for to, text in self._told if to != character]
        return lines

    def tell_room(self, room: str, text: Text | str, *, about: str = "") -> None:
        """Tell all who are there, or only its owner if it is `about` a private thing."""
        for character in self.state.present_in(room):
            if owner_of(about) in (None, character):
                self.tell(text, character)

    def report(
        self,
        verb: str,
        to_actor: Text | str | None,
        to_others: Text | str | None = None,
        *,
        thing: Thing | None = None,
        other: Thing | None = None,
        to_other: Text | str | None = None,
        words: str = "",
        heard: bool = False,
        audience: Iterable[str] | None = None,
    ) -> None:
        """Tell the actor and the onlookers, and raise the event `verb`, which listeners, NPCs and memory witness.

        A `Text` may use {actor}, {thing}, {other} and {words}. Pass `heard` for speech: it carries in the dark, and
        respects `ignore` and /mute.
        """
        actor, room = self.actor, self.room
        values = {"actor": actor.the, "thing": thing and thing.the, "other": other and other.the, "words": words}
        if to_actor:
            self._told.append((actor.id, as_text(to_actor).given(values)))
        account = as_text(to_others).given(values) if to_others else None
        witnesses = (self._onlookers(room, heard) if audience is None else list(audience)) if account else []
        if other and to_other and other.id not in witnesses:
            witnesses.append(other.id)
        if heard:
            witnesses = [witness for witness in witnesses if not self.state.get(IGNORING, witness, actor.id)]
            if actor.id in self.context.muted:
                if to_actor and any(map(is_character, witnesses)):
                    self.tell(_("You are muted, so no other player heard that."))
                witnesses = [witness for witness in witnesses if not is_character(witness)]
        for witness in witnesses:
            text = as_text(to_other).given(values) if other and to_other and witness == other.id else account
            if text:
                self._told.append((witness, text))
        thing_id, other_id = thing.id if thing else None, other.id if other else None
        self.events.append(Event(verb, actor.id, room, thing_id, other_id, account, tuple(witnesses), words))

    def render_texts(self) -> None:
        """Raise now if any text so far has a faulty template. Each text keeps its rendering, so little is wasted."""
        for _character, text in self._told:
            str(text)
        for event in self.events:
            str(event.account)

    def _onlookers(self, room: str, heard: bool) -> list[str]:
        if room not in self.world.rooms or not (heard or self.is_lit(room)):
            return []
        actor = self.actor.id
        if self.viewer and self.viewer != actor:
            return [self.viewer]  # A personal NPC exists for its owner alone.
        present = list(self.state.present_in(room))
        if self.world.npcs:
            present += [npc.id for npc in self.listing(room).npcs]
        if actor in present:
            present.remove(actor)
        return present

    @contextmanager
    def acting_as(self, being: Being) -> Iterator[None]:
        """Make another being the actor within the block."""
        before = self.actor, self.viewer
        self.actor, self.viewer = being, owner_of(being.id)
        try:
            yield
        finally:
            self.actor, self.viewer = before

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A savepoint: an exception rolls back the block's work alone."""
        so_far = len(self._old), len(self._told), len(self.events), len(self.sequels)
        try:
            yield
        except BaseException:
            self.take_back(*so_far)
            raise

    def take_back(self, writes: int = 0, told: int = 0, events: int = 0, sequels: int = 0) -> None:
        """Roll back all but the first so many writes, lines, events and sequels."""
        self._put_back(writes)
        del self._told[told:], self.events[events:], self.sequels[sequels:]
        self.events_triggered = min(self.events_triggered, events)

    @contextmanager
    def supposing(self, values: Mapping[Key, Value | None]) -> Iterator[None]:
        """Have these values in place within the block only."""
        writes = len(self._old)
        try:
            for key, value in values.items():
                self.write(key, value)
            yield
        finally:
            self._put_back(writes)

    def _put_back(self, kept: int) -> None:
        while len(self._old) > kept:
            self.state.write(*self._old.pop())

    def finish(self, *, refused: bool = False) -> Outcome:
        """End the turn, and give what is to be journalled and sent."""
        told: dict[str, list[Text]] = {}
        for character, text in self._told:
            if character in told:
                told[character].append(text)
            elif character in self.state.online:
                told[character] = [text]
        return Outcome(self.actor.id, told, self.events, self._record() if self._old else None, refused)

    def _record(self) -> TurnRecord | None:
        changes: dict[Key, tuple[Value | None, Value | None]] = {}
        affected: set[str | None] = set()
        amounts = {}
        for key, old in dict(reversed(self._old)).items():
            if (new := self.state.read(key)) == old:
                continue
            changes[key] = old, new
            kind, subject, _detail = key
            if kind in AMOUNTS:
                amount = amount_of(self.world, key)
                amounts[key] = amount.of(new) - amount.of(old)
            affected.add(owner_of(subject))
            if kind != TIMER.name:
                affected.add(self.holder_of(subject))
            if kind == PLACE.name and isinstance(old, str) and old not in self.world.rooms:
                affected.add(old if is_character(old) else self.holder_of(old))
        if not changes:
            return None
        affected.discard(self.cause)
        others = frozenset(filter(None, affected))
        relied = frozenset(self._relied - (changes.keys() - amounts.keys()) if self._relied else ())
        summary = self._summary()
        return TurnRecord(self.number, self.now, self.cause, self.kind, changes, relied, others, summary, amounts)

    def _summary(self) -> str:
        for character, text in self._told:
            if character == self.actor.id and text.style != "roll":
                return text.render(catalogue_for(self.language))[:LONGEST_SUMMARY]
        return ""
