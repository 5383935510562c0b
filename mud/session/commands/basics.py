"""/help, /status and /quit."""

from mud.narrator.status import status_lines
from mud.session.commands.command import Command, Overtakes, command
from mud.session.player import Player
from mud.text import Text, _, ngettext, verbatim


@command("help", "[COMMAND]", aliases=("?", ""))
async def show_help(player: Player, argument: str) -> None:
    """List these commands, or explain one."""
    catalogue = player.game.commands
    name = argument.casefold().removeprefix("/")
    if not argument:
        player.tell(*(_entry(known) for known in catalogue.offered_to(player.role)))
        player.tell(_("To act in the world, type what you want to do, with no slash. `help` lists the usual verbs."))
    elif known := catalogue.find(name):
        paragraphs = (" ".join(paragraph.split()) for paragraph in known.help.split("\n\n"))
        player.tell(verbatim(_usage(known)), *map(Text, paragraphs))
    else:
        player.tell(catalogue.explain_unknown(name), _("For a verb, type `help` and the verb."))


@command("status", overtakes=Overtakes.ALWAYS)
async def status(player: Player, argument: str) -> None:
    """Show where you are, and how the narrator and its memory are doing."""
    game, character = player.game, player.character
    roles = {"player": _("player"), "builder": _("builder"), "admin": _("admin")}
    role = _("guest") if player.is_guest else roles[player.role]
    player.tell(
        _("You: {name} ({role}), in {room}", name=player.name, role=role, room=game.engine.room_name(character)),
        ngettext(
            "World: {title}, {count} player online",
            "World: {title}, {count} players online",
            len(game.players),
            title=game.engine.world.settings.title,
        ),
        *status_lines(game.narrator, game.memories[character].payer),
        *game.memories.status(character),
    )


@command("quit", aliases=("exit", "logout"))
async def leave(player: Player, argument: str) -> None:
    """Leave the game. An account keeps its place and its things."""
    if player.session:
        farewell = _("Goodbye.") if player.is_guest else _("Goodbye. Your place is kept.")
        player.session.dismiss(farewell, is_leaving=True)


def _usage(known: Command) -> str:
    return f"/{known.name} {known.usage}".rstrip()


def _entry(known: Command) -> Text:
    return _("  {usage:<24} {summary}", usage=_usage(known), summary=Text(known.help.partition("\n")[0]))


COMMANDS = (show_help, status, leave)
