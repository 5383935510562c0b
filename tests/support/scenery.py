"""Finds the nouns in a world's room descriptions that a player cannot examine."""

import re

from mud.engine.words import spellings

# An article or number, and the few words after it, one of which is the noun.
NOUN_PHRASE = re.compile(r"\b(?:an?|the|one|six|sixty|every|its|some)\b(?=((?: [\w'-]+){1,4}))", re.IGNORECASE)
BEARINGS = {"north", "south", "east", "west", "other"}


def can_examine(visitor, noun):
    reply = visitor.engine.play(visitor.id, f"examine {noun}")
    return reply.handoff is None and not reply.outcomes[0].refused


def missing_scenery(visitor, world):
    missing = []
    for name, room in world.rooms.items():
        visitor.appears_in(name)
        text = " ".join([room.description, *(passage.text for passage in room.also)])
        for words in map(str.split, NOUN_PHRASE.findall(text)):
            if words[0] not in BEARINGS and not any(can_examine(visitor, word) for word in words):
                missing.append((name, " ".join(words)))
        missing += [(name, word) for key in room.details for word in spellings(key) if not can_examine(visitor, word)]
    return missing
