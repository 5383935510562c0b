"""What a session needs of a client, whatever carries its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from mud.engine.player_settings import PlayerSettings
from mud.text import Text


class Line(NamedTuple):
    """A message in the reader's language, free of control codes and not yet wrapped. It may hold line feeds."""

    words: str
    style: str = ""
    link: str = ""  # Where a picture or speech is. The words say so too, for a client that can only print.


@dataclass(frozen=True, slots=True)
class Prompt:
    """Ends an answer. With `hidden`, the next line is a password and must not be echoed."""

    words: str
    hidden: bool = False


class Connection(Protocol):
    """One client. It passes its lines to `Session.receive` for as long as `Session.has_room`."""

    address: str
    is_piped: bool  # Nobody is watching and reacting, so every line waits its turn.

    def send(self, lines: Sequence[Line], prompt: Prompt | None) -> None:
        """Show the lines, and then the prompt."""

    def adopt(self, settings: PlayerSettings) -> None:
        """These hold from now on. Until the first call, the defaults do."""

    def resume_input(self) -> None:
        """The session has room for another line."""

    def close(self) -> None:
        """Hang up once what was sent has left."""


class Dialogue(Protocol):
    """A session, as far as asking its client questions goes."""

    connection: Connection

    def tell(self, *lines: Text) -> None: ...

    async def read(self, question: Text | None = None, *, hidden: bool = False) -> str:
        """End the answer so far with a prompt, and return the next line."""
