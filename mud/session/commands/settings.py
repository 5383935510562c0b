"""/set, and a shortcut for each terminal setting. They also work before login."""

from collections.abc import Mapping

from mud.engine.player_settings import PlayerSettings
from mud.session.commands.command import command, declared_commands
from mud.session.commands.setting_values import SETTING_VALUES, setting_named
from mud.session.player import Player
from mud.text import Text, _, listed


def answer_set(argument: str, settings: PlayerSettings) -> tuple[Mapping[str, str], list[Text]]:
    """Parse the argument of /set, and return the settings to change and the lines to show."""
    words = argument.replace("=", " ").split(maxsplit=1)
    if not words:
        return {}, [*(_describe(name, settings) for name in SETTING_VALUES), _("To change one, type /set NAME VALUE.")]
    name = setting_named(words[0])
    if name is None:
        return {}, [_("There is no such setting. The settings are {names}.", names=listed(SETTING_VALUES))]
    if len(words) == 1:
        return {}, [_describe(name, settings)]
    value = SETTING_VALUES[name].read(words[1].strip())
    if value is None:
        return {}, [_("Nothing changed: {name} can be {choices}.", name=name, choices=SETTING_VALUES[name].explanation)]
    return {name: value}, [_("Your {name} setting is now {value}.", name=name, value=value)]


def as_set_argument(name: str, argument: str) -> str | None:
    """The argument with which /set does what this command would, or None if it is not a settings command."""
    for known in declared_commands(SettingsCommands):
        if name in known.names:
            return argument if known.name == "set" else f"{known.name} {argument}"
    return None


def _describe(name: str, settings: PlayerSettings) -> Text:
    value, choices = getattr(settings, name), SETTING_VALUES[name].explanation
    return _("{name} is {value}. It can be {choices}.", name=name, value=value, choices=choices)


def _set(player: Player, argument: str) -> None:
    chosen, lines = answer_set(argument, player.settings)
    if chosen:
        player.change_settings(**chosen)
    player.tell(*lines)


class SettingsCommands:
    """/set and its shortcuts, each of which is named for its setting."""

    @command("set", "[NAME [VALUE]]", aliases=("settings", "config", "options"))
    async def set_any(self, player: Player, argument: str) -> None:
        """List your settings, or change one.

        An account keeps its settings, and /load leaves them alone. With auto, the game follows what your client
        reports.
        """
        _set(player, argument)

    @command("colour", "[on|off]", aliases=("color",))
    async def colour(self, player: Player, argument: str) -> None:
        """Turn colour on or off."""
        _set(player, f"colour {argument}")

    @command("width", "[COLUMNS|off]")
    async def width(self, player: Player, argument: str) -> None:
        """Choose where lines are wrapped."""
        _set(player, f"width {argument}")

    @command("paging", "[on|off|ROWS]")
    async def paging(self, player: Player, argument: str) -> None:
        """Show long answers a page at a time."""
        _set(player, f"paging {argument}")

    @command("encoding", "[NAME]", aliases=("charset",))
    async def encoding(self, player: Player, argument: str) -> None:
        """Name your terminal's character set, such as UTF-8, Latin-1 or GBK."""
        _set(player, f"encoding {argument}")

    @command("screenreader", "[on|off]")
    async def screenreader(self, player: Player, argument: str) -> None:
        """Leave out drawings and colour, and keep sentences whole."""
        _set(player, f"screenreader {argument}")

    @command("language", "[NAME]", aliases=("lang",))
    async def language(self, player: Player, argument: str) -> None:
        """Choose the language of the game's messages and of the narrator."""
        _set(player, f"language {argument}")
