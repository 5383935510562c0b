"""How one connection is to be addressed: its settings, its language, and the status that it asked for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from mud.engine.player_settings import AUTO, DEFAULT_SETTINGS, PlayerSettings
from mud.session.commands import settings as setting_commands
from mud.session.connection import Connection
from mud.session.output.status_feed import Watch, Watcher
from mud.session.routing import SLASHES, split_slash_command

if TYPE_CHECKING:
    from mud.session.game import Game


class Reader:
    __slots__ = ("_character", "_chosen_at_greeting", "_connection", "_game", "_watch")

    def __init__(self, game: Game, connection: Connection) -> None:
        self._game = game
        self._connection = connection
        self._character: str | None = None
        self._chosen_at_greeting: dict[str, str] = {}
        self._watch: Watch | None = None

    def choose_at_greeting(self, line: str) -> bool:
        """Obey the line if it is about a setting. A name in GBK, for one, can't be typed until the server knows."""
        if not line.startswith(SLASHES):
            return False
        name, argument = split_slash_command(line)
        command = self._game.commands.find(name)
        if command is None or command not in setting_commands.COMMANDS:
            return False
        words = argument if command is setting_commands.set_any else f"{command.name} {argument}"
        chosen, lines = setting_commands.answer_set(words, replace(DEFAULT_SETTINGS, **self._chosen_at_greeting))
        self._chosen_at_greeting |= chosen
        self.adopt(replace(DEFAULT_SETTINGS, **self._chosen_at_greeting))
        self._game.post.send_now(self._connection, lines)
        return True

    def follow(self, character: str) -> None:
        """The character is in the world, and keeps whatever was chosen at the greeting."""
        self._character = character
        if self._chosen_at_greeting:
            self._game.change_settings(character, **self._chosen_at_greeting)
        self.adopt(self._game.settings_of(character))
        self._post_status()

    def adopt(self, settings: PlayerSettings) -> None:
        if settings.language == AUTO:
            self._game.post.languages.pop(self._connection, None)
        else:
            self._game.post.languages[self._connection] = settings.language
        self._connection.adopt(settings)

    def watch(self, watcher: Watcher | None, parts: Iterable[str]) -> None:
        self._watch = Watch(watcher, parts) if watcher else None
        self._post_status()

    def forget(self) -> None:
        self._character = None
        self._game.post.languages.pop(self._connection, None)
        self._post_status()

    def _post_status(self) -> None:
        post = self._game.post
        post.watches.pop(self._connection, None)
        if self._watch and self._character:
            post.watches[self._connection] = self._character, self._watch
            post.send(self._connection, ())
