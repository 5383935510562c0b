"""Holds a sentence's claims against the state, and against what this turn has changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mud.engine.core.keys import COINS, PLACE, definition_of
from mud.engine.core.outcomes import Outcome
from mud.engine.core.things import Character, Door, Item, Npc, Thing
from mud.engine.core.view import View
from mud.engine.words import is_han
from mud.narrator.truth import lexicon as words
from mud.narrator.truth.chinese import ChineseReader
from mud.narrator.truth.claims import Claim, claims_in
from mud.narrator.truth.lexicon import Phrase, stems
from mud.narrator.truth.nouns import Nouns, heads_of, heads_of_names

_FASTENINGS = frozenset(stems("lid lock door hatch"))


def false_claim(sentence: str, view: View, outcomes: Sequence[Outcome], nouns: Nouns, before: str = "") -> Claim | None:
    """The first claim that did not happen. `before` is the prose so far, in which an "it" may have been named."""
    is_mid_speech = before.count('"') % 2 or before.count("“") > before.count("”")
    told = f'"{sentence}' if is_mid_speech else sentence
    claims = list(claims_in(told))
    if is_han(sentence):
        has_handled = any(event.thing for outcome in outcomes for event in outcome.events)
        claims += ChineseReader(nouns, doubts_treasure=not has_handled).claims_in(told)
    if not claims:
        return None
    facts = _Facts(view, outcomes, nouns)
    for claim in claims:
        if len(claim.about) == 1 and claim.about[0] in words.PRONOUNS:
            claim = replace(claim, about=facts.last_named(f"{before[-300:]} {sentence}", claim) or claim.about)
        if claim.about and not facts.bears_out(claim):
            return claim
    return None


class _Facts:
    def __init__(self, view: View, outcomes: Sequence[Outcome], nouns: Nouns) -> None:
        self._view, self._nouns, me = view, nouns, view.actor.id
        self._reach = view.reach()
        self._events = [event for outcome in outcomes for event in outcome.events]
        changes = [change for outcome in outcomes if outcome.record for change in outcome.record.changes.items()]
        self._has_changed = any(event.verb in ("interact", "overcome", "break", "open") for event in self._events)
        self._held = {definition_of(thing.id) for thing in view.everything_in(me)}
        moved = {subject for (kind, subject, _), _values in changes if kind == PLACE.name}
        self._has_travelled = me in moved
        self._gone = {definition_of(subject) for subject in moved if view.holder_of(subject) != me}
        purses = [values for key, values in changes if key == COINS.key(me)]
        start = view.world.settings.character.coins
        self._sums = [
            int(str(start if new is None else new)) - int(str(start if old is None else old)) for old, new in purses
        ]

    def last_named(self, text: str, claim: Claim) -> Phrase:
        kinds = (Npc,) if claim.kind == "death" else (Item, Door)
        heads = {head for thing in self._reach if isinstance(thing, kinds) for head in _heads(thing)}
        heads |= set() if claim.kind == "death" else words.COINS | words.TREASURES
        return next(((word,) for word in reversed(stems(text)) if word in heads), ())

    def bears_out(self, claim: Claim) -> bool:
        match claim.kind:
            case "arrive":
                return self._is_at(claim.about)
            case "leave":
                return self._has_travelled or self._view.room not in self._nouns.rooms.meant_by(claim.about)
            case "travel":
                return self._has_travelled
            case "death":
                return self._has_died(claim.about)
            case "open" | "unlock":
                return self._is_open(claim)
        return self._has_changed_hands(claim)

    def _has_changed_hands(self, claim: Claim) -> bool:
        heads, items = heads_of(claim.about), self._nouns.items.meant_by(claim.about)
        is_loss = claim.kind in ("loss", "taken")
        if heads & words.COINS and not items & (self._held | self._gone):
            return self._was_paid(claim, is_loss)
        in_sight = {definition_of(thing.id) for thing in self._reach}
        if claim.kind == "taken":
            return bool(items & self._gone) or not items & self._held
        if items and all(self._view.world.items[item].fixed for item in items):
            return True
        if items & self._gone or (not is_loss and items & (in_sight if claim.kind == "find" else self._held)):
            return True
        if claim.kind == "keep":
            return bool(heads & words.NOT_KEPT)
        is_scenery = any(not isinstance(thing, Item) for thing in self._named(claim.about))
        return is_scenery or not (items or heads & words.TREASURES)

    def _was_paid(self, claim: Claim, is_loss: bool) -> bool:
        if "your" in claim.about and not is_loss:
            return True
        sums = [abs(amount) for amount in self._sums if (amount < 0) == is_loss]
        if claim.kind == "taken" and not sums:
            return "your" not in claim.about
        counts = [int(word) for word in claim.about if word.isdecimal() and len(word) < 12]
        return bool(sums) and all(count in (*sums, sum(sums)) for count in counts)

    def _is_at(self, place: Phrase) -> bool:
        rooms = self._nouns.rooms.meant_by(place)
        passed = {self._view.room, *(event.room for event in self._events)}
        if not rooms or rooms & passed or any(self._named(place)):
            return True
        # A far room may share its name with a part of this one, but a neighbour is named here because it is one.
        here = self._view.here
        is_next_door = any(way.to in rooms for way in here.exits.values())
        return bool(heads_of(place) & set(stems(here.name if is_next_door else f"{here.name} {here.description}")))

    def _has_died(self, who: Phrase) -> bool:
        verbs = {event.verb for event in self._events}
        if who == ("you",):
            return "fall" in verbs
        living = [thing for thing in self._reach if isinstance(thing, Npc | Character)]
        is_named = any(_heads(being).intersection(who) for being in living) or (living and words.CREATURES & set(who))
        return "defeat" in verbs or not is_named

    def _is_open(self, claim: Claim) -> bool:
        # The subject runs on to its verb, as in "the trapdoor swings open".
        shut = [thing for thing in self._reach if isinstance(thing, Item | Door)]
        named = [thing for thing in shut if _heads(thing).intersection(claim.about)]
        if not named and _FASTENINGS.intersection(claim.about):
            is_door = bool({"door", "hatch"}.intersection(claim.about))
            named = [thing for thing in shut if isinstance(thing, Door) or (not is_door and thing.definition.fixed)]
        return not named or any(self._stands_open(thing, claim) for thing in named)

    def _stands_open(self, thing: Item | Door, claim: Claim) -> bool:
        if opening := self._view.opening(thing):
            return opening == "open" or (opening == "closed" and claim.kind == "unlock")
        # Only an author's own rule opens such a thing, and then nothing in the state says that it is open.
        is_said_to_stand = bool({"is", "lie", "stand", "sit", "hang"}.intersection(claim.about))
        return self._has_changed or is_said_to_stand or not (isinstance(thing, Item) and thing.definition.fixed)

    def _named(self, noun: Phrase) -> Iterator[Thing]:
        return (thing for thing in self._reach if _heads(thing) & heads_of(noun))


def _heads(thing: Thing) -> set[str]:
    names = [" ".join(name) for name in thing.names.whole]
    is_a_person = isinstance(thing, Npc | Character) and thing.name[0].isupper()
    return heads_of_names(names) | (set(stems(thing.name)) - {"the", "of", "old"} if is_a_person else set())
