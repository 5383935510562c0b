"""Tab completion of verbs, slash commands, exits and the things that a player can see."""

from collections.abc import Iterable

from mud.engine.core.keys import SNEAKING
from mud.engine.core.things import Detail
from mud.engine.engine import GameEngine
from mud.engine.player_settings import SETTING_NAMES
from mud.engine.words import joined
from mud.session.commands.table import CommandTable
from mud.session.player import Player

_SMALL_WORDS = frozenset({"a", "an", "the", "of", "player"})


def completions(engine: GameEngine, commands: CommandTable, player: Player, typed: str) -> list[str]:
    """The words that could complete the last word of `typed`, sorted."""
    before, _space, start = typed.lstrip().casefold().rpartition(" ")
    known = _later_words(engine, commands, player, before) if before else _first_words(engine, commands, player, start)
    return sorted({word for word in known if word.casefold().startswith(start)})


def _first_words(engine: GameEngine, commands: CommandTable, player: Player, start: str) -> Iterable[str]:
    if start.startswith("/"):
        return (f"/{command.name}" for command in commands.offered_to(player.role))
    return (*engine.context.grammar.completions(start), *engine.view(player.character).here.exits)


def _later_words(engine: GameEngine, commands: CommandTable, player: Player, before: str) -> Iterable[str]:
    if before.startswith("/"):
        names = (command.name for command in commands.offered_to(player.role))
        return {"/set": SETTING_NAMES, "/help": names}.get(before, ())
    view = engine.view(player.character)
    # Scenery is left out, since noticing it in a description is part of the game.
    seen = (thing for thing in view.reach() if not isinstance(thing, Detail) and not view.state.get(SNEAKING, thing.id))
    words = {word for thing in seen for name in thing.names.whole for word in joined(name).split()}
    return words.union(view.here.exits) - _SMALL_WORDS
