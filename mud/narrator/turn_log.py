"""Records a narrated turn in the character's memory: the line, each action with its result, then the prose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mud.agent.model import Message, ToolCall
from mud.character_memory.character import CharacterMemory
from mud.character_memory.messages import EMPTY_TOOL_RESULT


@dataclass
class TurnLog:
    """The memory entries of one narrated turn. `listeners` are the NPCs who will remember it too."""

    memory: CharacterMemory
    line: str
    listeners: Sequence[str] = ()
    continues: bool = False  # The engine ran the start of the line, and has logged it as a command.
    companions: Sequence[str] = ()  # They overhear it all.
    reasoning: str = ""  # Of the latest reply. Some providers want a tool turn's back in later turns too.
    _has_actions: bool = False
    _line: int | None = None  # The id of the line's entry.
    _prose: tuple[int, int] | None = None  # The log's head before the prose, and the id of its entry.

    @property
    def hearers(self) -> list[str]:
        """The NPCs who take part in the turn: those addressed, then companions."""
        return list(dict.fromkeys((*self.listeners, *self.companions)))

    def add_line(self) -> None:
        """Record the player's line, once. Call it after retrieval, or a search would find the line itself."""
        if self._line is None:
            self._line = self.memory.log_line(self.line, self.hearers, continues=self.continues).id

    @property
    def is_rewound(self) -> bool:
        """Whether a /load or /undo has removed this turn."""
        return self._line is not None and self._line not in self.memory.log.lineage

    def add_action(self, call: ToolCall, result: str) -> None:
        """Record an action as a tool call, in every style: a model that sees only prose soon stops making calls."""
        self._has_actions = True
        call = replace(call, id=f"c{self.memory.log.head:08}")
        self.memory.log_message(Message("assistant", "", (call,), reasoning=self.reasoning))
        self.memory.log_message(Message("tool", result or EMPTY_TOOL_RESULT, call_id=call.id))

    def add_notice(self, words: str) -> None:
        """Record the game's own words, such as why the turn failed."""
        self.add_line()
        self.memory.log_notice(words)

    def add_prose(self, prose: str) -> None:
        """Record the prose that the player was shown."""
        self.add_line()
        if prose:
            before = self.memory.log.head
            message = Message("assistant", prose, reasoning=self.reasoning if self._has_actions else "")
            self._prose = before, self.memory.log_message(message, self.hearers).id

    async def forget(self) -> None:
        """Hide the line and the replies to it from every later prompt."""
        recall = await self.memory.memory.recall()
        if self._line is not None and (entry := recall.find(self._line)):
            recall.forget(entry)

    async def remove_prose(self) -> None:
        """Forget the prose, for /retry. It stays if later entries would be lost with it."""
        latest = (await self.memory.memory.recall()).latest(1)
        if self._prose and latest and latest[0].id == self._prose[1]:
            self.memory.log.rewind(self._prose[0])
        self._prose = None

    def without_this_turn(self, window: Sequence[Message]) -> list[Message]:
        """The recent messages, less those of this turn."""
        starts = [at for at, message in enumerate(window) if message.role == "user"]
        is_in_it = self._line is not None and starts and window[starts[-1]].content == self.line
        return list(window[: starts[-1]] if is_in_it else window)
