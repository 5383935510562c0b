"""A game master's changes to players and the world, and the sheet of a player's state.

Each change takes a turn whose actor is the player concerned, or the world, and returns the game master's answer. They
are not verbs, so neither the parser nor a model can run them.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from mud.content.checks.consistency import RULE_SECTIONS, rules_in
from mud.content.rules import CounterChange, Effect
from mud.content.values import NOWHERE
from mud.content.world import World
from mud.engine.admin import Ambiguous, id_named, room_named, suggestion
from mud.engine.core.keys import (
    ENDED,
    EQUIPPED,
    FLAG,
    HIDDEN,
    NAME,
    PLACE,
    QUEST,
    SEEN,
    STATE,
    WORLD,
    definition_of,
    is_character,
    owner_of,
)
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Item, Npc
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.character.counters import change_counter
from mud.engine.rules.character.health import health_of, most_health
from mud.engine.rules.character.progression import level_of, stat_of
from mud.engine.rules.companions import companions_of
from mud.engine.rules.items.belongings import MOST_CARRIED, add_coins, check_room_for, coins_of, create, money, move
from mud.engine.rules.travel import teleport
from mud.engine.words import without_articles, words_of
from mud.text import Text, _, all_of, term, verbatim

LONGEST_FLAG = 120
_FLAG_RULES, _STATE_RULES = ("flag", "set", "unset"), ("state", "set_state", "unset_state")


@dataclass(frozen=True, slots=True)
class Intervention:
    """What a game master did: the answer for them, and the subject and detail for the audit log."""

    answer: Text
    subject: str
    detail: str


def sheet_of(view: View) -> list[tuple[Text, list[Text]]]:
    """The state of the view's actor, or of the world, as headings and their entries."""
    subject, state, settings = view.actor.id, view.state, view.world.settings
    counters = [verbatim(f"{name} {view.counter(name)}") for name in counters_of(view)]
    flags = [verbatim(name) for name in sorted(state.details(STATE if subject == WORLD else FLAG, subject))]
    if subject == WORLD:
        return [(_("Flags"), flags), (_("Counters"), counters)]
    sheet = [
        (_("Room"), [verbatim(f"{view.filled(view.here.name)} ({view.room})")]),
        (_("Health"), [verbatim(f"{health_of(view, view.actor)}/{most_health(view, view.actor)}")]),
        (_("Level"), [verbatim(str(level_of(view, subject)))]),
        (_("Stats"), [_pair(term(stat), stat_of(view, view.actor, stat)) for stat in settings.stats]),
        (_("Money"), [money(view, coins_of(view, subject))]),
        (_("Carrying"), [_carried(view, thing) for thing in view.everything_in(subject)]),
        (_("Quests"), [_pair(quest, stage) for quest, stage in sorted(state.details(QUEST, subject).items())]),
        (_("Flags"), flags),
        (_("Counters"), counters),
    ]
    ending = state.get(ENDED, subject)
    return sheet if ending is None else [*sheet, (_("Ending"), [verbatim(ending)])]


def _pair(name: object, value: object) -> Text:
    return Text("{name} {value}", {"name": name, "value": value})


def _carried(view: View, thing: Item | Npc) -> Text:
    bag, equipped = view.thing(view.place_of(thing.id)), view.state.get(EQUIPPED, thing.id)
    note = _("in {bag}", bag=bag.the) if bag else equipped and term(equipped)
    return _("{name} ({note})", name=thing.name, note=note) if note else verbatim(thing.name)


def counters_of(view: View) -> list[str]:
    """The shared counters if the actor is the world, and otherwise those that each player has."""
    return [name for name, each in view.world.settings.counters.items() if each.shared == (view.actor.id == WORLD)]


def flags_in(world: World) -> tuple[set[str], set[str]]:
    """The flags that a world's rules set or test: each player's, and the world's."""
    chosen = [rule.chosen for _trail, rule in rules_in(world, *RULE_SECTIONS, *world.sections)]
    return (
        {name for kind, name in chosen if kind in _FLAG_RULES},
        {name for kind, name in chosen if kind in _STATE_RULES},
    )


def set_flag(turn: Turn, typed: str, is_on: bool) -> Intervention:
    """Set or clear a flag. One that no rule names is allowed, for plug-ins, unless it looks like a typo."""
    if not 0 < len(typed) <= LONGEST_FLAG:
        raise Refusal(_("A flag's name is 1 to {longest} characters.", longest=LONGEST_FLAG))
    subject, (of_players, of_world) = turn.actor.id, flags_in(turn.world)
    kind, own, other = (STATE, of_world, of_players) if subject == WORLD else (FLAG, of_players, of_world)
    known = own | turn.state.details(kind, subject).keys()
    name = _spelt_as_in(known, typed)
    if name is None and _spelt_as_in(other, typed):
        raise _wrong_owner(turn, typed)
    if name is None and (hint := suggestion(typed, known)):
        raise Refusal(_("No rule of this world uses the flag {name}.{hint}", name=typed, hint=hint))
    name = name or typed
    values = {"name": name, "who": _whose(turn), "value": _("on") if is_on else _("off")}
    if bool(turn.state.get(kind, subject, name)) == is_on:
        raise Refusal(_("{Who}: {name} is already {value}.").given(values))
    turn.set(kind, subject, is_on or None, name)
    done = _("{Who}: {name} is now {value}.")
    if is_on and name not in own:
        done = _("{Who}: {name} is now {value}, though no rule of this world uses it.")
    return Intervention(done.given(values), str(_whose(turn)), f"{name} {values['value']}")


def set_counter(turn: Turn, typed: str, number: int, *, is_added: bool) -> Intervention:
    """Set a counter or add to it, within its bounds. A player's own sets off its triggers."""
    counters = turn.world.settings.counters
    name = _spelt_as_in(counters, typed)
    name = name or next((id_ for id_, each in counters.items() if words_of(each.name or id_) == words_of(typed)), None)
    if name is None:
        hint = suggestion(typed, counters) or _(" Counters are declared in world.yaml.")
        raise Refusal(_("This world has no counter {name}.{hint}", name=typed, hint=hint))
    if name not in counters_of(turn):
        raise _wrong_owner(turn, name)
    before, counter = turn.counter(name), counters[name]
    wanted = before + number if is_added else number
    if not counter.min <= wanted <= counter.max:
        bounds = _("{name} stays between {least} and {most}, and is {value} now.", value=before)
        raise Refusal(bounds.given({"name": name, "least": counter.min, "most": counter.max}))
    if wanted == before:
        raise Refusal(_("{Who}: {name} is already {value}.", who=_whose(turn), name=name, value=before))
    change_counter(turn, CounterChange(id=name, by=str(number)) if is_added else CounterChange(id=name, to=number))
    answer = _("{Who}: {name} is now {value}.", who=_whose(turn), name=name, value=wanted)
    return Intervention(answer, str(_whose(turn)), f"{name} from {before} to {wanted}")


def _spelt_as_in(known: Collection[str], typed: str) -> str | None:
    return typed if typed in known else min((name for name in known if words_of(name) == words_of(typed)), default=None)


def _whose(view: View) -> Text:
    return _("the world") if view.actor.id == WORLD else view.actor.the


def _wrong_owner(view: View, name: str) -> Refusal:
    if view.actor.id == WORLD:
        return Refusal(_("Each player has their own {name}, so name a player.", name=name))
    return Refusal(_("{name} belongs to the world, so put world in place of the player's name.", name=name))


def move_player(turn: Turn, place: str) -> Intervention:
    """Move the actor to a room, or to where a player, item or NPC is. Offline, they arrive unseen, as at a login."""
    room, left, player = room_named(turn, place), turn.room, turn.actor
    name = turn.filled(turn.world.rooms[room].name)
    if room == left:
        raise Refusal(_("{Who} is already at {room}.", who=player.the, room=name))
    if player.id in turn.state.online:
        turn.tell(_("A game master moves you.").styled("notice"))
        teleport(turn, room)
    else:
        for companion in companions_of(turn):
            if owner_of(companion.id):
                move(turn, companion, room)
        turn.set(PLACE, player.id, room)
        turn.set(SEEN, player.id, True, room)
    return Intervention(_("{Who} is now at {room}.", who=player.the, room=name), player.name, f"from {left} to {room}")


def give(turn: Turn, words: str, count: int, giver: str = "") -> Intervention:
    """Hand the actor money or items. Items come from the giver's hands or where they lie, so none is doubled.

    Only a kind that play itself makes more of, such as a shop's ware, is made anew.
    """
    if _is_money(turn, words):
        add_coins(turn, turn.actor.id, count)
        return _handed_over(turn, money(turn, count), "coins", count)
    definition = id_named(turn, words, turn.world.items)
    sample = Item(definition, turn.world.items[definition])
    if sample.definition.fixed:
        raise Refusal(_("{Thing} is fixed in place.", thing=sample.the))
    if count > MOST_CARRIED:
        raise Refusal(_("Nobody can carry more than {limit} things.", limit=MOST_CARRIED))
    holders = {instance: turn.holder_of(instance) for instance in _instances_of(turn, definition)}
    to_hand = [instance for instance, holder in holders.items() if holder == giver != turn.actor.id]
    is_plentiful = _is_made_in_play(turn, definition)
    if not is_plentiful:
        to_hand += [instance for instance, holder in holders.items() if holder is None]
    if len(to_hand) < count and not is_plentiful:
        raise Refusal(_why_too_few(turn, sample, len(to_hand), holders.values()))
    for instance in to_hand[:count]:
        item = Item(instance, sample.definition)
        check_room_for(turn, turn.actor.id, item)
        move(turn, item, turn.actor.id)
        turn.set(HIDDEN, instance, False if item.definition.hidden else None)
    for _each in range(count - len(to_hand)):
        check_room_for(turn, turn.actor.id)
        create(turn, definition, turn.actor.id)
    return _handed_over(turn, _counted(sample, count), definition, count)


def _handed_over(turn: Turn, what: Text, id_: str, count: int) -> Intervention:
    turn.tell(_("A game master gives you {what}.", what=what).styled("notice"))
    return Intervention(
        _("You give {what} to {who}.", what=what, who=turn.actor.the), turn.actor.name, f"{id_} x{count}"
    )


def _why_too_few(view: View, item: Item, free: int, holders: Collection[str | None]) -> Text:
    names = sorted({being.name for holder in holders if (being := view.being(holder or ""))})
    if free or not names:
        return _("This world has only {count} of {thing} to give. /spawn makes more.", count=free, thing=item.the)
    why = _("{Thing} is carried by {names}. /take it first, or /spawn another.")
    return why.given({"thing": item.the, "names": all_of(names[:10])})


def _instances_of(view: View, definition: str) -> list[str]:
    """The instances that are real for the actor, first those in play and then the authored ones that are nowhere."""
    written = view.layout.things[definition]
    owner = view.actor.id if written.personal else None
    authored = view.layout.instances.get(definition) or [
        definition + f"#{serial}" * (serial > 1) + (owner or "") for serial in range(1, written.count + 1)
    ]
    subjects = view.state.subjects_of(owner) if owner else view.state.subjects()
    made = (each for each in subjects if definition_of(each) == definition and owner_of(each) == owner)
    found = dict.fromkeys([*authored, *(each for each in made if view.place_of(each) != NOWHERE)])
    return sorted(found, key=lambda instance: view.place_of(instance) == NOWHERE)


def _is_made_in_play(view: View, definition: str) -> bool:
    world = view.world
    effects = (rule for _trail, rule in rules_in(world, *RULE_SECTIONS, *world.sections) if isinstance(rule, Effect))
    return (
        definition in (view.layout.trifles or ())
        or any(definition in npc.shop.sells for npc in world.npcs.values() if npc.shop)
        or any(effect.create.item == definition for effect in effects if effect.create)
    )


def take(turn: Turn, words: str, count: int) -> Intervention:
    """Take money or items from the actor. An item goes back to where its author put it, so that it can be found."""
    player = turn.actor
    if _is_money(turn, words):
        if count > (coins := coins_of(turn, player.id)):
            raise Refusal(_("{Who} has only {what}.", who=player.the, what=money(turn, coins)))
        add_coins(turn, player.id, -count)
        what, id_ = money(turn, count), "coins"
    else:
        carried = [thing for thing in turn.everything_in(player.id) if isinstance(thing, Item)]
        id_ = _carried_kind(turn, words, carried)
        items = [item for item in carried if definition_of(item.id) == id_]
        if count > len(items):
            raise Refusal(_("{Who} has only {what}.", who=player.the, what=_counted(items[0], len(items))))
        for item in items[:count]:
            _send_home(turn, item)
        what = _counted(items[0], count)
    turn.tell(_("A game master takes {what} from you.", what=what).styled("notice"))
    return Intervention(_("You take {what} from {who}.", what=what, who=player.the), player.name, f"{id_} x{count}")


def _carried_kind(view: View, words: str, carried: list[Item]) -> str:
    kinds = {definition_of(item.id): item.definition for item in carried}
    try:
        return id_named(view, words, kinds)
    except Ambiguous:
        raise
    except Refusal:
        hint = suggestion(words, [*kinds, *(item.name for item in carried)])
        raise Refusal(_("{Who} carries nothing of that name.{hint}", who=view.actor.the, hint=hint)) from None


def _send_home(turn: Turn, item: Item) -> None:
    for inner in turn.contents(item.id, hidden=True):
        if turn.home_of(inner.id) != item.id:  # What the player put in a bag stays theirs.
            move(turn, inner, turn.actor.id)
    home = turn.home_of(item.id)
    is_free = home and not any(map(is_character, (home, *turn.around(home))))
    move(turn, item, home if home and is_free else NOWHERE)


def _is_money(view: View, words: str) -> bool:
    currency, typed = view.world.settings.currency, words_of(words)
    names = ("coin", "coins", "money", *((currency.one, currency.many) if currency else ()))
    is_an_item = words in view.world.items or any(typed == words_of(item.name) for item in view.world.items.values())
    return typed in map(words_of, names) and not is_an_item


def _counted(item: Item, count: int) -> Text:
    return item.the if count == 1 else _("{thing} (x{count})", thing=item.the, count=count)


def speak_as(turn: Turn, who: str, words: str, *, is_emote: bool, near: str = "") -> Intervention:
    """Have an NPC say or do something, as if by itself. `near` is the game master's room, whose NPCs come first."""
    speakers = _speakers(turn, who, near)
    shown = _("* {Actor} {words}") if is_emote else _('{Actor} says, "{words}"', channel="say")
    for npc in speakers:
        with turn.acting_as(npc):
            turn.report("emote" if is_emote else "say", None, shown.styled("speech"), words=words, heard=True)
    hearers = {name for event in turn.events for each in event.witnesses if (name := turn.state.get(NAME, each))}
    answer = _("{Npc} is heard by {names}.", npc=speakers[0].the, names=all_of(sorted(hearers)[:20]))
    return Intervention(answer, definition_of(speakers[0].id), words)


def _speakers(view: View, name: str, near: str) -> list[Npc]:
    """The instance that has an audience. Of a personal NPC, every online player's own that is with them."""
    typed = set(without_articles(words_of(name)))
    here = [npc for npc in view.npcs_in(near) if typed and typed <= npc.names.words and name not in view.world.npcs]
    definition = definition_of(here[0].id) if here else id_named(view, name, view.world.npcs)
    company = {npc.id: npc for npc in _in_company(view) if definition_of(npc.id) == definition}
    found = sorted(company.values(), key=lambda npc: view.place_of(npc.id) != near)
    if not found:
        raise Refusal(_("No player is with {npc} to hear that.", npc=Npc(definition, view.world.npcs[definition]).the))
    return found if found[0].definition.personal else found[:1]


def _in_company(view: View) -> Iterator[Npc]:
    for character in sorted(view.state.online):
        own = View(view.context, character)
        yield from (thing for thing in own.contents(own.room, hidden=True) if isinstance(thing, Npc))
