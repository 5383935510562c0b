"""What world files can say about verbs: the phrasings of a world's own, and the names of the built-in ones."""

import re

NOUN_SLOTS = ("item", "npc", "thing")
SLOTS = (*NOUN_SLOTS, "text")
SLOT = re.compile(r"\{\s*(\w+)\s*\}")
BARE_NUMBER = "{text}"  # The one phrasing that has no word. It takes a line that is only a number.

# The names that `without` takes. A test keeps them in step with the engine's verbs.
_NAMES = """
    alias answer ask attack auction back bow break bribe brief buy channels chat cheer clamber clap close consider cut
    dance dig dismiss distract drink drop eat emote enter equipment examine exits farewell fill flee follow frown give
    go grin gtell hello help hide hint hug ignore inventory invite join jump kiss knock laugh leave light list listen
    load lock look lose lure map newbie nod open party pay perch persuade play point pour pray pry pull push put
    quests quote read recall recruit remove reply rest ride rub salute say score search sell shift shout show shrug
    sigh sing skills smell smile stand steal swim switch take talk taste tell thank think threaten throw tie time
    topics touch train tuck turn unalias unfollow unignore unlock use value verbose wait wave wear whisper who wield
    wink xyzzy
"""
BUILT_IN_VERBS = tuple(_NAMES.split())


def checked_phrasing(written: str) -> str:
    """A phrasing with its slots in their plain spelling. Raises `ValueError` if nothing could match it as meant."""
    phrasing = SLOT.sub(lambda slot: f"{{{slot[1].casefold()}}}", written.replace("｛", "{").replace("｝", "}"))
    slots, words = SLOT.findall(phrasing), SLOT.sub(" ", phrasing)
    if unknown := next((slot for slot in slots if slot not in SLOTS), None):
        raise ValueError(f"{{{unknown}}} is not a slot; the slots are {{item}}, {{npc}}, {{thing}} and {{text}}")
    if len(set(slots)) < len(slots):
        raise ValueError(f"{written!r} has one slot twice; use {{thing}} for the second")
    if re.search(r"[{}]|[<\[(%$]\s*(?:item|npc|thing|text)\b", words, re.IGNORECASE):
        raise ValueError(f"{written!r} has a broken slot; write a slot like {{item}}")
    if phrasing.strip() == BARE_NUMBER:
        return BARE_NUMBER
    if not re.search(r"\w", words):
        raise ValueError(f"{written!r} needs a word besides its slots")
    return phrasing
