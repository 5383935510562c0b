"""Which of the engine's events are remembered, by whom, and the facts that they give without a model.

What an NPC saw of a player goes into that player's own log, marked with the NPC. So it is rewound with their loads,
and can reach nobody else's prompt. Other players' words are never copied into a log.
"""

from collections.abc import Mapping

from mud.engine.engine import GameEngine
from mud.engine.keys import definition_of, is_character
from mud.engine.record import Event, Outcome
from mud.remembering.character import CharacterMemory
from mud.text import Text, _

# Worth finding by meaning, years later.
_NOTABLE = frozenset(
    {"say", "emote", "give", "show", "buy", "sell", "attack", "defeat", "fall", "break", "quest_start", "quest_done"}
)
# What matters is what the player was told.
_CLUES = frozenset({"story", "read", "ask"})
# Routine, unless an NPC was watching; and then found by their words alone.
_DEEDS = frozenset({"take", "drop", "put", "open", "unlock", "lock", "eat", "throw", "social", "steal"})
_KEPT = _NOTABLE | _CLUES | _DEEDS | {"attitude"}
_DONE_TO_ANOTHER = frozenset({"give", "attack"})

# A fact's key, and its words. A later fact with the same key supersedes it.
_FACTS: dict[str, tuple[str, Text]] = {
    "give": ("gave.{thing}", _("{Actor} gave {thing} to {other}.")),
    "buy": ("bought.{thing}", _("{Actor} bought {thing}.")),
    "ask": ("met.{other}", _("{Actor} has talked with {other}.")),
    "unlock": ("unlocked.{thing}", _("{Actor} once unlocked {thing}.")),
    "attitude": ("attitude.{other}", _("{Other} has become {words} towards {actor}.")),
    "defeat": ("player.defeated.{other}", _("{Actor} defeated {other}.")),
    "fall": ("player.fell", _("{Actor} has been struck down in {room}.")),
    "quest_start": ("player.quest.{words}", _("{Actor} took on the quest {words}.")),
    "quest_done": ("player.quest.{words}", _("{Actor} completed the quest {words}.")),
}


def witness(outcome: Outcome, minds: Mapping[str, CharacterMemory], engine: GameEngine) -> None:
    for event in outcome.events:
        if event.verb not in _KEPT:
            continue
        if mind := minds.get(event.actor):
            _remember_doing(mind, event, outcome)
            _learn(mind, event, engine)
        if event.verb in _DONE_TO_ANOTHER and event.account and (mind := minds.get(event.other or "")):
            mind.log_event(str(event.account))
            _learn(mind, event, engine)


def _remember_doing(mind: CharacterMemory, event: Event, outcome: Outcome) -> None:
    npcs = [witness for witness in event.witnesses if not is_character(witness)]
    account = str(event.account or "")
    if event.verb in _CLUES:
        clue = event.words if event.verb == "story" else " ".join(map(str, outcome.told.get(event.actor, ())))
        # Those who watched someone read a letter do not know what it said.
        knowing = [npc for npc in npcs if npc == event.other]
        if clue:
            mind.log_event(f"{account} {clue}".strip(), knowing)
        npcs = [npc for npc in npcs if npc not in knowing]
    if account and (npcs or event.verb in _NOTABLE):
        mind.log_event(account, npcs, embed=event.verb in _NOTABLE)


def _learn(mind: CharacterMemory, event: Event, engine: GameEngine) -> None:
    if event.verb not in _FACTS:
        return
    key, fact = _FACTS[event.verb]
    view = engine.view(mind.log.owner)
    ids = {"actor": event.actor, "thing": event.thing or "", "other": event.other or ""}
    values: dict[str, object] = {"words": event.words}
    if event.room in view.world.rooms:
        values["room"] = view.world.rooms[event.room].name
    for part, subject in ids.items():
        door = view.door(definition_of(subject)) if definition_of(subject) in view.world.doors else None
        if named := view.being(subject) or view.thing(subject) or door:
            values[part] = named.the
    if all(f"{{{part}}}" not in fact.template.lower() or part in values for part in (*ids, "room")):
        key = key.format(
            words=event.words, **{part: definition_of(subject) or subject for part, subject in ids.items()}
        )
        mind.memory.set_fact(key, str(Text(fact.template, values)))
