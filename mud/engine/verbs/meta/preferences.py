"""Preferences"""

from mud.engine.core.grammar import SPEECH, Arguments, Noun, Words, verb
from mud.engine.core.keys import ALIAS, BRIEF, IGNORING
from mud.engine.core.outcomes import Refusal
from mud.engine.core.things import Character, Thing
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.verbs.slots import PLAYER_ANYWHERE
from mud.engine.words import first_word
from mud.text import _, listed

MOST_ALIASES = 100
LONGEST_ALIAS = 30
MOST_IGNORED = 200


def _one_word(_view: View, text: str) -> str | None:
    first = first_word(text)
    return first.word if first and first.end == len(text) else None


def _ignored(view: View, _arguments: Arguments) -> list[Thing]:
    return [being for being in map(view.being, sorted(view.state.details(IGNORING, view.actor.id))) if being]


@verb("alias|aliases", "alias {word} {meaning}", nature="aside", word=Words(_one_word), meaning=SPEECH)
def alias(turn: Turn, word: str = "", meaning: str = "") -> None:
    """List your aliases, or make a word stand for commands: alias loot take all; look."""
    aliases = turn.state.details(ALIAS, turn.actor.id)
    if not word:
        lines = [_("{word} = {meaning}", word=word, meaning=aliases[word]) for word in sorted(aliases)]
        for line in lines or [_("You have no aliases. To make one, type alias, a word and what it stands for.")]:
            turn.tell(line)
        return
    if word in ("alias", "unalias") or len(word) > LONGEST_ALIAS:
        raise Refusal(
            _("An alias is a word of up to {limit} letters, other than alias or unalias.", limit=LONGEST_ALIAS)
        )
    if word not in aliases and len(aliases) >= MOST_ALIASES:
        raise Refusal(_("You can have {limit} aliases. Remove one with unalias.", limit=MOST_ALIASES))
    meaning = meaning.removeprefix("=").strip()
    turn.set(ALIAS, turn.actor.id, meaning or None, word)
    turn.tell(_("{word} = {meaning}", word=word, meaning=meaning))


@verb("unalias {word}", nature="aside", word=Words(_one_word), risky=True)
def unalias(turn: Turn, word: str) -> None:
    """Remove an alias."""
    if not turn.state.get(ALIAS, turn.actor.id, word):
        raise Refusal(_("You have no such alias."))
    turn.clear(ALIAS, turn.actor.id, word)
    turn.tell(_("The alias {word} is gone.", word=word))


@verb("ignore", "ignore {player}", nature="aside", player=PLAYER_ANYWHERE, risky=True)
def ignore(turn: Turn, player: Character | None = None) -> None:
    """Stop hearing a player, or list those you ignore."""
    me, leaders = turn.actor.id, turn.context.transient.leaders
    if player and player.id == me:
        raise Refusal(_("You cannot ignore yourself."))
    if player and len(_ignored(turn, {})) >= MOST_IGNORED:
        raise Refusal(_("You can ignore {limit} players. Use unignore on one.", limit=MOST_IGNORED))
    if player:
        turn.set(IGNORING, me, True, player.id)
        if leaders.get(player.id) == me:
            del leaders[player.id]
    names = [ignored.name for ignored in _ignored(turn, {})]
    turn.tell(_("You are ignoring {names}.", names=listed(names)) if names else _("You are ignoring nobody."))


@verb("unignore {player}", nature="aside", player=Noun((Character,), among=_ignored))
def unignore(turn: Turn, player: Character) -> None:
    """Hear a player again."""
    turn.clear(IGNORING, turn.actor.id, player.id)
    turn.tell(_("You hear {who} again.", who=player.the))


@verb("brief", nature="aside")
def brief(turn: Turn) -> None:
    """Skip the descriptions of places that you have been to."""
    turn.set(BRIEF, turn.actor.id, True)
    turn.tell(_("Places that you know will be described only when you look. Type verbose to change that."))


@verb("verbose", nature="aside")
def verbose(turn: Turn) -> None:
    """Describe every place as you enter it."""
    turn.clear(BRIEF, turn.actor.id)
    turn.tell(_("Every place will be described as you enter it."))
