"""Shows a long answer one page at a time.

Enter goes on, and `q` drops the rest. Any other line drops the rest and runs. Text that arrives unasked is never held
back.
"""

from collections import deque
from collections.abc import Callable

from mud.session.connection import InputPrompt
from mud.text import _

MORE = _("More (Enter or q): ")

Show = Callable[[str, InputPrompt | None], None]


class Pager:
    """Pages answers to typed lines. Unsolicited text is never held, and every line still gets one prompt."""

    def __init__(self, show: Show, page_rows: Callable[[], int], more: Callable[[], InputPrompt]) -> None:
        self._show = show
        self._page_rows = page_rows
        self._more = more
        self._rows_left: int | None = None  # None between answers.
        self._held: deque[str] = deque()
        self._held_prompt: InputPrompt | None = None

    def show(self, text: str, prompt: InputPrompt | None) -> None:
        if prompt and (self._held_prompt or prompt.hidden):
            self.release()  # The player has typed ahead, or is about to type a password.
        if self._rows_left is None:
            self._show(text, prompt)
            return
        self._held.extend(text.splitlines(keepends=True))
        page = [self._held.popleft() for _row in range(min(self._rows_left, len(self._held)))]
        self._rows_left = None if prompt else self._rows_left - len(page)
        if prompt and self._held:
            self._held_prompt, prompt = prompt, self._more()
        if page or prompt:
            self._show("".join(page), prompt)

    def handle_input(self, line: str) -> bool:
        """Returns True if the line was for the pager: Enter for more, or q.

        Any other line ends the paging, and is the next command.
        """
        prompt, self._held_prompt = self._held_prompt, None
        self._rows_left = self._page_rows()
        if prompt is None:
            return False
        word = line.strip().casefold()
        if word:
            self._held.clear()
        if word not in ("", "q"):
            return False
        self.show("", prompt)
        return True

    def release(self) -> None:
        """Show everything that is held back."""
        if self._held:
            self._show("".join(self._held), None)
        self._held.clear()
        self._held_prompt = self._rows_left = None
