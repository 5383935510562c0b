"""What a session needs of a client, whatever carries its words."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Prompt:
    """Ends an answer. With `hidden`, the next line is a password and must not be echoed."""

    words: str
    hidden: bool = False


class Connection(Protocol):
    """One client. It passes its lines to `Session.receive` for as long as `Session.has_room`."""

    address: str
    is_piped: bool  # Nobody is watching and reacting, so every line waits its turn.

    @property
    def width(self) -> int:
        """In cells; 0 when unknown, which leaves wrapping to the client."""

    def send(self, text: str, prompt: Prompt | None) -> None:
        """Show whole lines, each ending in a line feed, and then the prompt."""

    def resume_input(self) -> None:
        """The session has room for another line."""

    def close(self) -> None:
        """Hang up once what was sent has left."""
