"""`Session`: one connection from greeting to disconnection."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from mud.session.auth.identity import Identity
from mud.session.auth.login import log_in
from mud.session.auth.password_leaks import holds_own_password
from mud.session.connection import Connection, InputPrompt
from mud.session.errors import TRY_LATER, Denied, InputEnded
from mud.session.game import Game
from mud.session.input.line_queue import LineQueue
from mud.session.interrupts import InterruptQueue, Interrupts
from mud.session.output.asides import Asides
from mud.session.output.outbox import Round
from mud.session.output.status import STATUS_PARTS
from mud.session.output.status_feed import StatusListener
from mud.session.player import Player
from mud.session.preferences import Preferences
from mud.session.terminal.text import plain
from mud.store import DatabaseUnavailable
from mud.text import Text, _

log = logging.getLogger(__name__)

PROMPT = InputPrompt("> ")
PAUSED = _("That was not done: the game can't store anything just now. Play resumes by itself when it can.")
UNANSWERED = _("If a line of yours has had no answer, it may be lost.")
FAULT = _("Something went wrong with that, and the fault has been logged.")


class Session:
    """Logs a client in, then runs its lines in order, and answers each with exactly one prompt."""

    def __init__(self, game: Game, connection: Connection, asides: Asides | None = None) -> None:
        """`asides` is for a client that shows a history of its own."""
        self.connection = connection
        self._asides = asides
        self.keeps_asides = asides is not None
        self.limits = game.limits
        self.is_linked = True
        self.is_leaving = False  # Logging out, as opposed to going link-dead.
        self.has_failed = False
        self.player: Player | None = None
        self._game = game
        self._outbox = game.outbox
        self._preferences = Preferences(connection, game.outbox)
        self._queue = LineQueue()
        self._interrupts = InterruptQueue()
        self._task: asyncio.Task[None] | None = None
        self._bucket = game.throttle.command_bucket()
        self._is_reading = False
        self._has_prompted = False
        self._answer_round: Round | None = None  # The one with the last prompt.

    def start(self, identity: Identity | None = None) -> None:
        """Start the session. With an identity, skip the login dialogue."""
        self._game.sessions.add(self)
        self._task = asyncio.create_task(self._run(identity))

    def attach(self, player: Player) -> None:
        self.player = player

    def sync_preferences(self) -> None:
        if self.player:
            self._preferences.sync(self.player)

    def subscribe(self, listener: StatusListener | None, parts: Iterable[str] = STATUS_PARTS) -> None:
        """Send the listener chat, and these parts of the status: in full at first, and then as they change."""
        self._preferences.subscribe(listener, parts)

    def render(self, text: Text) -> str:
        """Render a message in this connection's language."""
        return self._outbox.render(text, self._outbox.languages.get(self.connection))

    @property
    def has_room(self) -> bool:
        return len(self._queue.lines) + len(self._interrupts.lines) < self.limits.queued_lines

    def receive(self, line: str) -> None:
        """Queue a typed line, or run it at once if it may interrupt the narrator."""
        if len(line) <= self.limits.longest_line:
            line = plain(line).strip()
        player = self.player
        if player and self._game.committer.unavailable and self._may_skip_the_pause(line):
            self._interrupt(player, line)  # The line before it may be waiting for the database.
            return
        if player and player.is_narrating and not (self.connection.is_piped or self._is_reading) and line:
            rule = self._interrupt_rule(player, line)
            if rule is Interrupts.ALWAYS or (rule is Interrupts.WHEN_NOTHING_QUEUED and not self._queue.lines):
                self._interrupt(player, line)
                return
            player.hurry()
        self._queue.put(line)

    def run_queued_interrupts(self) -> None:
        """Called as a narrator's turn begins, since /stop may arrive in one packet with the line to stop."""
        lines, player = self._queue.lines, self.player
        while player and lines and not self.connection.is_piped:
            if self._interrupt_rule(player, lines[0]) is not Interrupts.ALWAYS:
                return
            self._interrupt(player, lines.popleft())

    def end_input(self) -> None:
        """The client will send no more. Its queued lines still run."""
        self._queue.end()

    def lose_link(self) -> None:
        """The connection has dropped. Its queued lines are discarded."""
        self.is_linked = False
        self._drop_lines()

    def dismiss(self, *farewell: Text, is_leaving: bool = False) -> None:
        """Finish the current line, run no more, and disconnect."""
        self.is_leaving = self.is_leaving or is_leaving
        self.tell(*farewell)
        self._drop_lines()

    async def ended(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    def when_over(self, release: Callable[[], None]) -> None:
        """Call `release` once the session has ended, or at once if it never started.

        A connection whose link has gone then drops its references to the session and to itself. Left to the garbage
        collector, they would keep tens of kilobytes for each visit until a full collection.
        """
        if self._task and not self._task.done():
            self._task.add_done_callback(lambda _task: self.when_over(release))
        else:
            self._preferences.close()
            release()

    def tell(self, *lines: Text) -> None:
        self.keep_aside(lines)
        # Text before login confirms no turn, so it needn't wait for the database.
        (self._outbox.send if self.player else self._outbox.send_now)(self.connection, lines)

    def keep_aside(self, lines: Sequence[Text]) -> None:
        if self._asides is not None and lines:
            self._asides.add(lines=self._outbox.lines_for(self.connection, lines))
            self._place_asides()

    async def read(self, question: Text | None = None, *, hidden: bool = False) -> str:
        """End the answer so far with a prompt, and return the next line."""
        prompt = PROMPT if question is None else InputPrompt(self.render(question), hidden)
        self._is_reading = True
        try:
            await self._prompt(prompt)
            return await self._next_line(prompt)
        finally:
            self._is_reading = False

    def put_back(self, line: str) -> None:
        """Run a line that `read` returned as the next command. The question counts as the current line's prompt."""
        self._queue.lines.appendleft(line)
        self._has_prompted = True

    def _keep_typed(self, player: Player, line: str) -> None:
        if self._asides is None or self._game.router.is_logged(line):
            return
        if not holds_own_password(line, player.name, player.password_fingerprint):
            self._asides.add(typed=line)
            self._place_asides()

    def _place_asides(self) -> None:
        player = self.player
        if self._asides and player and not player.is_narrating and self._game.players.get(player.character) is player:
            self._asides.place(self._game.memories[player.character].log.head)

    def _may_skip_the_pause(self, line: str) -> bool:
        is_command = not (self.connection.is_piped or self._is_reading) and len(line) <= self.limits.longest_line
        return is_command and self._game.router.runs_while_paused(line)

    def _interrupt_rule(self, player: Player, line: str) -> Interrupts:
        is_too_long = len(line) > self.limits.longest_line
        return Interrupts.NEVER if is_too_long else self._game.router.interrupt_rule(player, line)

    async def _run(self, identity: Identity | None) -> None:
        try:
            if self._game.is_closing:
                raise Denied(_("The server is shutting down."))
            player = await self._game.presence.connect(self, identity or await self._log_in())
            await self._prompt()
            while True:
                await self._answer(player, await self._next_line(PROMPT))
                if self._interrupts.is_running:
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

    async def _next_line(self, prompt: InputPrompt) -> str:
        while True:
            if not self._queue.lines and not self._queue.has_ended:
                await self._queue.arrival()
            # Only now, since the last answer has usually gone by then, and a line then needs one wake-up and not two.
            if self._answer_round and not self._answer_round.is_sent:
                await self._answer_round.sent()
            if not self._queue.lines:
                if self._queue.has_ended:
                    raise InputEnded
                continue
            line = self._queue.lines.popleft()
            if seconds := self._throttle():
                await asyncio.sleep(seconds)
            if len(line) > (longest := self.limits.longest_line):
                self.tell(_("That line is over {longest} characters, so it was not run.", longest=longest))
            elif self.player or prompt.hidden or not self._preferences.choose_at_greeting(line):
                return line
            await self._prompt(prompt)

    def _throttle(self) -> float:
        """Called when a line leaves its queue: resume input, and return the wait that the rate limit demands."""
        if len(self._queue.lines) + len(self._interrupts.lines) + 1 >= self.limits.queued_lines:
            self.connection.resume_input()
        return self._bucket.spend() if self._bucket else 0

    def _interrupt(self, player: Player, line: str) -> None:
        self._interrupts.put(line, partial(self._answer_interrupt, player))

    async def _answer_interrupt(self, player: Player, line: str) -> None:
        if seconds := self._throttle():
            await asyncio.sleep(seconds)
        await self._answer(player, line)
        if self._answer_round and not self._game.committer.unavailable:
            await self._answer_round.sent()

    async def _answer(self, player: Player, line: str) -> None:
        line = self._game.commands.with_slash(player.role, line)
        if self.keeps_asides:
            self._keep_typed(player, line)
        if self._game.committer.unavailable:
            await self._answer_while_paused(player, line)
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
        if self.keeps_asides:
            self._place_asides()
        if self._has_prompted:
            self._has_prompted = False
        else:
            self._answer_round = self._outbox.send(self.connection, (PROMPT,))

    async def _answer_while_paused(self, player: Player, line: str) -> None:
        if not self._game.router.runs_while_paused(line):
            await self._prompt_now(PAUSED, PROMPT)
            return
        with self._outbox.sending_now(self.connection):
            await self._game.commands.run(player, line)
        if self.is_leaving:
            self._outbox.send_now(self.connection, [UNANSWERED])
            self.connection.close()  # The character's data is put away when the database is back.
        else:
            await self._prompt_now(PROMPT)

    async def _prompt(self, prompt: InputPrompt = PROMPT) -> None:
        if self.player is None:
            await self._prompt_now(prompt)
        else:
            await self._outbox.send(self.connection, (prompt,)).sent()

    async def _prompt_now(self, *lines: Text | InputPrompt) -> None:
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
            await self._outbox.send(self.connection, ()).sent()
