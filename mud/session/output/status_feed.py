"""Status and chat as data, for the clients that ask for them. Nobody else pays for working them out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from mud.engine.core.view import View
from mud.session.output.status import PARTS, Numbers, Part


@dataclass(frozen=True, slots=True)
class Chat:
    channel: str
    talker: str
    text: str  # The whole line, as it is also sent.


class Watcher(Protocol):
    def show_status(self, changed: Mapping[str, Part]) -> None:
        """The parts that differ from those last shown. They come ahead of the lines that tell of the change."""

    def show_chat(self, chat: Chat) -> None: ...


class Watch:
    __slots__ = ("_shown", "watcher")

    def __init__(self, watcher: Watcher, parts: Iterable[str]) -> None:
        self.watcher = watcher
        self._shown: dict[str, Part | None] = dict.fromkeys(parts)

    def changes(self, view: View, numbers: Numbers) -> dict[str, Part]:
        now = ((name, PARTS[name](view, numbers)) for name in self._shown)
        changed = {name: part for name, part in now if part != self._shown[name]}
        self._shown.update(changed)
        return changed
