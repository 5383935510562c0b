"""Checks a sentence's claims against the state, and against what this turn has changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from mud.agent.quotations import find_quotations
from mud.engine.core.keys import COINS, EQUIPPED, OPENING, PLACE, definition_of
from mud.engine.core.outcomes import Outcome
from mud.engine.core.things import Character, Detail, Door, Item, Npc, Thing
from mud.engine.core.view import View
from mud.engine.words import is_han, words_of
from mud.narrator.truth import lexicon as words
from mud.narrator.truth.chinese import ChineseReader
from mud.narrator.truth.claims import Claim, claims_in
from mud.narrator.truth.lexicon import Phrase, stems
from mud.narrator.truth.names import WorldNames, heads_of, heads_of_names
from mud.narrator.truth.speech import invented_speech

_FASTENINGS = frozenset(stems("lid lock padlock bolt door hatch"))
_OPENINGS = {"open": ("open",), "unlock": ("open", "closed"), "shut": ("closed", "locked"), "locked": ("locked",)}


def false_claim(
    sentence: str, view: View, outcomes: Sequence[Outcome], names: WorldNames, before: str = "", typed: str = ""
) -> Claim | None:
    """The sentence's first claim that the game does not bear out, if any.

    `before` is the prose so far, in which an "it" may have been named. `typed` is the player's line.
    """
    told = "".join(before[each.start] for each in find_quotations(before) if each.missing_mark) + sentence
    said = " ".join(
        (typed, *(event.words for each in outcomes for event in each.events if event.actor == view.actor.id))
    )
    if speech := invented_speech(told, view, said):
        return speech
    claims = list(claims_in(told))
    if is_han(sentence):
        has_handled = any(event.thing for outcome in outcomes for event in outcome.events)
        claims += ChineseReader(names, doubts_treasure=not has_handled).claims_in(told)
    if not claims:
        return None
    facts = _Facts(view, outcomes, names)
    for claim in claims:
        if len(claim.about) == 1 and claim.about[0] in words.PRONOUNS:
            claim = replace(claim, about=facts.last_named(f"{before[-300:]} {sentence}", claim) or claim.about)
        if claim.about and not facts.bears_out(claim):
            return claim
    return None


class _Facts:
    """What is true for one player at this point in a turn."""

    def __init__(self, view: View, outcomes: Sequence[Outcome], names: WorldNames) -> None:
        self._view, self._world_names, me = view, names, view.actor.id
        self._reach = view.reach()
        currency = view.world.settings.currency
        self._money = words.COINS.union(
            *(stems(name)[-1:] for name in ((currency.one, currency.many) if currency else ()))
        )
        self._events = [event for outcome in outcomes for event in outcome.events]
        changes = [change for outcome in outcomes if outcome.record for change in outcome.record.changes.items()]
        self._has_changed = any(event.verb in ("interact", "overcome", "break", "open") for event in self._events)
        self._was_opening = {
            subject: old for (kind, subject, _), (old, _new) in reversed(changes) if kind == OPENING.name
        }
        self._redressed = {definition_of(subject) for (kind, subject, _), _values in changes if kind == EQUIPPED.name}
        self._worn = {definition_of(item.id) for item in view.items_in(me) if view.state.get(EQUIPPED, item.id)}
        self._in_sight = {definition_of(thing.id) for thing in self._reach}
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
        """The last noun in the text that a pronoun in the claim could stand for."""
        kinds = (Npc,) if claim.kind == "death" else (Item, Door)
        heads = {head for thing in self._reach if isinstance(thing, kinds) for head in _heads(thing)}
        heads |= set() if claim.kind == "death" else self._money | words.TREASURES
        return next(((word,) for word in reversed(stems(text)) if word in heads), ())

    def bears_out(self, claim: Claim) -> bool:
        """Whether the claim is true, or is about nothing that the game tracks."""
        match claim.kind:
            case "arrive":
                return self._is_at(claim.about)
            case "leave":
                return self._has_travelled or self._view.room not in self._world_names.rooms.meant_by(claim.about)
            case "travel":
                return self._has_travelled
            case "death":
                return self._has_died(claim.about)
            case "open" | "unlock" | "shut" | "locked":
                return self._matches_opening(claim)
            case "use":
                return self._may_use(claim.about)
            case "own" | "in hand":
                return self._is_carried(claim)
            case "wear" | "take off":
                return self._matches_clothing(claim)
        return self._has_changed_hands(claim)

    def _has_changed_hands(self, claim: Claim) -> bool:
        heads, items = heads_of(claim.about), self._world_names.items.meant_by(claim.about)
        is_loss = claim.kind in ("loss", "taken")
        if heads & self._money and not items & (self._held | self._gone):
            return self._was_paid(claim, is_loss)
        if claim.kind == "taken":
            return bool(items & self._gone) or not items & self._held
        if items and all(self._view.world.items[item].fixed for item in items):
            return True
        if items & self._gone or (not is_loss and items & (self._in_sight if claim.kind == "find" else self._held)):
            return True
        if claim.kind == "keep":
            return bool(heads & words.NOT_KEPT)
        is_scenery = any(not isinstance(thing, Item) for thing in self._named(claim.about))
        return is_scenery or not (items or heads & words.TREASURES)

    def _has_one_of(self, items: set[str]) -> bool:
        """Whether the player has, or had this turn, one of these items. A fixed one is handled where it stands."""
        return any(item in self._held or item in self._gone or self._view.world.items[item].fixed for item in items)

    def _is_assumed_clothing(self, noun: Phrase, items: set[str]) -> bool:
        """Whether "your coat" may be the one that anybody has, rather than the world's item of that name."""
        is_plain = len(self._world_names.items.words_for(items).intersection(noun) - words.DETERMINERS) == 1
        is_clothing = any(self._view.world.items[item].wearable for item in items)
        return "your" in noun and is_plain and is_clothing and not items & self._held

    def _may_use(self, noun: Phrase) -> bool:
        heads, items = heads_of(noun), self._world_names.items.meant_by(noun)
        if heads & (words.BODY | self._money | words.ALWAYS_OWNED) or self._is_assumed_clothing(noun, items):
            return True
        is_scenery = any(not isinstance(thing, Item) for thing in self._named(noun))
        return is_scenery or (self._has_one_of(items) if items else not heads & words.TREASURES)

    def _is_carried(self, claim: Claim) -> bool:
        phrase = claim.about
        noun, items = self._world_names.items.named_first(phrase)
        if claim.kind == "own":
            # In "your footsteps ring", the item's name is a verb.
            start = next((word for word in phrase if word not in words.FOND_ADJECTIVES | words.DETERMINERS), "")
            return self._may_use(("your", *noun) if start in self._world_names.items.words_for(items) else (start,))
        if items:
            return self._has_one_of(items) or noun[-1] in words.BODY | self._money
        if phrase[0] not in ("a", "an", "the"):
            return True
        return not (words.NOT_ITEMS | words.BODY | self._money | self._scenery_words()).isdisjoint(phrase)

    def _scenery_words(self) -> set[str]:
        """What can be touched here without being an item. Plurals are left out: one of "the apples" would be taken."""
        names = (" ".join(thing.names.words) for thing in self._reach if not isinstance(thing, Item))
        details = (thing.text for thing in self._reach if isinstance(thing, Detail))
        written = words_of(" ".join((self._view.here.description, *names, *details)))
        plurals = {word for word in written if word.endswith("s") and not word.endswith("ss")}
        parts = {before for before, word in pairwise(written) if word in plurals}
        return set(stems(" ".join(written))) - set(stems(" ".join(plurals | parts))) - words.FUNCTION_WORDS

    def _matches_clothing(self, claim: Claim) -> bool:
        noun, items = self._world_names.items.named_first(claim.about)
        clothes = {item for item in items if self._view.world.items[item].wearable}
        if not clothes or self._is_assumed_clothing(noun, clothes):
            return True
        if claim.kind == "take off":
            return not clothes & self._worn and self._has_one_of(clothes)
        return bool(clothes & (self._worn | self._redressed))

    def _was_paid(self, claim: Claim, is_loss: bool) -> bool:
        if "your" in claim.about and not is_loss:
            return True
        sums = [abs(amount) for amount in self._sums if (amount < 0) == is_loss]
        if claim.kind == "taken" and not sums:
            return "your" not in claim.about
        counts = [int(word) for word in claim.about if word.isdecimal() and len(word) < 12]
        return bool(sums) and all(count in (*sums, sum(sums)) for count in counts)

    def _is_at(self, place: Phrase) -> bool:
        rooms = self._world_names.rooms.meant_by(place)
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

    def _matches_opening(self, claim: Claim) -> bool:
        # The subject runs on to its verb, as in "the trapdoor swings open".
        shut = [thing for thing in self._reach if isinstance(thing, Item | Door)]
        named = [thing for thing in shut if _heads(thing).intersection(claim.about)]
        if not named and _FASTENINGS.intersection(claim.about):
            is_door = bool({"door", "hatch"}.intersection(claim.about))
            named = [thing for thing in shut if isinstance(thing, Door) or (not is_door and thing.definition.fixed)]
        return not named or any(self._is_as_claimed(thing, claim) for thing in named)

    def _is_as_claimed(self, thing: Item | Door, claim: Claim) -> bool:
        if opening := self._view.opening(thing):
            was_changed = thing.id in self._was_opening
            if claim.about == ("lock",) and claim.may_be_past:  # A lock that clicks has just been worked.
                return was_changed or self._has_changed
            if opening in _OPENINGS[claim.kind]:
                return True
            authored = thing.definition if isinstance(thing, Door) else thing.definition.container
            earlier = self._was_opening.get(thing.id) or (authored and authored.state)
            return claim.may_be_past and was_changed and earlier in _OPENINGS[claim.kind]
        if claim.kind in ("shut", "locked"):
            return True
        # Only an author's own rule opens such a thing, and then nothing in the state says that it is open.
        is_said_to_stand = bool({"is", "lie", "stand", "sit", "hang"}.intersection(claim.about))
        return self._has_changed or is_said_to_stand or not (isinstance(thing, Item) and thing.definition.fixed)

    def _named(self, noun: Phrase) -> Iterator[Thing]:
        return (thing for thing in self._reach if _heads(thing) & heads_of(noun))


def _heads(thing: Thing) -> set[str]:
    names = [" ".join(name) for name in thing.names.whole]
    is_a_person = isinstance(thing, Npc | Character) and thing.name[0].isupper()
    return heads_of_names(names) | (set(stems(thing.name)) - {"the", "of", "old"} if is_a_person else set())
