"""Logs the engine's events in characters' memories, and derives facts from them without a model.

What an NPC saw of a player goes into that player's own log, marked with the NPC. So it is rewound with their loads,
and can reach nobody else's prompt. Other players' words are never copied into a log.
"""

from collections.abc import Mapping
from contextlib import suppress

from mud.character_memory.character import CharacterMemory
from mud.engine.core.keys import definition_of, is_character
from mud.engine.core.outcomes import Event, Outcome
from mud.engine.core.view import View
from mud.engine.engine import GameEngine
from mud.engine.rules.companions import companions_of
from mud.languages import catalogue_for
from mud.text import Text, _

# The events in which someone speaks, aloud, in private or on a channel.
SPEECH_VERBS = frozenset({"say", "emote", "confide", "channel"})
# Always logged and embedded.
_NOTABLE = frozenset(
    {"say", "emote", "give", "show", "buy", "sell", "attack", "defeat", "fall", "flee", "quest_done"}
    | {"persuade", "bribe", "threaten", "distract", "lure", "break", "mark", "recruit", "dismiss", "explore"}
)
# Logged with the text that the player was told.
_CLUES = frozenset({"story", "read", "ask"})
# Logged only if an NPC was watching, and not embedded.
_ROUTINE_ACTIONS = frozenset({"take", "drop", "put", "open", "unlock", "lock", "consume", "throw", "social", "rebuff"})
_DONE_TO_ANOTHER = frozenset({"give", "show", "attack"})

# A fact's key, and its words. A later fact with the same key supersedes it.
_FACTS: dict[str, tuple[str, Text]] = {
    "give": ("gave.{thing}", _("{Actor} gave {thing} to {other}.")),
    "buy": ("bought.{thing}", _("{Actor} bought {thing}.")),
    "ask": ("met.{other}", _("{Actor} has talked with {other}.")),
    "unlock": ("unlocked.{thing}", _("{Actor} once unlocked {thing}.")),
    "bribe": ("bribed.{other}", _("{Actor} bribed {other}.")),
    "threaten": ("threatened.{other}", _("{Actor} threatened {other}.")),
    "break": ("damaged.{thing}", _("{Actor} damaged {thing}.")),
    "overcome": ("player.overcame.{words}", _("{Actor} managed to {obstacle}.")),
    "defeat": ("player.defeated.{other}", _("{Actor} defeated {other}.")),
    "fall": ("player.fell", _("{Actor} has been struck down in {room}.")),
    "quest_start": ("player.quest.{words}", _("{Actor} took on the quest {words}.")),
    "quest_done": ("player.quest.{words}", _("{Actor} completed the quest {words}.")),
}
_REMEMBERED = frozenset({*_NOTABLE, *_CLUES, *_ROUTINE_ACTIONS, *_FACTS})


def remember_events(outcome: Outcome, memories: Mapping[str, CharacterMemory], engine: GameEngine) -> None:
    for event in outcome.events:
        if event.verb not in _REMEMBERED:
            continue
        if character := memories.get(event.actor):
            _log_action(character, event, outcome, engine)
            _record_fact(character, event, engine)
        by_npc = not is_character(event.actor)
        if (
            (by_npc or event.verb in _DONE_TO_ANOTHER)
            and event.account
            and (character := memories.get(event.other or ""))
        ):
            character.log_event(_localised(event.account, character, engine), [event.actor] if by_npc else [])
            _record_fact(character, event, engine)


def remember_overheard(outcome: Outcome, memories: Mapping[str, CharacterMemory], engine: GameEngine) -> None:
    """Log what an NPC said to nobody in particular, for each player who heard it and every NPC who was there."""
    for event in outcome.events:
        npcs = [being for being in (event.actor, *event.witnesses) if not is_character(being)]
        for witness in event.witnesses:
            if event.account and event.other is None and (character := memories.get(witness)):
                character.log_event(_localised(event.account, character, engine), npcs)


def _localised(text: Text, character: CharacterMemory, engine: GameEngine) -> str:
    """Render text in the player's language, in which they will read it and search for it."""
    return text.render(catalogue_for(engine.language_of(character.log.owner)))


def _log_action(character: CharacterMemory, event: Event, outcome: Outcome, engine: GameEngine) -> None:
    npcs = [witness for witness in event.witnesses if not is_character(witness)]
    if not npcs and event.verb in _ROUTINE_ACTIONS:
        return
    account = _localised(event.account, character, engine) if event.account else ""
    if event.verb in _CLUES:
        told = (_localised(line, character, engine) for line in outcome.told.get(event.actor, ()))
        clue = event.words if event.verb == "story" else " ".join(told)
        # Those who watched someone read a letter do not know what it said.
        knowing = [npc for npc in npcs if npc == event.other]
        if event.verb != "read":  # A companion shares in whatever else befalls the player.
            knowing += [npc.id for npc in companions_of(engine.view(event.actor))]
        if clue:
            character.log_event(f"{account} {clue}".strip(), knowing)
        npcs = [npc for npc in npcs if npc not in knowing]
    if account and (npcs or event.verb in _NOTABLE):
        character.log_event(account, npcs, embed=event.verb in _NOTABLE)


def _record_fact(character: CharacterMemory, event: Event, engine: GameEngine) -> None:
    if event.verb in _FACTS:
        key, fact = _FACTS[event.verb]
        key = key.format(
            words=event.words, thing=definition_of(event.thing or ""), other=definition_of(event.other or "")
        )
        # Scenery has no name outside its room, and so gives no fact.
        with suppress(KeyError):
            named = Text(fact.template, _names(event, engine.view(character.log.owner)))
            character.memory.set_fact(key, _localised(named, character, engine))


def _names(event: Event, view: View) -> dict[str, object]:
    world = view.world
    names: dict[str, object] = {"words": event.words}
    if event.room in world.rooms:
        names["room"] = world.rooms[event.room].name
    if event.words in world.obstacles:
        names["obstacle"] = world.obstacles[event.words].means.rstrip(".")
    for part, subject in {"actor": event.actor, "thing": event.thing or "", "other": event.other or ""}.items():
        door = view.door(definition_of(subject)) if definition_of(subject) in world.doors else None
        if named := view.being(subject) or view.thing(subject) or door:
            names[part] = named.the
    return names
