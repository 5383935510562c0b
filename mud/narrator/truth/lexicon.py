"""The general English that the truth filter reads, as stems. Names of things come from the world, not from here."""

from functools import lru_cache

import Stemmer  # type: ignore[import-not-found]

from mud.engine.words import words_of

Phrase = tuple[str, ...]

_IRREGULAR = {
    "took": "take", "taken": "take", "got": "get", "found": "find", "gave": "give", "given": "give", "ate": "eat",
    "eaten": "eat", "drank": "drink", "threw": "throw", "thrown": "throw", "lost": "lose", "sold": "sell",
    "paid": "pay", "spent": "spend", "bought": "buy", "won": "win", "went": "go", "flew": "fly", "swam": "swim",
    "ran": "run", "slew": "slay", "slain": "slay", "fell": "fall", "swung": "swing", "slid": "slide", "stole": "steal",
    "broke": "break", "flung": "fling", "strode": "stride", "you've": "you", "goes": "go",
    "wore": "wear", "worn": "wear", "held": "hold", "hung": "hang", "stood": "stand", "drew": "draw", "said": "say",
    "told": "tell", "swore": "swear",
}  # fmt: skip


def stems(text: str) -> Phrase:
    """The stems of a text's words, with contractions spelt out."""
    text = text.casefold().replace("’", "'").replace("you're", "you are").replace("won't", "will not")
    words = words_of(text.replace("can't", "can not").replace("n't", " not"))
    return tuple(map(_stem, words))


@lru_cache(maxsize=1024)
def _stem(word: str) -> str:
    # The stemmer would make "your" of "yours".
    return word if word == "yours" else str(Stemmer.Stemmer("english", 0).stemWord(_IRREGULAR.get(word, word)))


def _words(text: str) -> frozenset[str]:
    return frozenset(stems(text))


def _phrases(text: str) -> tuple[Phrase, ...]:
    return tuple(sorted(map(stems, text.split(",")), key=len, reverse=True))


# What follows one of these in a sentence is not said to have happened.
SUPPOSING = _words("if unless imagine dream daydream wish pretend fancy picture remember recall suppose wonder whether")
# Nor is a clause that has one of these ahead of its verb.
DOUBTING = _words(
    "not no never cannot nothing nobody neither nor without almost nearly could would might may can should must will "
    "you'll you'd try attempt fail want hope plan mean consider think refuse ready about need once perhaps maybe"
)
DETERMINERS = _words("a an the your his her their its some my this that another")
PARTICLES = _words("up down over out away off back open")
PREPOSITIONS = _words(
    "in into inside on onto at to from with for by under beneath behind across through toward towards against among "
    "between beside near like around past along that which where lying sitting waiting hidden "
    "glinting tucked here there"
)
PRONOUNS = _words("it them him")
AUXILIARIES = _words("have has had now just also soon do manage to first still")
HANDS = _words("hand fingers fist palm")

KEEPING = _phrases("pocket, stow, pick up, scoop up, steal, snatch, filch, pilfer")  # A gain, whatever the object.
NOT_KEPT = _words(
    "pace speed scent smell sound trail thread tune rhythm yourself courage pride habit hint whiff "
    "glance look peek glimpse kiss breath moment nap sleep rest hand arm finger show scene chance"
)
GAINING = _phrases(
    "take, grab, seize, get, gain, receive, acquire, obtain, collect, gather, claim, win, earn, buy, "
    "pluck, retrieve, pick, scoop, lift, fish, tuck, slip, accept, hold, carry, own, have, close around, close on, "
    "help yourself to, pull out, draw"
)
FINDING = _phrases("find, discover, uncover, unearth, turn up, dig up, come across, come upon")
LOSING = _phrases(
    "drop, eat, drink, swallow, devour, gulp, munch, bite into, take a bite of, finish, give, hand, throw, toss, hurl, "
    "fling, lose, sell, pay, spend, discard, surrender, set down, put down, part with, let go of"
)
HANDING = _phrases(
    "give, hand, pass, slide, toss, press, pay, slip, drop, place, put, reward, push, count, spill, pour, fall"
)
TAKING_AWAY = _phrases("take, accept, pocket, snatch, steal, seize, grab, confiscate, eat, devour")
VANISHING = _phrases("vanish, disappear, shatter, is gone, are gone, sink, crumble")
MOVING = _phrases(
    "step, walk, go, head, climb, descend, fly, soar, land, cross, swim, stride, run, arrive, emerge, hurry, wander, "
    "stroll, make your way, find yourself, stand, are, slip, drop, duck, enter, reach, leave, return, teleport"
)
REACHING = _words("enter reach")
LEAVING = _words("leave")
ARRIVING = _words("in into inside at to on onto")
DIRECTIONS = _words("north south east west northeast northwest southeast southwest upstairs downstairs")
KILLING = _phrases("kill, slay, slaughter, murder, defeat, dispatch, finish off, cut down, strike down, behead")
DYING = _phrases(
    "die, dies, perish, expire, is dead, are dead, fall dead, drop dead, lies dead, lies lifeless, fall lifeless, "
    "is slain, is killed, are killed, are slain, drown, breathe its last, breathe her last, breathe his last, "
    "collapse dead, crumple dead, bleed to death"
)
OPENING = _phrases("open, unlock, force open, pry open, prise open, wrench open, throw open, break open")
COMING_OPEN = _phrases(
    "open, unlock, give way, come free, come loose, come away, pop off, is unlocked, ajar, slide aside, slide back, "
    "slide apart, swing wide, swing inward, swing outward, swing back"
)
SHUTTING = _phrases("close, shut, slam")
LOCKING = _phrases("lock, bolt, padlock")
YIELDING = _words("open budge give yield")  # After "not", each says that a thing is shut.
LOCK_PARTS = _words("lock padlock bolt tumbler")
RELEASING = _words("click turn yield release disengage")  # What a lock does as it unlocks.
LINKING = _words("is are was stay remain still stand sit seem feel look fast tight")

USING = _phrases(
    "swing, wield, brandish, raise, grip, clutch, grasp, aim, point, level, wave, twirl, spin, weigh, heft, cradle, "
    "swipe, insert, use, shine, light, fire, thrust, flourish, unfold, unroll, show, offer, tighten your grip on"
)
PERCEIVING = _words("see eye look watch notice spot study stare gaze glance regard peer hear listen find face")
DRESSING = _phrases(
    "wear, don, put on, pull on, tug on, slip on, slip into, shrug into, shrug on, button, zip, lace, buckle, fasten, "
    "adjust, straighten"
)
UNDRESSING = _phrases("take off, pull off, shrug off, shrug out of, peel off, slip off, remove, doff")
# "You pull the cap down" is said of a cap that is worn.
ARRANGING = _words("pull tug draw flip tip tilt wrap settle push hug")
ARRANGED = _words("on down low lower tight tighter close closer snug around over back")
CLOTHED = _words("wrap dress clad bundle huddle snug")
CARRIED_AT = _words("hand palm fist grip grasp fingers arm pocket pack belt hip")
WORN_AT = _words("head brow face ear neck throat shoulder back waist wrist feet skin")
BODY = HANDS | CARRIED_AT - _words("pack belt") | WORN_AT | _words("eye chin nose mouth hair heart chest leg knee foot")
# These can be in a hand without being carried.
NOT_ITEMS = _words(
    "cold chill warmth heat weight pain ache cramp itch tingle tremor feeling pulse strength blood sweat splinter "
    "blister cut water rain snow snowflake frost ice dust dirt mud sand ash grit rust light air wind fate choice life "
    "matter future handle knob latch lid rail rung lever edge wood iron metal stone"
)
# Anyone may be assumed to have these, whatever the world's items are called.
ALWAYS_OWNED = _words("purse pouch way step voice watch light note mark word name")
FOND_ADJECTIVES = _words("new own old trusty faithful little small heavy borrowed stolen")

SAYING = _words(
    "say ask reply answer whisper murmur mutter mumble shout yell call cry add tell exclaim declare announce snap hiss "
    "growl remark respond continue explain insist admit confess promise swear protest demand inquire mention claim "
    "stammer venture offer agree begin plead"
)
REPORTING = _words("say tell ask explain reply answer mention insist admit confess declare announce inquire assure")
COMMITTING = _words("promise vow agree apologise apologize thank")
ASSENTING = _words("yes yeah aye ok okay sure deal fine right accept sorry cheers will i'll")
# A quotation may add these to what the player typed.
FUNCTION_WORDS = DETERMINERS | _words(
    "i i'm i'd me we us you your he him she they them it is are am was were be been do does did have has had can could "
    "would will may to of in on at for from with about and or but so if whether what who where when why how which "
    "there here any please well oh then just again"
)

COINS = _words("coin gold silver copper money crown shilling penny pennies")
CREATURES = _words("creature beast animal monster brute")
# Things that a model likes to hand out, whether or not the world has any.
TREASURES = _words(
    "sword dagger knife axe spear bow blade weapon shield armour armor helmet gun pistol key gem jewel diamond ruby "
    "emerald pearl ring amulet necklace potion scroll wand map treasure purse pouch rope torch"
)
