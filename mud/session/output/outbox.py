"""Holds back output until the turns behind it are committed, then renders it for each connection."""

import asyncio
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from gettext import NullTranslations

from mud.engine.core.keys import COUNTER, WORLD
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.languages import catalogue_for
from mud.media.messages import MEDIA_STYLES
from mud.session.connection import Connection, InputPrompt, Line
from mud.session.output.room_numbers import RoomNumbers
from mud.session.output.status import StatusPart
from mud.session.output.status_feed import ChatMessage, StatusFeed
from mud.session.terminal.text import plain
from mud.store import Committer
from mud.text import Text

log = logging.getLogger(__name__)


class Outbox:
    """Delivers output in rounds. A round waits until no change is unstored, then sends each connection its lines."""

    def __init__(self, committer: Committer, engine: GameEngine) -> None:
        self.room_numbers = RoomNumbers()
        # These two hold only the connections that chose a language, or asked for a character's status.
        self.languages: dict[Connection, str] = {}
        self.feeds: dict[Connection, tuple[str, StatusFeed]] = {}
        self._committer = committer
        self._engine = engine
        self._waiting: dict[Connection, list[Text | InputPrompt]] = {}
        self._unheld: Connection | None = None
        self._round_done = asyncio.Event()
        self._rounds: asyncio.Task[None] | None = None

    def send(self, connection: Connection, lines: Iterable[Text | InputPrompt]) -> None:
        """Queue lines for the next round."""
        if connection is self._unheld:
            self.send_now(connection, lines)
            return
        self._waiting.setdefault(connection, []).extend(lines)
        if self._rounds is None:
            self._rounds = asyncio.create_task(self._deliver_rounds())

    def show_counters(self, outcome: Outcome) -> None:
        """Update the gauges that a turn changed. They would otherwise wait for the next text."""
        shown = self._engine.context.layout.shown_counters
        if not (shown and outcome.record):
            return
        changes = outcome.record.changes
        owners = {subject for kind, subject, detail in changes if kind == COUNTER.name and detail in shown}
        for connection, (character, _feed) in self.feeds.items() if owners else ():
            if WORLD in owners or character in owners:
                self.send(connection, ())

    async def deliver(self, connection: Connection, lines: Iterable[Text | InputPrompt]) -> None:
        """Queue lines, and wait until they have been sent."""
        self.send(connection, lines)
        await self._round_done.wait()

    def send_now(self, connection: Connection, lines: Iterable[Text | InputPrompt]) -> None:
        """Send without waiting for a commit. Use it only for text that confirms no turn."""
        language, subscribed = self.languages.get(connection), self.feeds.get(connection)
        catalogue = self._catalogue(language)
        shown: list[Line] = []
        for line in lines:
            if isinstance(line, InputPrompt):
                connection.send(shown, line)
                shown = []
                continue
            shown.append(_line_for(line, catalogue))
            if subscribed and "channel" in line.values and "actor" in line.values:
                talker = _rendered(Text("{Actor}", line.values), catalogue)
                subscribed[1].listener.show_chat(ChatMessage(str(line.values["channel"]), talker, shown[-1].words))
        if shown:
            connection.send(shown, None)

    @contextmanager
    def sending_now(self, connection: Connection) -> Iterator[None]:
        """Within the block, `send` is `send_now` for this connection. No turn may run meanwhile."""
        self._unheld = connection
        try:
            yield
        finally:
            self._unheld = None

    def render(self, text: Text, language: str | None = None) -> str:
        """Render a message, by default in the world's language."""
        return _rendered(text, self._catalogue(language))

    def lines_for(self, connection: Connection, texts: Iterable[Text]) -> list[Line]:
        """Messages as this connection would be sent them."""
        catalogue = self._catalogue(self.languages.get(connection))
        return [_line_for(text, catalogue) for text in texts]

    def _catalogue(self, language: str | None) -> NullTranslations:
        return catalogue_for(language or self._engine.context.layout.world.settings.language)

    async def _deliver_rounds(self) -> None:
        while self._waiting:
            await self._committer.gathered()
            waiting, self._waiting = self._waiting, {}
            done, self._round_done = self._round_done, asyncio.Event()
            # Computed before the commit, during which the world may move on to a state that is not stored.
            statuses = {each: self._changes(each) for each in waiting if each in self.feeds}
            await self._committer.confirmed()
            for connection, lines in waiting.items():
                try:
                    if (changed := statuses.get(connection)) and (subscribed := self.feeds.get(connection)):
                        subscribed[1].listener.show_status(changed)
                    self.send_now(connection, _prompt_last(lines))
                except Exception:
                    log.exception("Could not write to %s", connection.address)
            done.set()
        self._rounds = None

    def _changes(self, connection: Connection) -> Mapping[str, StatusPart]:
        (character, feed), engine = self.feeds[connection], self._engine
        if character not in engine.state.online:
            return {}
        try:
            return feed.changes(engine.view(character), self.room_numbers.of(engine.world))
        except Exception:  # It would end the rounds, and so everyone's game.
            log.exception("Could not work out the status for %s", connection.address)
            return {}


def render_all(texts: Sequence[Text], language: str) -> str:
    """Render messages in a language, a line for each."""
    catalogue = catalogue_for(language)
    try:
        return "\n".join([text.render(catalogue) for text in texts])
    except Exception:
        return "\n".join([_rendered(text, catalogue) for text in texts])


def _line_for(text: Text, catalogue: NullTranslations) -> Line:
    line = _line_of(_rendered(text, catalogue), text.style)
    return line._replace(link=str(text.values["link"])) if text.style in MEDIA_STYLES else line


@lru_cache(maxsize=512)  # Descriptions repeat, and everyone in a room reads the same speech.
def _line_of(words: str, style: str) -> Line:
    return Line(words if words.isprintable() else plain(words).rstrip("\n"), style)


def _rendered(text: Text, catalogue: NullTranslations) -> str:
    try:
        return text.render(catalogue)
    except Exception:  # One faulty message must not cost anyone the rest, or their prompt.
        log.exception("Could not render %r", text.template)
        return text.template


def _prompt_last(lines: list[Text | InputPrompt]) -> list[Text | InputPrompt]:
    """Move the round's last prompt to the end, so that one write carries everything."""
    for at in range(len(lines) - 1, -1, -1):
        if isinstance(lines[at], InputPrompt):
            lines.append(lines.pop(at))
            break
    return lines
