"""The chat and memory Saveables. Each saves a bookmark into the log, which is expanded only for an export."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, Field, JsonValue, ValidationError

from memory import Basis, Entry, Kind
from memory.entries import ROOT
from memory.log import MAX_TEXT
from memory.recall import MOST_PINS
from mud.character_memory.character import CharacterMemory
from mud.character_memory.messages import NARRATOR
from mud.saves.saveable import Saveable

EntryText = Annotated[str, Field(max_length=MAX_TEXT)]
Time = Annotated[float, Field(ge=0, le=2**35)]
M = TypeVar("M", bound=BaseModel)


class _Message(BaseModel):
    role: Literal["system", "user", "assistant", "tool"]
    content: EntryText | None = None


class _Chat(BaseModel):
    logs: list[_Message]


class _DatedText(BaseModel):
    text: EntryText
    at: Time
    witnesses: list[str] = []


class _Fact(BaseModel):
    key: str
    text: EntryText
    basis: Basis


class _Memory(BaseModel):
    summary: EntryText = ""
    summarised_messages: Annotated[int, Field(ge=0)] = 0
    history: list[_DatedText] = []
    events: list[_DatedText] = []
    facts: list[_Fact] = []
    pinned: Annotated[list[EntryText], Field(max_length=MOST_PINS)] = []


class _LogBookmark:
    """Base class of a Saveable whose state is the log's head."""

    def __init__(self, character_memory: CharacterMemory) -> None:
        self._character_memory = character_memory

    def capture_state(self) -> JsonValue:
        return self._character_memory.log.head

    def restore_state(self, state: JsonValue) -> None:
        self._character_memory.log.rewind(_bookmark(state))

    @contextmanager
    def _branching_from(self, bookmark: int) -> Iterator[None]:
        head = self._character_memory.log.head
        self._character_memory.log.rewind(bookmark)
        try:
            yield
        finally:
            self._character_memory.log.rewind(head)


class ChatSystem(_LogBookmark):
    """The Saveable for the chat between a player and the narrator."""

    save_id = "ChatSystem"

    def __init__(self, character_memory: CharacterMemory) -> None:
        super().__init__(character_memory)
        self.imported: list[int] = []  # The ids of the messages last imported, for MemorySystem to build on.

    async def export_state(self, state: JsonValue) -> JsonValue:
        told = (await self._character_memory.memory.recall_at(_bookmark(state))).told()
        return {"logs": [{"role": each.kind.value, "content": each.text} for each in told if each.kind != Kind.EVENT]}

    async def import_state(self, contents: JsonValue) -> JsonValue:
        """Add the messages on a new branch. Another program's system prompts and tool results are left out."""
        speakers = {"user": self._character_memory.name, "assistant": NARRATOR}
        messages = _parsed(_Chat, contents).logs
        with self._branching_from(ROOT):
            self.imported = [
                self._character_memory.memory.add(
                    Kind(message.role), message.content, speaker=speakers[message.role]
                ).id
                for message in messages
                if message.role in speakers and message.content
            ]
            return self._character_memory.log.head


class MemorySystem(_LogBookmark):
    """The Saveable for a character's summaries, events, facts and pins."""

    save_id = "MemorySystem"

    def __init__(self, character_memory: CharacterMemory, chat: ChatSystem) -> None:
        super().__init__(character_memory)
        self._chat = chat

    async def export_state(self, state: JsonValue) -> JsonValue:
        recall = await self._character_memory.memory.recall_at(_bookmark(state))
        told, history = recall.told(), recall.history()
        reach = max((entry.anchor for entry in history), default=ROOT)
        return _Memory(
            summary=recall.summary(),
            summarised_messages=sum(entry.kind is not Kind.EVENT and entry.id <= reach for entry in told),
            history=list(map(_dated_text, history)),
            events=[_dated_text(entry) for entry in told if entry.kind is Kind.EVENT],
            facts=[_Fact(text=fact.text, **fact.data) for fact in reversed(recall.facts())],
            pinned=[entry.text for entry in recall.pinned()],
        ).model_dump(mode="json")

    async def import_state(self, contents: JsonValue) -> JsonValue:
        saved, memory = _parsed(_Memory, contents), self._character_memory.memory
        messages, self._chat.imported = self._chat.imported, []
        with self._branching_from(messages[-1] if messages else ROOT):
            entries = [memory.add(Kind.EVENT, each.text, witnesses=each.witnesses, at=each.at) for each in saved.events]
            entries += [memory.set_fact(fact.key, fact.text, fact.basis) for fact in saved.facts]
            for number, text in enumerate(saved.pinned):
                same = next((entry for entry in entries if entry.text == text), None)
                pinned = same or memory.set_fact(f"pinned.{number}", text, Basis.CLAIM)
                memory.log.append(Kind.PIN, data={"id": pinned.id, "pinned": True})
            # Anchored where they had reached, so that no model is asked to summarise the whole story again.
            reach = max(messages[: saved.summarised_messages], default=None)
            for each in saved.history:
                memory.log.append(Kind.HISTORY, each.text, anchor=reach, at=each.at)
            if saved.summary:
                memory.log.append(Kind.SUMMARY, saved.summary, anchor=reach)
            memory.log.append(Kind.EXTRACTED, anchor=reach)
            return memory.log.head


def saveables(character_memory: CharacterMemory) -> list[Saveable]:
    chat = ChatSystem(character_memory)
    return [chat, MemorySystem(character_memory, chat)]


def _bookmark(state: JsonValue) -> int:
    if not isinstance(state, int):
        raise ValueError("its bookmark is not a number")
    return state


def _dated_text(entry: Entry) -> _DatedText:
    return _DatedText(text=entry.text, at=entry.at, witnesses=entry.data.get("witnesses", []))


def _parsed(shape: type[M], contents: JsonValue) -> M:
    try:
        return shape.model_validate(contents)
    except ValidationError as error:
        problem = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, problem['loc'])) or 'its contents'}: {problem['msg']}") from None
