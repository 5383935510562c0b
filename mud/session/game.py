"""`Game`, which assembles the session layer around an engine and a store."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from mud.building.builder.builds import Builder
from mud.building.editing.editor import WorldEditor
from mud.building.hot_reload import Reloader, WorldFiles
from mud.character_memory.memories import Memories
from mud.engine.engine import GameEngine
from mud.media.service import Media
from mud.narrator.narrator import Narrator
from mud.saves import Saves
from mud.session import subscribers
from mud.session.admin.builds import BuildReview
from mud.session.admin.debug_feed import DebugFeed
from mud.session.admin.enforcer import Enforcer
from mud.session.admin.game_master import GameMaster
from mud.session.auth.admission import Admission
from mud.session.auth.authenticator import Authenticator
from mud.session.characters.character_data import CharacterData
from mud.session.characters.plugin_saveables import PluginSaveables
from mud.session.characters.presence import Presence
from mud.session.commands.account import AccountCommands
from mud.session.commands.basics import BasicCommands
from mud.session.commands.build import BuildCommands
from mud.session.commands.command import bound_commands
from mud.session.commands.game_master import GameMasterCommands
from mud.session.commands.history import HistoryCommands
from mud.session.commands.invitations import InvitationCommands
from mud.session.commands.media import MediaCommands
from mud.session.commands.memory import MemoryCommands
from mud.session.commands.moderation import ModerationCommands
from mud.session.commands.narrator import NarratorCommands
from mud.session.commands.plugins import PluginCommands
from mud.session.commands.saves import SaveCommands
from mud.session.commands.settings import SettingsCommands
from mud.session.commands.story import StoryCommands
from mud.session.commands.table import CommandTable
from mud.session.commands.world import WorldCommands
from mud.session.commands.world_editing import EditingCommands
from mud.session.hooks import Hooks
from mud.session.input.routing import Router
from mud.session.limits import LimitSettings, Throttle
from mud.session.output.outbox import Outbox
from mud.session.player import Player, PlayerSession
from mud.session.publisher import Publisher
from mud.session.terminal.text import plain
from mud.store import GameStore
from mud.text import Text, _

GOODBYE_SECONDS = 5
DATABASE_AWAY = _("The game can't store anything just now, so play is paused. It resumes by itself.")
DATABASE_BACK = _("The game can store again, and play resumes.")


class Game:
    """A running game. It makes the session layer's parts, hands each what it uses, and shuts them down."""

    def __init__(
        self,
        engine: GameEngine,
        store: GameStore,
        saves: Saves,
        memories: Memories,
        narrator: Narrator | None,
        media: Media,
        world_files: WorldFiles,
        builder: Builder,
        limits: LimitSettings,
        admission: Admission,
        announce: Callable[[str], None],
    ) -> None:
        self.engine = engine
        self.store = store
        self.committer = store.committer
        self.saves = saves
        self.memories = memories
        self.narrator = narrator
        self.media = media
        self.limits = limits
        self.players: dict[str, Player] = {}  # By character id.
        self.sessions: set[PlayerSession] = set()  # Logged in or not.
        self.is_closing = False
        self._announce = announce

        self.hooks = Hooks()
        self.outbox = Outbox(self.committer, engine)
        self._publisher = Publisher(engine, store, self.players, self.hooks)
        self.publish = self._publisher.publish
        self.throttle = Throttle(limits)
        self.auth = Authenticator(store, self.throttle, admission)
        self._plugin_saveables = PluginSaveables(engine)
        self.character_data = CharacterData(store, saves, memories, narrator, media, self._plugin_saveables)
        new_player = partial(Player, engine=engine, outbox=self.outbox, publish=self.publish)
        self.presence = Presence(
            engine, self.auth, self.character_data, self.players, new_player, self.publish, limits.link_dead_seconds
        )
        self.enforcer = Enforcer(store, engine, self.auth, self.players)
        self.reloader = Reloader(world_files, engine, self.publish, self._tell_admins)
        self.editor = WorldEditor(engine, self.reloader, builder.lock_files)
        self.builds = BuildReview(builder, self.reloader, store, self.players)
        self.hooks.turn_published.append(self.builds.report_lost)
        self.game_master = GameMaster(engine, store, self.auth, memories, narrator, self.players, self.publish)
        self.debug_feed = DebugFeed()
        self.commands = CommandTable(self.auth)
        self.router = Router(engine, narrator, self.commands, self.hooks)
        self._add_commands()
        self._subscribe()

    def too_many_connections(self) -> str:
        """The refusal for an address that is at its connection limit."""
        return self.outbox.render(_("There are too many connections from your address. Close one and try again."))

    async def close(self, *goodbye: Text) -> None:
        """Let every session finish its current line, say goodbye, and take all characters out of the world."""
        self.is_closing = True
        self._publisher.timers.set_paused(True)
        sessions = list(self.sessions)
        for session in sessions:
            session.dismiss(*goodbye, is_leaving=True)
        try:
            async with asyncio.timeout(GOODBYE_SECONDS):
                await asyncio.gather(*(player.stop_narration() for player in self.players.values()))
                await asyncio.gather(*(session.ended() for session in sessions))
                await self.presence.remove_link_dead()
        except TimeoutError:
            # The database is away, so what is held back for these players may never be stored.
            for session in self.sessions:
                self.outbox.send_now(
                    session.connection, [_("The server is shutting down. Your last move may be lost.")]
                )
                session.connection.close()
        self.auth.close()

    def _add_commands(self) -> None:
        engine, store, auth, players = self.engine, self.store, self.auth, self.players
        world = WorldCommands(engine, store, self.saves, self.narrator, auth, players, self.reloader, self.debug_feed)
        go_to = partial(WorldCommands.goto.run, world)
        for group in (
            BasicCommands(self.commands, engine, self.narrator, self.memories, players, self.committer),
            NarratorCommands(self.narrator),
            SaveCommands(engine, self.saves),
            StoryCommands(engine, self.saves, self.memories, self.narrator),
            MemoryCommands(self.memories),
            HistoryCommands(store, self.memories, auth, self.presence),
            SettingsCommands(),
            MediaCommands(engine, self.media),
            AccountCommands(store, auth),
            world,
            EditingCommands(engine, store, self.editor, go_to),
            BuildCommands(engine, store, auth, self.builds),
            GameMasterCommands(self.game_master, go_to),
            ModerationCommands(store, self.enforcer, players, auth.admission),
            InvitationCommands(store, auth.admission),
        ):
            self.commands.add(*(each.giving_way_to(engine.plugins.commands) for each in bound_commands(group)))
        self.commands.add(*PluginCommands(engine, self.saves, self.narrator, self._plugin_saveables))

    def _subscribe(self) -> None:
        subscribers.subscribe_password_checks(self.hooks, self.auth)
        subscribers.subscribe_code_checks(self.hooks, self.auth)
        # Or the poll that finds a reset could disconnect the owner who has just used its code.
        self.auth.before_reset.append(self.enforcer.catch_up)
        subscribers.subscribe_saves(self.hooks, self.saves)
        subscribers.subscribe_memory(self.hooks, self.memories)
        self.hooks.turn_published.append(self.outbox.show_counters)
        subscribers.subscribe_media(self.hooks, self.media, self.players)
        self.hooks.line_ended.append(self._plugin_saveables.line_ended)
        self.reloader.follow(self.saves.prepare_for)
        if self.narrator:
            subscribers.subscribe_narrator(self.hooks, self.narrator, self.players)
            self.reloader.follow(self.narrator.prepare_for)
            self.narrator.observers.append(self.debug_feed.show)
        self.committer.watch(self._announce_database)

    def _tell_admins(self, lines: Sequence[Text]) -> None:
        for line in lines:
            self._announce(plain(str(line)))
        for player in self.players.values():
            if player.is_admin:
                player.tell(*lines)

    def _announce_database(self, is_away: bool) -> None:
        self._publisher.timers.set_paused(is_away or self.is_closing)
        for session in self.sessions:
            self.outbox.send_now(session.connection, [DATABASE_AWAY if is_away else DATABASE_BACK])
