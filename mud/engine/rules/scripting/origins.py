"""Origins: the backgrounds from which a new character picks one."""

from mud.engine.core.keys import ORIGIN
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.scripting.effects import EffectRunner
from mud.engine.words import without_articles, words_of
from mud.text import Text, _


def origin_name(view: View) -> str:
    """The name of the actor's origin, or "" if they have none."""
    origin = view.world.origins.get(view.state.get(ORIGIN, view.actor.id) or "")
    return origin.name if origin else ""


def origin_called(view: View, text: str) -> str | None:
    """The origin that is named or numbered, while the actor has none."""
    if not view.world.origins or view.state.get(ORIGIN, view.actor.id) is not None:
        return None
    typed = without_articles(words_of(text))
    for number, (name, origin) in enumerate(view.world.origins.items(), 1):
        if typed in ((str(number),), words_of(name), without_articles(words_of(origin.name))):
            return name
    return None


def origin_lines(view: View) -> list[Text]:
    """The actor's origin, or else those that they can pick."""
    if not view.world.origins or view.state.get(ORIGIN, view.actor.id) is not None:
        return [_("Origin: {name}.", name=name) for name in [origin_name(view)] if name]
    lines = [_("Who are you? Type the number or the name of your origin.")]
    for number, origin in enumerate(view.world.origins.values(), 1):
        entry = _("  {number}. {name}: {description}") if origin.description else _("  {number}. {name}")
        lines.append(
            entry.given({"number": number, "name": origin.name, "description": view.filled(origin.description)})
        )
    return lines


def offer_origins(turn: Turn) -> None:
    """Ask a character who has no origin to pick one."""
    for line in () if turn.state.get(ORIGIN, turn.actor.id) else origin_lines(turn):
        turn.tell(line)


def take_origin(turn: Turn, name: str) -> None:
    origin = turn.world.origins[name]
    turn.set(ORIGIN, turn.actor.id, name)
    turn.report("origin", _("Origin: {name}.", name=origin.name), words=name)
    EffectRunner(turn, f"origin {name}").apply(origin.do)
