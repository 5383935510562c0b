"""Status changes and chat as data. They are computed only for the clients that subscribe."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from mud.engine.core.view import View
from mud.session.output.status import STATUS_PARTS, Numbers, StatusPart


@dataclass(frozen=True, slots=True)
class ChatMessage:
    """Something said on a channel or in a room."""

    channel: str
    talker: str
    text: str  # The whole line, as it is also sent.


class StatusListener(Protocol):
    """A client that takes status and chat as data: GMCP, or the browser."""

    def show_status(self, changed: Mapping[str, StatusPart]) -> None:
        """Take the parts that have changed. They arrive before the text that describes the change."""

    def show_chat(self, chat: ChatMessage) -> None: ...


class StatusFeed:
    """One listener's subscription. It remembers what was last sent, so that only changes are."""

    __slots__ = ("_shown", "listener")

    def __init__(self, listener: StatusListener, parts: Iterable[str]) -> None:
        self.listener = listener
        self._shown: dict[str, StatusPart | None] = dict.fromkeys(parts)

    def changes(self, view: View, numbers: Numbers) -> dict[str, StatusPart]:
        now = ((name, STATUS_PARTS[name](view, numbers)) for name in self._shown)
        changed = {name: part for name, part in now if part != self._shown[name]}
        self._shown.update(changed)
        return changed
