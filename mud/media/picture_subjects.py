"""Finds what a picture should show, and writes its prompt from only the authored text that the player can see."""

from dataclasses import dataclass

from mud.engine.core.grammar import Noun
from mud.engine.core.things import Character, Detail, Door, Npc, Thing
from mud.engine.core.view import View
from mud.engine.parser.nouns import Ambiguous, NoSuchThing, NounResolver, WrongKind
from mud.engine.rules.conditions import passages_that_hold
from mud.engine.words import words_of

LONGEST_DESCRIPTION = 2000


@dataclass(frozen=True, slots=True)
class PictureSubject:
    """A room or thing to draw, with its authored description."""

    room: str
    name: str
    description: str
    portrait: str = ""  # A file of the world's, to show in place of a drawing.


def prompt_for(subject: PictureSubject, style: str) -> str:
    described = f"{subject.name}. {subject.description}".strip()[:LONGEST_DESCRIPTION]
    return f"{style} Put no lettering in the picture.\n\n{described}".strip()


def subject_named(view: View, name: str = "") -> PictureSubject | None:
    """The thing of that name, or the room if there is no name. None in the dark, or if no such thing is in sight."""
    if not view.is_lit(view.room):
        return None
    here = view.here
    if not name.strip():
        return PictureSubject(view.room, here.name, " ".join([here.description, *passages_that_hold(view, here.also)]))
    authored = {thing.id: (thing, text) for thing in view.reach() if (text := _description(view, thing)) is not None}
    try:
        found = NounResolver(view, Noun(), [thing for thing, _text in authored.values()]).things(words_of(name))[0]
    except Ambiguous as several:
        found = several.choices[0]
    except (NoSuchThing, WrongKind):
        return None
    portrait = found.definition.portrait if isinstance(found, Npc) else None
    return (
        PictureSubject(view.room, found.name, authored[found.id][1], portrait or "") if found.id in authored else None
    )


def _description(view: View, thing: Thing) -> str | None:
    """A thing's authored description. None for players, and for scenery that a model added."""
    if isinstance(thing, Character):
        return None
    if isinstance(thing, Detail):
        return thing.text if view.here.details.get(thing.id) == thing.text else None
    if isinstance(thing, Door):
        return thing.definition.description
    return " ".join([thing.definition.description, *passages_that_hold(view, thing.definition.also)])
