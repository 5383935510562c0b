"""Opens and closes characters' memories as they enter and leave the world."""

import asyncio
import logging
from pathlib import Path

from memory import Answer, Embedder, EmbedderError, Library, Store, Task
from mud.agent.completion import complete
from mud.agent.model import Fault, Message, Model, ModelError, Payer, Priority, Request
from mud.character_memory.character import CharacterMemory
from mud.character_memory.events import remember_events, remember_overheard
from mud.character_memory.exports import Exports
from mud.character_memory.settings import MemorySettings, choose_embedder
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.text import Text, _

# The window holds these turns meanwhile, and most turns then cost no call beyond the narrator's own.
TURNS_PER_EXTRACTION = 4
BACKGROUND_SECONDS = 300
# A loaded log grows with all that its player does, even if they never speak to the narrator again.
UNLOAD_AFTER_SECONDS = 600

log = logging.getLogger(__name__)


class Memories:
    """The CharacterMemory of each online character, by character id."""

    def __init__(
        self, store: Store, embedder: Embedder | None, model: Model | None, engine: GameEngine, data: Path
    ) -> None:
        self.embedder = embedder
        self.exports = Exports(data)
        self._model = model
        self._engine = engine
        self._library = Library(
            store,
            embedder=embedder,
            model=self._ask if model else None,
            language=engine.world.settings.language,
            turns_per_extraction=TURNS_PER_EXTRACTION,
            unload_after=UNLOAD_AFTER_SECONDS,
        )
        self._open: dict[str, CharacterMemory] = {}
        self._warm_up_task: asyncio.Task[None] | None = None

    def __getitem__(self, character: str) -> CharacterMemory:
        return self._open[character]

    def start(self) -> None:
        """Start loading the embedder. With no narrator, that waits until somebody searches their memory."""
        if self.embedder and self._model:
            self._warm_up_task = asyncio.create_task(_warm_up(self.embedder))

    async def open(self, character: str, name: str, guest: bool = False) -> None:
        memory = await self._library.open(character)
        self._open.setdefault(
            character, CharacterMemory(memory, name, Payer(character, guest), self._engine, self._model)
        )

    async def close(self, character: str) -> None:
        self._open.pop(character, None)
        await self._library.close(character)

    async def erase(self, character: str) -> None:
        self._open.pop(character, None)
        await self._library.erase(character)
        await self.exports.erase(character)

    async def shut_down(self) -> None:
        if self._warm_up_task:
            self._warm_up_task.cancel()
        self._open.clear()
        await self._library.shut_down()

    def witness(self, outcome: Outcome) -> None:
        """Log a turn's events in the memories of the characters who took part."""
        remember_events(outcome, self._open, self._engine)

    def overhear(self, outcome: Outcome) -> None:
        """Log a game master's speech as an NPC in the memories of all who heard it."""
        remember_overheard(outcome, self._open, self._engine)

    def status(self, character: str) -> list[Text]:
        if self.embedder is None:
            return [_("Memory: searched by words")]
        if self.embedder.state == "ready":
            return [_("Memory: searched by meaning and words")]
        if self.embedder.state == "loading":
            return [_("Memory: searched by words until the embedder has loaded")]
        return [_("Memory: searched by words, as the embedder has failed")]

    async def _ask(self, task: Task) -> Answer | None:
        assert self._model
        request = Request(
            (Message("system", task.instructions), Message("user", task.text)),
            max_tokens=task.max_tokens,
            temperature=0.2,
            priority=Priority.BACKGROUND,
            payer=self._open[task.owner].payer,
        )
        try:
            reply = await complete(self._model, request, BACKGROUND_SECONDS)
        except ModelError as error:
            log.info("A summary or fact extraction is put off: %s", error)
            # Asking again about a batch that moderation refused would hold up all the later ones.
            return Answer("") if error.fault is Fault.FILTERED else None
        return Answer(reply.text, reply.cut_off)


def open_memories(
    settings: MemorySettings, store: Store, model: Model | None, engine: GameEngine, data: Path
) -> Memories:
    return Memories(store, choose_embedder(settings, engine.world.settings.language), model, engine, data)


async def _warm_up(embedder: Embedder) -> None:
    try:
        await embedder.embed(["warm"])
    except EmbedderError as error:
        log.warning("%s Memories are searched by their words meanwhile.", error)
