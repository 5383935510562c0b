"""Simulated players of the starter world, who play through real sessions in the server's own process."""

import asyncio
import random
from collections import Counter
from collections.abc import Sequence

from mud.engine.player_settings import PlayerSettings
from mud.session.auth.identity import Identity
from mud.session.connection import InputPrompt, Line
from mud.session.game import Game
from mud.session.session import Session

# How often each kind of command is typed, in hundredths.
MIX = {"move": 35, "look": 29, "inventory": 10, "handle": 10, "speech": 8, "trade": 4, "fight": 1, "give": 1, "undo": 2}
SAVE_CHANCE, LOAD_CHANCE = 0.3, 0.1  # In a session.
WORDS = ("snow", "mule", "lantern", "harbour", "cheese", "letter", "winter", "bridge", "supper", "rumour", "kettle")


class Resident:
    """One session of one player. It is its own `Connection`."""

    address = "127.0.0.1"
    is_piped = True

    def __init__(self, game: Game, identity: Identity, dice: random.Random, typed: Counter[str]) -> None:
        self._game, self._identity, self._dice, self._typed = game, identity, dice, typed
        self._answered = asyncio.Event()
        self._session = Session(game, self)

    async def log_in(self) -> None:
        self._session.start(self._identity)
        await self._answered.wait()

    async def log_out(self) -> None:
        self._session.receive("/quit")
        await self._session.ended()

    async def types(self, kind: str, line: str) -> None:
        self._typed[kind] += 1
        self._answered.clear()
        self._session.receive(line)
        await self._answered.wait()

    def plan(self, commands: int, narrated: int, is_first: bool) -> list[str]:
        """The kinds of a session's lines. A player's first session makes a save that is never replaced or deleted."""
        dice = self._dice
        kinds = dice.choices(list(MIX), list(MIX.values()), k=commands) + ["narrated"] * narrated
        kinds += ["save"] * (dice.random() < SAVE_CHANCE) + ["load"] * (dice.random() < LOAD_CHANCE)
        dice.shuffle(kinds)
        return [*kinds, "first save"] if is_first else kinds

    async def play(self, kind: str) -> None:
        await self.types(kind, self._dice.choice(self._lines(kind) or ["look"]))

    def _lines(self, kind: str) -> list[str]:
        view, words = self._game.engine.view(self._identity.character), " ".join(self._dice.sample(WORDS, 5))
        held = [item.name for item in view.items_in(view.actor.id)]
        match kind:
            case "move":
                return list(view.here.exits)
            case "handle":
                loose = [item.name for item in view.items_in(view.room) if not item.definition.fixed]
                return [*(f"take {name}" for name in loose), *(f"drop {name}" for name in held)]
            case "trade":
                shops = [npc.definition.shop for npc in view.npcs_in(view.room) if npc.definition.shop]
                wares = [view.world.items[ware].name for shop in shops for ware in shop.sells]
                return [*(f"buy {name}" for name in wares), *(f"{'sell' if shops else 'eat'} {name}" for name in held)]
            case "fight":
                return [f"attack {npc.name}" for npc in view.npcs_in(view.room) if not npc.definition.topics]
            case "give":
                return [f"give 1 coin to {other.name}" for other in view.others_here()]
            case "speech":
                # With nobody else there, `say` would be a narrated turn with an NPC.
                return [f"say {words}"] if view.others_here() else [f"chat {words}"]
            case "narrated":
                return [f"I daydream for a while about {words}"]
            case "save":
                return ["/save", "/save", "/save before trouble"]
            case "first save":
                return ["/save the beginning"]
            case "load" | "undo":
                return [f"/{kind}"]
        return [kind]

    def send(self, lines: Sequence[Line], prompt: InputPrompt | None) -> None:
        if prompt:
            self._answered.set()

    def apply_settings(self, settings: PlayerSettings) -> None:
        """Nobody reads the text."""

    def resume_input(self) -> None:
        """Lines come one at a time."""

    def close(self) -> None:
        self._answered.set()
