"""Holds back output until the turns behind it are committed, then renders it for each connection."""

import asyncio
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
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


class Round:
    """The output that is sent together."""

    __slots__ = ("_sent", "is_sent", "lines")

    def __init__(self) -> None:
        self.lines: dict[Connection, list[Text | InputPrompt]] = {}
        self.is_sent = False
        self._sent: asyncio.Event | None = None

    async def sent(self) -> None:
        if not self.is_sent:
            self._sent = self._sent or asyncio.Event()
            await self._sent.wait()

    def end(self) -> None:
        self.is_sent = True
        self.lines.clear()  # A session keeps its last round until its next line.
        if self._sent:
            self._sent.set()


class Outbox:
    """Delivers output in rounds. A round waits until no change is unstored, then sends each connection its lines."""

    def __init__(self, committer: Committer, engine: GameEngine) -> None:
        self.room_numbers = RoomNumbers()
        # These two hold only the connections that chose a language, or asked for a character's status.
        self.languages: dict[Connection, str] = {}
        self.feeds: dict[Connection, tuple[str, StatusFeed]] = {}
        self._committer = committer
        self._engine = engine
        self._loop = asyncio.get_running_loop()
        self._next = Round()
        self._is_delivering = False
        self._unheld: Connection | None = None

    def send(self, connection: Connection, lines: Iterable[Text | InputPrompt]) -> Round:
        """Queue lines for the next round, and return that."""
        if connection is self._unheld:
            self.send_now(connection, lines)
            lines = ()
        waiting = self._next.lines
        if connection in waiting:
            waiting[connection] += lines
        else:
            waiting[connection] = list(lines)
        if not self._is_delivering:
            self._is_delivering = True
            self._loop.call_soon(self._committer.when_gathered, self._close_round)
        return self._next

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

    def send_now(self, connection: Connection, lines: Iterable[Text | InputPrompt]) -> None:
        """Send without waiting for a commit. Use it only for text that confirms no turn."""
        catalogue, subscribed = self._catalogue(self.languages.get(connection)), self.feeds.get(connection)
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

    def _close_round(self) -> None:
        closed, self._next = self._next, Round()
        # Computed before the commit, during which the world may move on to a state that is not stored.
        statuses = {each: self._changes(each) for each in closed.lines if each in self.feeds} if self.feeds else {}
        self._committer.when_confirmed(partial(self._deliver, closed, statuses))

    def _deliver(self, closed: Round, statuses: Mapping[Connection, Mapping[str, StatusPart]]) -> None:
        for connection, lines in closed.lines.items():
            try:
                if statuses and (changed := statuses.get(connection)) and (subscribed := self.feeds.get(connection)):
                    subscribed[1].listener.show_status(changed)
                self.send_now(connection, _prompt_last(lines) if len(lines) > 1 else lines)
            except Exception:
                log.exception("Could not write to %s", connection.address)
        closed.end()
        if self._next.lines:
            self._loop.call_soon(self._committer.when_gathered, self._close_round)
        else:
            self._is_delivering = False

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
    lines = [text.last_words if text.last_catalogue is catalogue else _rendered(text, catalogue) for text in texts]
    return "\n".join(lines)


def _line_for(text: Text, catalogue: NullTranslations) -> Line:
    words = text.last_words if text.last_catalogue is catalogue else _rendered(text, catalogue)
    line = _line_of(words, text.style)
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
