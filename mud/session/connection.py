"""The interface between a session and its client, whatever the transport."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from mud.engine.player_settings import PlayerSettings
from mud.text import Text

DIFF = "diff"  # The style of a unified diff.


class Line(NamedTuple):
    """A rendered message, free of control codes and not yet wrapped. It may contain line feeds."""

    words: str
    style: str = ""
    link: str = ""  # The URL of a picture or speech. `words` has it too, for clients that can only print.


@dataclass(frozen=True, slots=True)
class InputPrompt:
    """The prompt that ends an answer. With `hidden`, the next line is a password and must not be echoed."""

    words: str
    hidden: bool = False


class Connection(Protocol):
    """One client's transport. It passes lines to `Session.receive` while `Session.has_room` is true."""

    address: str
    is_piped: bool  # Input comes from a script, so no line may interrupt the narrator.

    def send(self, lines: Sequence[Line], prompt: InputPrompt | None) -> None:
        """Show the lines, and then the prompt."""

    def apply_settings(self, settings: PlayerSettings) -> None:
        """Use these settings from now on. The defaults apply until the first call."""

    def resume_input(self) -> None:
        """The session was full, and has room for another line."""

    def close(self) -> None:
        """Disconnect once everything sent has been written."""


class Dialogue(Protocol):
    """A session, as far as asking its client questions goes."""

    connection: Connection

    def tell(self, *lines: Text) -> None: ...

    async def read(self, question: Text | None = None, *, hidden: bool = False) -> str:
        """End the answer so far with a prompt, and return the next line."""
