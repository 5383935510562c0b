"""A browser as a `Connection`."""

import asyncio
from collections.abc import Callable, Mapping, Sequence

from aiohttp import WSCloseCode

from mud.engine.player_settings import PlayerSettings
from mud.net.web.frame_writer import FrameWriter
from mud.net.web.panels import panels_from, surroundings
from mud.net.web.scrollback import Scrollback
from mud.session.auth.identity import Identity
from mud.session.auth.password_leaks import holds_own_password
from mud.session.connection import InputPrompt, Line
from mud.session.game import Game
from mud.session.output.asides import Asides
from mud.session.output.status import StatusPart
from mud.session.output.status_feed import ChatMessage
from mud.session.player import Player
from mud.session.session import PROMPT, Session
from mud.session.terminal.text import plain

# After these close codes, the page does not reconnect by itself.
ENDED = 4000
SIGNED_OUT = 4001
ELSEWHERE = 4002


class BrowserConnection:
    """One signed-in browser's game. It outlives its WebSocket, so a refresh loses neither a turn nor a guest."""

    is_piped = False

    def __init__(self, game: Game, address: str, on_close: Callable[[], None]) -> None:
        self.address = address
        self._game = game
        self._on_close = on_close
        self.asides = Asides()
        self._session = Session(game, self, self.asides)
        self._scrollback = Scrollback()
        self._panels: dict[str, object] = {}
        self._prompt = PROMPT
        self._unanswered = 1  # Arriving ends with a prompt, as a line does.
        self._room_for_lines = asyncio.Event()
        self._writer: FrameWriter | None = None
        self._reconnect_timer: asyncio.TimerHandle | None = None
        self._is_closed = False

    @property
    def player(self) -> Player | None:
        player = None if self._is_closed else self._session.player
        return player if player and self._game.players.get(player.character) is player else None

    def start(self, identity: Identity) -> None:
        self._session.subscribe(self)
        self._session.start(identity)

    def attach(self, writer: FrameWriter) -> None:
        """Switch to this WebSocket, and send it the panels and the scrollback."""
        self._close_socket(ELSEWHERE)
        self._writer = writer
        self._put("panels", panels=self._panels)
        passages = [passage.frame for passage in self._scrollback.passages]
        self._put("story", passages=passages, longest_line=self._game.limits.longest_line)
        self._show_prompt()

    def detach(self, writer: FrameWriter) -> None:
        """This WebSocket has closed. Leave the game unless another attaches in time."""
        if self._writer is writer:
            self._writer = None
            self._reconnect_timer = asyncio.get_running_loop().call_later(
                self._game.limits.link_dead_seconds, self.leave
            )

    def leave(self, code: int = ENDED) -> None:
        self._close_socket(code)
        self._session.dismiss(is_leaving=True)

    async def receive(self, writer: FrameWriter, line: str) -> None:
        """Pass a line to the session. This waits while the session is full, so the socket is not read."""
        while self._writer is writer and not self._session.has_room:
            self._room_for_lines.clear()
            await self._room_for_lines.wait()
        if self._writer is not writer:
            return
        line = " ".join(line.splitlines())
        shown, player = plain(line[: self._game.limits.longest_line]), self._session.player
        is_password = player and holds_own_password(shown.strip(), player.name, player.password_fingerprint)
        if shown.strip() and not self._prompt.hidden and not is_password:
            self._put("passage", **self._scrollback.add("typed", [Line(shown)]).frame)
        self._unanswered += 1
        self._show_prompt()
        self._session.receive(line)

    def send(self, lines: Sequence[Line], prompt: InputPrompt | None) -> None:
        if lines:
            self._put("passage", **self._scrollback.add("answer" if self._unanswered else "unasked", lines).frame)
        if prompt:
            self._prompt, self._unanswered = prompt, max(0, self._unanswered - 1)
            self._scrollback.end_answer()
            self._show_surroundings()
            self._show_prompt()

    def apply_settings(self, settings: PlayerSettings) -> None:
        if player := self._session.player:
            self._show({"language": player.language})

    def show_status(self, changed: Mapping[str, StatusPart]) -> None:
        self._show(panels_from(changed))
        if "room" in changed:
            self._show_surroundings()

    def show_chat(self, chat: ChatMessage) -> None:
        """The page has no chat window: talk is part of the story."""

    def resume_input(self) -> None:
        self._room_for_lines.set()

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._close_socket(WSCloseCode.SERVICE_RESTART if self._game.is_closing else ENDED)
            self._on_close()
            self._session.when_over(self._release)

    def _release(self) -> None:
        del self._session

    def _close_socket(self, code: int) -> None:
        if self._reconnect_timer:
            self._reconnect_timer.cancel()
        if self._writer:
            self._writer.close(code)
        self._writer = self._reconnect_timer = None
        self._room_for_lines.set()

    def _show_surroundings(self) -> None:
        if player := self.player:
            self._show(surroundings(self._game.engine.view(player.character), player.language))

    def _show(self, panels: Mapping[str, object]) -> None:
        if changed := {name: panel for name, panel in panels.items() if panel != self._panels.get(name)}:
            self._panels |= changed
            self._put("panels", panels=changed)

    def _show_prompt(self) -> None:
        question = "" if self._prompt == PROMPT else self._prompt.words
        self._put("prompt", question=question, is_hidden=self._prompt.hidden, is_busy=self._unanswered > 0)

    def _put(self, frame: str, /, **fields: object) -> None:
        if self._writer:
            self._writer.put(frame, **fields)
