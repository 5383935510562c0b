"""Has the model rewrite text that an author marked `generated: true`, once, in the background.

The author's text shows until then. A topic with conditions waits for a narrated turn of a player who has met them. A
text is made again if its original or the world's style changes, or after a restart without the cache file.
"""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from mud.agent.completion import complete
from mud.agent.model import Fault, Message, ModelError, Priority, Request
from mud.agent.prose import ProseFilter
from mud.content.world import World
from mud.engine.core.view import View
from mud.engine.rules.conditions import all_hold
from mud.narrator.services import NarratorServices

CACHE_FILE = "generated.json"
MOST_PER_RUN = 500
LONGEST_TEXT = 1_500
SECONDS_UNTIL_READY = 2
SECONDS_AFTER_A_FAULT = 300

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Source:
    """An authored description or topic to be rewritten."""

    name: str
    authored: str
    persona: str | None = None  # Set if it is something that an NPC says.


class GeneratedText:
    """A queue of texts to rewrite, and the results, which are cached in a file in the data folder."""

    def __init__(self, services: NarratorServices, data: Path) -> None:
        self._services = services
        self._file = data / CACHE_FILE
        self._cache = self._read()
        self._queue: asyncio.Queue[_Source] = asyncio.Queue()
        self._asked: set[str] = set()
        self._worker: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._worker = asyncio.create_task(self._work())

    def load_world(self) -> None:
        """Apply cached texts and queue the rest. Doing it all now means that `look` never triggers a request."""
        engine = self._services.engine
        engine.context.retold.clear()
        for piece, is_secret in _sources(engine.world):
            if made := self._cache.get(self._key(piece)):
                engine.context.retold[piece.authored] = made
            elif not is_secret:
                self._enqueue(piece)

    def queue_unlocked_topics(self, view: View) -> None:
        """Queue the topics here whose conditions this player meets. No model sees them before that."""
        for npc in view.npcs_in(view.room):
            for topic in npc.definition.topics.values():
                if topic.generated and all_hold(view, topic.when):
                    self._enqueue(_Source(npc.name, topic.text, npc.definition.persona))

    async def close(self) -> None:
        if self._worker:
            self._worker.cancel()
            with suppress(asyncio.CancelledError):
                await self._worker

    def _enqueue(self, piece: _Source) -> None:
        key = self._key(piece)
        is_known = key in self._asked or key in self._cache
        if piece.authored and not is_known and len(self._asked) < MOST_PER_RUN:
            self._asked.add(key)
            self._queue.put_nowait(piece)

    async def _work(self) -> None:
        while True:
            piece = await self._queue.get()
            while self._services.model.status().state != "ready":
                await asyncio.sleep(SECONDS_UNTIL_READY)
            try:
                await self._reword(piece)
            except ModelError as error:
                log.info("The text for %s is put off: %s", piece.name, error)
                if error.fault not in (Fault.BAD_REPLY, Fault.CONTEXT_TOO_LONG):
                    self._queue.put_nowait(piece)
                    await asyncio.sleep(SECONDS_AFTER_A_FAULT)
            except OSError as error:
                log.warning("Generated text was not stored: %s", error)

    async def _reword(self, piece: _Source) -> None:
        services = self._services
        prompt = services.templates.render("generated", world=services.engine.world.settings, piece=piece)
        request = Request((Message("user", prompt),), max_tokens=250, priority=Priority.BACKGROUND)
        reply = await complete(services.model, request)
        prose = ProseFilter()
        made = " ".join("".join(prose.feed(reply.text) + prose.finish(reply.cut_off)).split())
        if 0 < len(made) <= LONGEST_TEXT and await services.moderator.allows(made):
            services.engine.context.retold[piece.authored] = self._cache[self._key(piece)] = made
            await asyncio.to_thread(self._write, json.dumps(self._cache, ensure_ascii=False, indent=1))

    def _key(self, piece: _Source) -> str:
        style = self._services.engine.world.settings.style
        # This text is part of the cache's format. Changing it would discard all that has been generated.
        made_from = f"(_Piece(name={piece.name!r}, authored={piece.authored!r}, persona={piece.persona!r}), {style!r})"
        return hashlib.sha256(made_from.encode()).hexdigest()[:16]

    def _read(self) -> dict[str, str]:
        try:
            return TypeAdapter(dict[str, str]).validate_json(self._file.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            return {}
        except (OSError, UnicodeDecodeError, ValidationError):
            log.warning("%s cannot be read, so its texts will be generated again", self._file)
            return {}

    def _write(self, text: str) -> None:
        draft = self._file.with_suffix(".new")
        draft.write_text(text, encoding="utf-8", errors="replace")
        draft.replace(self._file)


def _sources(world: World) -> Iterator[tuple[_Source, bool]]:
    """Each text marked as generated, and whether it has conditions."""
    for described in (world.rooms, world.items, world.npcs):
        yield from ((_Source(each.name, each.description), False) for each in described.values() if each.generated)
    for npc in world.npcs.values():
        topics = (topic for topic in npc.topics.values() if topic.generated)
        yield from ((_Source(npc.name, topic.text, npc.persona), bool(topic.when)) for topic in topics)
