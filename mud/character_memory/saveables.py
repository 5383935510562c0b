"""Chat and memory in a save. Both are a bookmark into one log, and are spelled out only when a save is exported."""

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

Words = Annotated[str, Field(max_length=MAX_TEXT)]
Time = Annotated[float, Field(ge=0, le=2**35)]
M = TypeVar("M", bound=BaseModel)


class _Message(BaseModel):
    role: Literal["system", "user", "assistant", "tool"]
    content: Words | None = None


class _Chat(BaseModel):
    logs: list[_Message]


class _Happening(BaseModel):
    text: Words
    at: Time
    witnesses: list[str] = []


class _Fact(BaseModel):
    key: str
    text: Words
    basis: Basis


class _Memory(BaseModel):
    summary: Words = ""
    summarised_messages: Annotated[int, Field(ge=0)] = 0
    history: list[_Happening] = []
    events: list[_Happening] = []
    facts: list[_Fact] = []
    pinned: Annotated[list[Words], Field(max_length=MOST_PINS)] = []


class _Bookmark:
    def __init__(self, mind: CharacterMemory) -> None:
        self._mind = mind

    def capture_state(self) -> JsonValue:
        return self._mind.log.head

    def restore_state(self, state: JsonValue) -> None:
        self._mind.log.rewind(_bookmark(state))

    @contextmanager
    def _branching_from(self, bookmark: int) -> Iterator[None]:
        head = self._mind.log.head
        self._mind.log.rewind(bookmark)
        try:
            yield
        finally:
            self._mind.log.rewind(head)


class ChatSystem(_Bookmark):
    save_id = "ChatSystem"

    def __init__(self, mind: CharacterMemory) -> None:
        super().__init__(mind)
        self.imported: list[int] = []  # The ids of the messages last imported, for MemorySystem to build on.

    async def export_state(self, state: JsonValue) -> JsonValue:
        told = (await self._mind.memory.recall_at(_bookmark(state))).told()
        return {"logs": [{"role": each.kind.value, "content": each.text} for each in told if each.kind != Kind.EVENT]}

    async def import_state(self, contents: JsonValue) -> JsonValue:
        """Another program's system prompts and tool results mean nothing here, and are left out."""
        speakers = {"user": self._mind.name, "assistant": NARRATOR}
        messages = _parsed(_Chat, contents).logs
        with self._branching_from(ROOT):
            self.imported = [
                self._mind.memory.add(Kind(message.role), message.content, speaker=speakers[message.role]).id
                for message in messages
                if message.role in speakers and message.content
            ]
            return self._mind.log.head


class MemorySystem(_Bookmark):
    save_id = "MemorySystem"

    def __init__(self, mind: CharacterMemory, chat: ChatSystem) -> None:
        super().__init__(mind)
        self._chat = chat

    async def export_state(self, state: JsonValue) -> JsonValue:
        recall = await self._mind.memory.recall_at(_bookmark(state))
        told, history = recall.told(), recall.history()
        reach = max((entry.anchor for entry in history), default=ROOT)
        return _Memory(
            summary=recall.summary(),
            summarised_messages=sum(entry.kind is not Kind.EVENT and entry.id <= reach for entry in told),
            history=list(map(_happening, history)),
            events=[_happening(entry) for entry in told if entry.kind is Kind.EVENT],
            facts=[_Fact(text=fact.text, **fact.data) for fact in reversed(recall.facts())],
            pinned=[entry.text for entry in recall.pinned()],
        ).model_dump(mode="json")

    async def import_state(self, contents: JsonValue) -> JsonValue:
        saved, memory = _parsed(_Memory, contents), self._mind.memory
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


def saveables(mind: CharacterMemory) -> list[Saveable]:
    chat = ChatSystem(mind)
    return [chat, MemorySystem(mind, chat)]


def _bookmark(state: JsonValue) -> int:
    if not isinstance(state, int):
        raise ValueError("its bookmark is not a number")
    return state


def _happening(entry: Entry) -> _Happening:
    return _Happening(text=entry.text, at=entry.at, witnesses=entry.data.get("witnesses", []))


def _parsed(shape: type[M], contents: JsonValue) -> M:
    try:
        return shape.model_validate(contents)
    except ValidationError as error:
        problem = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, problem['loc'])) or 'its contents'}: {problem['msg']}") from None
