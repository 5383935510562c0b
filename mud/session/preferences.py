"""One connection's preferences: its settings, its language, and the status updates that it subscribed to."""

from collections.abc import Iterable
from dataclasses import replace

from mud.engine.player_settings import AUTO, DEFAULT_SETTINGS, PlayerSettings
from mud.session.commands.command import SLASHES, split_slash_command
from mud.session.commands.settings import answer_set, as_set_argument
from mud.session.connection import Connection
from mud.session.output.outbox import Outbox
from mud.session.output.status_feed import StatusFeed, StatusListener
from mud.session.player import Player


class Preferences:
    """Keeps a connection, and what the outbox knows of it, in step with what its player has chosen."""

    __slots__ = ("_character", "_chosen_at_greeting", "_connection", "_feed", "_outbox")

    def __init__(self, connection: Connection, outbox: Outbox) -> None:
        self._connection = connection
        self._outbox = outbox
        self._character: str | None = None
        self._chosen_at_greeting: dict[str, str] = {}
        self._feed: StatusFeed | None = None

    def choose_at_greeting(self, line: str) -> bool:
        """Run the line if it is a settings command. A name in GBK, for one, can't be typed until /encoding is."""
        argument = as_set_argument(*split_slash_command(line)) if line.startswith(SLASHES) else None
        if argument is None:
            return False
        chosen, lines = answer_set(argument, replace(DEFAULT_SETTINGS, **self._chosen_at_greeting))
        self._chosen_at_greeting |= chosen
        self._apply(replace(DEFAULT_SETTINGS, **self._chosen_at_greeting))
        self._outbox.send_now(self._connection, lines)
        return True

    def sync(self, player: Player) -> None:
        """Apply a player's settings. The first call also stores those chosen at the greeting, and starts the feed."""
        is_first, self._character = self._character is None, player.character
        if is_first and self._chosen_at_greeting:
            player.change_settings(**self._chosen_at_greeting)
        self._apply(player.settings)
        if is_first:
            self._register_feed()

    def subscribe(self, listener: StatusListener | None, parts: Iterable[str]) -> None:
        self._feed = StatusFeed(listener, parts) if listener else None
        self._register_feed()

    def close(self) -> None:
        """Remove the connection from the outbox."""
        self._character = self._feed = None
        self._outbox.languages.pop(self._connection, None)
        self._register_feed()

    def _apply(self, settings: PlayerSettings) -> None:
        if settings.language == AUTO:
            self._outbox.languages.pop(self._connection, None)
        else:
            self._outbox.languages[self._connection] = settings.language
        self._connection.apply_settings(settings)

    def _register_feed(self) -> None:
        self._outbox.feeds.pop(self._connection, None)
        if self._feed and self._character:
            self._outbox.feeds[self._connection] = self._character, self._feed
            self._outbox.send(self._connection, ())
