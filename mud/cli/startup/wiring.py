"""Builds a `Game` and everything under it from the settings, and closes them in order."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mud.building.builder.builds import Builder
from mud.building.hot_reload import WorldFiles, open_world
from mud.character_memory.memories import Memories, open_memories
from mud.cli.failure import Failure
from mud.cli.plugins import load_format
from mud.cli.settings import Settings
from mud.cli.startup.media import choose_media
from mud.cli.startup.models import ChatModels, choose_models
from mud.cli.startup.world_guard import record_world, refuse_another_world, refuse_unfinished_restore
from mud.content.extensions import PluginError, WorldFormat
from mud.content.problems import WorldError
from mud.content.world import World
from mud.engine.core.clock import GameClock
from mud.engine.engine import GameEngine
from mud.narrator.factory import build_narrator
from mud.narrator.lore.selection import Lore
from mud.narrator.narrator import Narrator
from mud.narrator.services import NarratorServices
from mud.retention.pruner import Pruner
from mud.saves import Saves
from mud.session.game import Game
from mud.store import DatabaseError, GameStore, open_store

LOCAL_TURN_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Application:
    """A running game, its chat models and its pruner."""

    game: Game
    models: ChatModels
    pruner: Pruner

    def start_models(self) -> None:
        """Start loading the models in the background. Call it once players can connect."""
        self.game.memories.start()
        if self.models.api:
            self.models.api.warm_up()
        if self.models.local:
            self.models.local.start()
        if self.game.narrator:
            self.game.narrator.generated_text.start()

    async def models_settled(self) -> None:
        if self.models.local:
            await self.models.local.settled()


@asynccontextmanager
async def open_game(
    settings: Settings, announce: Callable[[str], None], is_served: bool = True, world_format: WorldFormat | None = None
) -> AsyncIterator[Application]:
    """Open a game. `announce` takes lines for the admin's console. A `world_format` replaces `settings.plugins`.

    Call `Game.close`, which disconnects the players, before leaving the context.
    """
    # Whatever can be wrong with the world or the settings is found before the data is touched.
    refuse_unfinished_restore(settings.data)
    files = _open_world(settings, world_format or load_format(settings.plugins))
    models = choose_models(settings, announce)
    make_media = choose_media(settings, models.api, is_served)
    try:
        async with AsyncExitStack() as parts:
            store = await open_store(settings.db, settings.data)
            parts.push_async_callback(_close_store, store, announce)
            _make_data_folder(settings.data)
            if models.model:
                parts.push_async_callback(models.model.close)
            engine = await _start_engine(files.world, store, settings)
            engine.context.marks_per_room = settings.marks_per_room
            parts.callback(lambda: store.journal.note_clock(engine.clock.now()))
            saves = Saves(store, engine, settings.saves_per_player)
            parts.push_async_callback(saves.close)
            pruner = Pruner(store, saves.journal_gc, settings)
            await parts.enter_async_context(pruner.running())
            memory_store = store.memory
            memories = open_memories(settings, memory_store, models.model, engine, data=settings.data)
            parts.push_async_callback(memories.shut_down)
            if narrator := _narrator(settings, models, engine, memories):
                parts.push_async_callback(narrator.close)
            media = make_media(engine, memories, narrator)
            parts.push_async_callback(media.close)
            builder = Builder(
                settings.world,
                settings.data,
                settings,
                models.model,
                settings.llm_style,
                files.world.format,
                is_embedded=models.local is not None,
            )
            game = Game(
                engine, store, saves, memories, narrator, media, files, builder, settings, settings.admission, announce
            )
            game.reloader.follow(lambda world: partial(record_world, world, store))

            repair, repairs = engine.repair()
            game.publish(repair)
            for line in repairs:
                announce(str(line))
            await game.presence.retire_unclaimed()
            await game.builds.recover(announce)
            await parts.enter_async_context(game.reloader.running())
            await parts.enter_async_context(game.enforcer.running())
            parts.push_async_callback(builder.close)
            yield Application(game, models, pruner)
    except (DatabaseError, PluginError) as error:
        raise Failure(str(error)) from None


def _narrator(settings: Settings, models: ChatModels, engine: GameEngine, memories: Memories) -> Narrator | None:
    if models.model is None:
        return None
    api = models.api
    seconds = api.turn_seconds if api else settings.llm_turn_seconds or LOCAL_TURN_SECONDS
    style = (settings.llm_style or "tools") if api else "pick"
    lore = Lore(memories.embedder, settings.data, settings.lore_tokens)
    services = NarratorServices(engine, memories, models.model, models.templates, models.moderator, seconds, lore)
    return build_narrator(services, style, settings, settings.data, api.budgets if api else None)


def _open_world(settings: Settings, world_format: WorldFormat) -> WorldFiles:
    try:
        return open_world(settings.world, settings.data, world_format)
    except WorldError as error:
        raise Failure(f"The world can't be loaded.\n{error}") from None


async def _start_engine(world: World, store: GameStore, settings: Settings) -> GameEngine:
    stored = await store.load_world()
    if not settings.change_world:
        await refuse_another_world(world, stored, store)
    record_world(world, store)
    clock = GameClock(stored.clock)
    return GameEngine(world, stored.values.items(), seed=stored.seed, clock=clock, last_turn=stored.turn)


async def _close_store(store: GameStore, announce: Callable[[str], None]) -> None:
    if not await store.close():
        announce("The last turns could not be stored. No player was told that they happened.")


def _make_data_folder(data: Path) -> None:
    """The host key and the token counts are kept there even when the game is on MySQL."""
    try:
        data.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"Can't make the data folder {data}: {error.strerror}. Choose another --data.") from None
