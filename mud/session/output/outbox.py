"""Holds back everything that players are told until the turns behind it are stored."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from gettext import NullTranslations

from mud.engine.engine import GameEngine
from mud.languages import catalogue_for
from mud.media.messages import MEDIA_STYLES
from mud.session.connection import Connection, Line, Prompt
from mud.session.output.room_numbers import RoomNumbers
from mud.session.output.status import Part
from mud.session.output.status_feed import Chat, Watch
from mud.session.terminal_text import plain
from mud.store import Committer
from mud.text import Text

log = logging.getLogger(__name__)


class Outbox:
    """Delivers in rounds. A round waits for one commit, and gives each connection its share in order."""

    def __init__(self, committer: Committer, engine: GameEngine) -> None:
        self.room_numbers = RoomNumbers()
        # These two hold only the connections that chose a language, or asked for a character's status.
        self.languages: dict[Connection, str] = {}
        self.watches: dict[Connection, tuple[str, Watch]] = {}
        self._committer = committer
        self._engine = engine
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
        language, watched = self.languages.get(connection), self.watches.get(connection)
        catalogue = self._catalogue(language)
        shown: list[Line] = []
        for line in lines:
            if isinstance(line, Prompt):
                connection.send(shown, line)
                shown = []
                continue
            words = _rendered(line, catalogue)
            if not words.isprintable():
                words = plain(words).rstrip("\n")
            shown.append(Line(words, line.style, str(line.values["link"]) if line.style in MEDIA_STYLES else ""))
            if watched and "channel" in line.values and "actor" in line.values:
                talker = _rendered(Text("{Actor}", line.values), catalogue)
                watched[1].watcher.show_chat(Chat(str(line.values["channel"]), talker, words))
        if shown:
            connection.send(shown, None)

    def render(self, text: Text, language: str | None = None) -> str:
        """In the world's language, unless another is named."""
        return _rendered(text, self._catalogue(language))

    def _catalogue(self, language: str | None) -> NullTranslations:
        return catalogue_for(language or self._engine.world.settings.language)

    async def _deliver_rounds(self) -> None:
        while self._waiting:
            await self._committer.gathered()
            waiting, self._waiting = self._waiting, {}
            done, self._round_done = self._round_done, asyncio.Event()
            # Now, since the world may move on during the commit, to a state that is not yet stored.
            statuses = {watching: self._changes(watching) for watching in waiting if watching in self.watches}
            if not self._committer.idle:
                await self._committer.durable()
            for connection, lines in waiting.items():
                try:
                    if (changed := statuses.get(connection)) and (watched := self.watches.get(connection)):
                        watched[1].watcher.show_status(changed)
                    self.send_now(connection, _prompt_last(lines))
                except Exception:
                    log.exception("Could not write to %s", connection.address)
            done.set()
        self._rounds = None

    def _changes(self, connection: Connection) -> Mapping[str, Part]:
        (character, watch), engine = self.watches[connection], self._engine
        if character not in engine.state.online:
            return {}
        try:
            return watch.changes(engine.view(character), self.room_numbers.of(engine.world))
        except Exception:  # It would end the rounds, and so everyone's game.
            log.exception("Could not work out the status for %s", connection.address)
            return {}


def render_all(texts: Iterable[Text], language: str) -> str:
    """Render messages in a language, a line for each."""
    catalogue = catalogue_for(language)
    return "\n".join([_rendered(text, catalogue) for text in texts])


def _rendered(text: Text, catalogue: NullTranslations) -> str:
    try:
        return text.render(catalogue)
    except Exception:  # One faulty message must not cost anyone the rest, or their prompt.
        log.exception("Could not render %r", text.template)
        return text.template


def _prompt_last(lines: list[Text | Prompt]) -> list[Text | Prompt]:
    """What came after an answer in the same round goes ahead of its prompt, so that one write carries it all."""
    for at in range(len(lines) - 1, -1, -1):
        if isinstance(lines[at], Prompt):
            lines.append(lines.pop(at))
            break
    return lines
