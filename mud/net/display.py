"""Formats output for one terminal: wrapping, colour, character set and paging."""

from collections.abc import Callable, Sequence

from mud.engine.player_settings import AUTO, DEFAULT_SETTINGS, OFF, ON, PlayerSettings
from mud.media.messages import MEDIA_STYLES
from mud.net.colours import BASIC, NO_COLOUR, PALETTES, RESET
from mud.net.pager import MORE, Pager, Show
from mud.session.connection import DIFF, InputPrompt, Line
from mud.session.terminal.charsets import DOUBLE_BYTE, UTF_8, transliterate
from mud.session.terminal.text import wrap
from mud.text import Text

DEFAULT_ROWS = 24
ART = "art"
_UNWRAPPED = MEDIA_STYLES | {ART, DIFF}  # A link, a drawing or a diff is no use once it is broken.


class Display:
    """Combines what a terminal reports with its player's settings. After changing what it reports, call `refresh`."""

    def __init__(self, show: Show, render: Callable[[Text], str]) -> None:
        self.columns = 0
        self.rows = 0
        self.depth = NO_COLOUR
        self.reports_screen_reader = False
        self.reported_charset = UTF_8
        self._show = show
        self._render = render
        self._settings = DEFAULT_SETTINGS
        self._pager: Pager | None = None
        self.refresh()

    def apply_settings(self, settings: PlayerSettings, *, is_piped: bool) -> None:
        self._settings = settings
        if settings.paging == OFF or is_piped:
            self.stop_paging()
        elif self._pager is None:
            self._pager = Pager(
                self._show, self._page_rows, lambda: InputPrompt(self._transliterate(self._render(MORE)))
            )
        self.refresh()

    def resize(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.refresh()

    def refresh(self) -> None:
        chosen = self._settings
        self._has_screen_reader = (
            self.reports_screen_reader if chosen.screenreader == AUTO else chosen.screenreader == ON
        )
        # A screen reader pauses at each line's end, so it gets its sentences whole.
        own_width, own_depth = (0, NO_COLOUR) if self._has_screen_reader else (self.columns, self.depth)
        self._width = own_width if chosen.width == AUTO else 0 if chosen.width == OFF else int(chosen.width)
        depths = {AUTO: own_depth, ON: BASIC if self.depth == NO_COLOUR else self.depth}
        self._palette = PALETTES.get(depths.get(chosen.colour, chosen.colour))
        self.charset = self.reported_charset if chosen.encoding == AUTO else chosen.encoding

    def send(self, lines: Sequence[Line], prompt: InputPrompt | None) -> None:
        if self._width or self._palette or self._has_screen_reader or self.charset != UTF_8:
            text = "".join([self._lay_out(line) for line in lines])
        else:
            text = "".join([line.words + "\n" for line in lines])
        if text or prompt:
            (self._pager.show if self._pager else self._show)(text, prompt)

    def is_pager_input(self, line: str) -> bool:
        """Offer a typed line to the pager. Returns True if the pager consumed it."""
        return self._pager is not None and self._pager.handle_input(line)

    def stop_paging(self) -> None:
        if self._pager:
            self._pager.release()
            self._pager = None

    def detach(self) -> None:
        """Let go of the connection. Whatever is sent from now on is dropped."""
        self._show, self._render, self._pager = lambda _text, _prompt: None, str, None

    def _lay_out(self, line: Line) -> str:
        words, style, _link = line
        if style == ART and self._has_screen_reader:
            return ""
        words = self._transliterate(words)
        if self._width and style not in _UNWRAPPED:
            words = wrap(words, self._width, 2 if self.charset in DOUBLE_BYTE else 1)
        if self._palette and (colour := self._palette.get(style)):
            # Row by row, so that no colour is left on at a page's end.
            words = colour + words.replace("\n", f"{RESET}\n{colour}") + RESET
        return words + "\n"

    def _transliterate(self, words: str) -> str:
        return words if self.charset == UTF_8 else transliterate(self.charset, words)

    def _page_rows(self) -> int:
        paging = self._settings.paging
        return max(2, (self.rows or DEFAULT_ROWS) if paging == ON else int(paging)) - 1  # One is for the prompt.
