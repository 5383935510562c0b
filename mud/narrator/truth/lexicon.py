"""The English in which gains, losses, moves, deaths and openings are told. Words are compared by their stems."""

import Stemmer  # type: ignore[import-not-found]

from mud.engine.words import words_of

Phrase = tuple[str, ...]

_IRREGULAR = {
    "took": "take", "taken": "take", "got": "get", "found": "find", "gave": "give", "given": "give", "ate": "eat",
    "eaten": "eat", "drank": "drink", "threw": "throw", "thrown": "throw", "lost": "lose", "sold": "sell",
    "paid": "pay", "spent": "spend", "bought": "buy", "won": "win", "went": "go", "flew": "fly", "swam": "swim",
    "ran": "run", "slew": "slay", "slain": "slay", "fell": "fall", "swung": "swing", "slid": "slide", "stole": "steal",
    "broke": "break", "flung": "fling", "strode": "stride", "you've": "you", "goes": "go",
}  # fmt: skip


def stems(text: str) -> Phrase:
    words = words_of(text.casefold().replace("’", "'").replace("you're", "you are").replace("n't", " not"))
    # The stemmer would make "your" of "yours".
    stem = Stemmer.Stemmer("english", 0).stemWord
    return tuple(word if word == "yours" else stem(_IRREGULAR.get(word, word)) for word in words)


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

KEEPING = _phrases("pocket, stow, pick up, scoop up")  # A gain, whatever the object.
NOT_KEPT = _words("pace speed scent smell sound trail thread tune rhythm yourself courage pride habit hint whiff")
GAINING = _phrases(
    "take, grab, snatch, seize, get, gain, receive, acquire, obtain, collect, gather, claim, win, earn, buy, steal, "
    "pluck, retrieve, pick, scoop, lift, fish, tuck, slip, accept, hold, carry, own, have, close around, close on, "
    "help yourself to, pull out, draw, put on, shrug into, wear"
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
COMING_OPEN = _phrases("open, unlock, give way, come free, come loose, come away, pop off, is unlocked")

COINS = _words("coin gold silver copper money crown shilling penny pennies")
CREATURES = _words("creature beast animal monster brute")
# Things that a model likes to hand out, whether or not the world has any.
TREASURES = _words(
    "sword dagger knife axe spear bow blade weapon shield armour armor helmet gun pistol key gem jewel diamond ruby "
    "emerald pearl ring amulet necklace potion scroll wand map treasure purse pouch rope torch"
)
