"""One connection from greeting to goodbye: its lines run in order, and each is answered with one prompt."""

import asyncio
import logging
from collections.abc import Iterable

from mud.session.auth.identity import Identity
from mud.session.auth.login import log_in
from mud.session.connection import Connection, Prompt
from mud.session.errors import TRY_LATER, Denied, InputEnded
from mud.session.game import Game
from mud.session.interrupts import InterruptQueue, Interrupts
from mud.session.line_queue import LineQueue
from mud.session.output.status import PARTS
from mud.session.output.status_feed import Watcher
from mud.session.player import Player
from mud.session.preferences import Preferences
from mud.session.terminal_text import plain
from mud.store import DatabaseUnavailable
from mud.text import Text, _

log = logging.getLogger(__name__)

PROMPT = Prompt("> ")
PAUSED = _("That was not done: the game can't store anything just now. Play resumes by itself when it can.")
FAULT = _("Something went wrong with that, and the fault has been logged.")


class Session:
    def __init__(self, game: Game, connection: Connection) -> None:
        self.connection = connection
        self.limits = game.limits
        self.is_linked = True
        self.is_leaving = False  # For good, as opposed to losing the link.
        self.has_failed = False
        self.player: Player | None = None
        self._game = game
        self._outbox = game.outbox
        self._preferences = Preferences(connection, game.outbox)
        self._queue = LineQueue()
        self._interrupts = InterruptQueue(self._answer_interrupt)
        self._conversation: asyncio.Task[None] | None = None
        self._pace = game.throttle.command_pace()
        self._is_reading = False
        self._has_prompted = False

    def start(self, identity: Identity | None = None) -> None:
        """Greet the client, or take it straight into the world if it is known already."""
        self._game.sessions.add(self)
        self._conversation = asyncio.create_task(self._converse(identity))

    def attach(self, player: Player) -> None:
        self.player = player

    def sync_preferences(self) -> None:
        if self.player:
            self._preferences.sync(self.player)

    def watch(self, watcher: Watcher | None, parts: Iterable[str] = PARTS) -> None:
        """Send chat, and these parts of the status: all of them once in the world, and then those that change."""
        self._preferences.subscribe(watcher, parts)

    def render(self, text: Text) -> str:
        return self._outbox.render(text, self._outbox.languages.get(self.connection))

    @property
    def has_room(self) -> bool:
        return len(self._queue.lines) + len(self._interrupts.lines) < self.limits.queued_lines

    def receive(self, line: str) -> None:
        if len(line) <= self.limits.longest_line:
            line = plain(line).strip()
        player = self.player
        if player and player.is_narrating and not (self.connection.is_piped or self._is_reading) and line:
            rule = self._interrupt_rule(player, line)
            if rule is Interrupts.ALWAYS or (rule is Interrupts.WHEN_NOTHING_QUEUED and not self._queue.lines):
                self._interrupts.put(player, line)
                return
            player.hurry()
        self._queue.put(line)

    def run_queued_interrupts(self) -> None:
        """A turn has just begun. `/stop` may have come in the same packet as the line that it is meant for."""
        lines, player = self._queue.lines, self.player
        while player and lines and not self.connection.is_piped:
            if self._interrupt_rule(player, lines[0]) is not Interrupts.ALWAYS:
                return
            self._interrupts.put(player, lines.popleft())

    def end_input(self) -> None:
        self._queue.end()

    def lose_link(self) -> None:
        self.is_linked = False
        self._drop_lines()

    def dismiss(self, *farewell: Text, is_leaving: bool = False) -> None:
        """Finish the line in hand, run no more, and hang up."""
        self.is_leaving = self.is_leaving or is_leaving
        self.tell(*farewell)
        self._drop_lines()

    async def ended(self) -> None:
        if self._conversation:
            await asyncio.wait([self._conversation])

    def tell(self, *lines: Text) -> None:
        # What is said at the greeting confirms no turn, so it needn't wait for the database.
        (self._outbox.send if self.player else self._outbox.send_now)(self.connection, lines)

    async def read(self, question: Text | None = None, *, hidden: bool = False) -> str:
        """End the answer so far with a prompt, and take the next line."""
        prompt = PROMPT if question is None else Prompt(self.render(question), hidden)
        self._is_reading = True
        try:
            await self._prompt(prompt)
            return await self._next_line(prompt)
        finally:
            self._is_reading = False

    def put_back(self, line: str) -> None:
        """The line that was read is no answer, but the next command. The question was this line's one prompt."""
        self._queue.lines.appendleft(line)
        self._has_prompted = True

    def _interrupt_rule(self, player: Player, line: str) -> Interrupts:
        is_too_long = len(line) > self.limits.longest_line
        return Interrupts.NEVER if is_too_long else self._game.router.interrupt_rule(player, line)

    async def _converse(self, identity: Identity | None) -> None:
        try:
            if self._game.is_closing:
                raise Denied(_("The server is shutting down."))
            player = await self._game.presence.connect(self, identity or await self._log_in())
            await self._prompt()
            while True:
                await self._answer(player, await self._next_line(PROMPT))
                await self._interrupts.cleared()
        except InputEnded:
            pass
        except Denied as denial:
            self.tell(denial.reason)
        except DatabaseUnavailable:
            self.tell(TRY_LATER)
        except Exception:
            log.exception("The session from %s failed", self.connection.address)
            self.has_failed = True
            self.tell(FAULT)
        try:
            await self._leave()
        finally:
            self.connection.close()
            self._preferences.close()
            self._game.sessions.discard(self)

    async def _log_in(self) -> Identity:
        try:
            async with asyncio.timeout(self.limits.login_seconds):
                return await log_in(self, self._game.auth, self._game.engine.world.settings.title)
        except TimeoutError:
            raise Denied(_("You took too long to log in. Connect again when you are ready.")) from None

    async def _next_line(self, prompt: Prompt) -> str:
        while True:
            line = await self._queue.take()
            await self._keep_pace()
            if len(line) > (longest := self.limits.longest_line):
                self.tell(_("That line is over {longest} characters, so it was not run.", longest=longest))
            elif self.player or prompt.hidden or not self._preferences.choose_at_greeting(line):
                return line
            await self._prompt(prompt)

    async def _keep_pace(self) -> None:
        """A line has left its queue: let another in, and wait if the client is ahead of its rate."""
        self.connection.resume_input()
        if self._pace and (seconds := self._pace.spend()):
            await asyncio.sleep(seconds)

    async def _answer_interrupt(self, player: Player, line: str) -> None:
        await self._keep_pace()
        await self._answer(player, line)

    async def _answer(self, player: Player, line: str) -> None:
        if self._game.committer.unavailable:
            await self._prompt_now(PAUSED, PROMPT)
            return
        try:
            await self._game.router.run(player, line)
        except InputEnded:
            return  # It asked a question, and the client left.
        except Denied as denial:
            self.tell(denial.reason)
        except DatabaseUnavailable:
            self.tell(TRY_LATER)
        except Exception:
            # The line stays out of the log, since anything may have been typed.
            log.exception("A line of %s's failed", player.name)
            self.tell(FAULT)
        if self._has_prompted:
            self._has_prompted = False
        else:
            await self._prompt()

    async def _prompt(self, prompt: Prompt = PROMPT) -> None:
        if self.player is None:
            await self._prompt_now(prompt)
        else:
            await self._outbox.deliver(self.connection, (prompt,))

    async def _prompt_now(self, *lines: Text | Prompt) -> None:
        self._outbox.send_now(self.connection, lines)
        await asyncio.sleep(0)  # Others get a turn between the lines of a paste.

    def _drop_lines(self) -> None:
        self._queue.lines.clear()
        self._interrupts.lines.clear()
        self._queue.end()

    async def _leave(self) -> None:
        await self._interrupts.cleared()
        if self.player:
            await self._game.presence.disconnect(self, self.player)
            await self._outbox.deliver(self.connection, ())
