"""What a half-typed word may be: a command, a way out, or something that the player can see."""

from collections.abc import Iterable

from mud.engine.core.keys import SNEAKING
from mud.engine.core.things import Detail
from mud.engine.player_settings import SETTING_NAMES
from mud.engine.words import joined
from mud.session.player import Player

_SMALL_WORDS = frozenset({"a", "an", "the", "of", "player"})


def completions(player: Player, typed: str) -> list[str]:
    """The whole words that could stand in place of the last one."""
    before, _space, start = typed.lstrip().casefold().rpartition(" ")
    known = _later_words(player, before) if before else _first_words(player, start)
    return sorted({word for word in known if word.casefold().startswith(start)})


def _first_words(player: Player, start: str) -> Iterable[str]:
    game = player.game
    if start.startswith("/"):
        return (f"/{command.name}" for command in game.commands.offered_to(player.role))
    return (*game.engine.context.grammar.completions(start), *game.engine.view(player.character).here.exits)


def _later_words(player: Player, before: str) -> Iterable[str]:
    if before.startswith("/"):
        commands = (command.name for command in player.game.commands.offered_to(player.role))
        return {"/set": SETTING_NAMES, "/help": commands}.get(before, ())
    view = player.game.engine.view(player.character)
    # Scenery is left out, since noticing it in a description is part of the game.
    seen = (thing for thing in view.reach() if not isinstance(thing, Detail) and not view.state.get(SNEAKING, thing.id))
    words = {word for thing in seen for name in thing.names.whole for word in joined(name).split()}
    return words.union(view.here.exits) - _SMALL_WORDS
