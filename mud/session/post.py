"""Holds back everything that players are told until the turns behind it are stored."""

import asyncio
import logging
from collections.abc import Iterable
from gettext import NullTranslations

from mud.session.connection import Connection, Prompt
from mud.session.screen import fit
from mud.store import Committer
from mud.text import Text

log = logging.getLogger(__name__)


class Post:
    """Delivers in rounds. A round waits for one commit, and gives each connection its share in order."""

    def __init__(self, committer: Committer) -> None:
        self._committer = committer
        self._catalogue = NullTranslations()
        self._waiting: dict[Connection, list[Text | Prompt]] = {}
        self._round_done = asyncio.Event()
        self._rounds: asyncio.Task[None] | None = None

    def send(self, connection: Connection, lines: Iterable[Text | Prompt]) -> None:
        self._waiting.setdefault(connection, []).extend(lines)
        if self._rounds is None:
            self._rounds = asyncio.create_task(self._deliver_rounds())

    async def deliver(self, connection: Connection, lines: Iterable[Text | Prompt]) -> None:
        """Send, and wait until these lines and all before them have been shown."""
        self.send(connection, lines)
        await self._round_done.wait()

    def send_now(self, connection: Connection, lines: Iterable[Text | Prompt]) -> None:
        """Ahead of what is held back, so only for words that confirm nothing."""
        text = ""
        for line in lines:
            if isinstance(line, Prompt):
                connection.send(text, line)
                text = ""
            else:
                text += fit(self.render(line), connection.width)
        if text:
            connection.send(text, None)

    def render(self, text: Text) -> str:
        try:
            return text.render(self._catalogue)
        except Exception:  # One faulty message must not cost anyone the rest, or their prompt.
            log.exception("Could not render %r", text.template)
            return text.template

    async def _deliver_rounds(self) -> None:
        while self._waiting:
            waiting, self._waiting = self._waiting, {}
            done, self._round_done = self._round_done, asyncio.Event()
            if not self._committer.idle:
                await self._committer.durable()
            for connection, lines in waiting.items():
                try:
                    self.send_now(connection, lines)
                except Exception:
                    log.exception("Could not write to %s", connection.address)
            done.set()
        self._rounds = None
