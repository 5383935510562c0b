"""Two games are played alike for months, and only one is pruned. Every save and undo must load the same in both."""

import random
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import update

from memory import Basis, Kind
from mud.agent.model import Message
from mud.character_memory.memories import Memories
from mud.character_memory.prompt_context import recent_turns
from mud.character_memory.saveables import saveables
from mud.retention.log_plan import LAST_LINES
from mud.retention.pruner import Pruner
from mud.retention.settings import RetentionSettings
from mud.saves.saveable import modules_from
from mud.store.db.tables import accounts
from tests.support.saves_harness import SavesHarness

NAMES = ("Ada", "Bo")
SLOTS = ("a", "b", "c", "autosave", "autosave~3")
LINES = (
    *("look", "inventory", "north", "south", "take pebble", "drop pebble", "take bun; eat bun", "buy ribbon"),
    *("give 2 coins to Ada", "give 2 coins to Bo", "take key; unlock gate", "drop all", "say well met", "attack rat"),
)
STEPS = 150


class RememberingGame(SavesHarness):
    """The saves harness, with each character's memory in their saves as a server has it."""

    async def start(self):
        self.memories = None
        await super().start()
        self.memories = Memories(self.store.memory, None, None, self.engine, self._data)
        settings = RetentionSettings(keep_routine_days=10, keep_abandoned_days=5)
        self.pruner = Pruner(self.store, self.saves.journal_gc, settings, pause=0)

    async def stop(self):
        await self.memories.shut_down()
        await super().stop()

    async def join(self, name):
        player = await super().join(name)
        await self.memories.open(player.id, name)
        for saveable in saveables(self.memories[player.id]):
            player.manager.register(saveable)
        return player

    def publish(self, *outcomes):
        super().publish(*outcomes)
        for outcome in outcomes if self.memories else ():
            self.memories.witness(outcome)

    async def seat(self, name):
        """Join with an account, whose character has the id that the harness gives."""
        await self.store.accounts.reserve(name)
        async with self.store.database.writing() as connection:
            await connection.execute(
                update(accounts).where(accounts.c.name == name).values(character=f"@{name.lower()}")
            )
        await self.join(name)

    async def act(self, name, seed):
        """One step, chosen by the seed alone. Returns what the player was told."""
        dice, player = random.Random(seed), self.players[name]
        own = self.memories[player.id]
        weights = {"type": 9, "narrate": 3, "reflect": 2, "curate": 1, "save": 2, "load": 3, "undo": 3, "delete": 1}
        match dice.choices(list(weights), list(weights.values()))[0]:
            case "type":
                for line in dice.choices(LINES, k=dice.randint(1, 14)):
                    own.log_command(line, player.types(line))
                self.wait(dice.choice((1, 30)))
            case "narrate":
                own.log_line(f"I hum tune {seed}")
                own.log_message(Message("assistant", f"The goose admires tune {seed}."))
            case "reflect":
                # Background work ends late, so it may be anchored well before the head.
                if told := (await own.memory.recall()).told():
                    anchor = dice.choice(told[-6:]).id
                    data = {"key": f"k{seed % 4}", "basis": Basis.STORY.value, "sources": [anchor]}
                    own.log.append(Kind.FACT, f"Fact {seed}", data=data, anchor=anchor)
                    own.log.append(dice.choice((Kind.HISTORY, Kind.SUMMARY)), f"So far {seed}.", anchor=anchor)
            case "curate":
                recall = await own.memory.recall()
                if (told := recall.told()) and len(recall.pinned()) < 10:
                    # Without words, what is redacted depends on how rare each word is on every branch.
                    entry = dice.choice(told)
                    recall.pin(entry) if dice.random() < 0.5 else recall.forget(entry, words="tune")
            case "save":
                await player.save(dice.choice(SLOTS[:3]))
            case "load":
                return _first_line(await player.load(dice.choice(SLOTS)))
            case "undo":
                return [_first_line(await player.undo()) for _ in range(dice.randint(1, 4))]
            case "delete":
                self.store.slots.delete(player.id, dice.choice(SLOTS[:3]))
        return None

    async def seen_by(self, name):
        """What the narrator and the player can read of the present, and of each save."""
        character = self.players[name].id
        memory = self.memories[character].memory
        bookmarks = [memory.log.head]
        for slot in await self.store.slots.of(character):
            bookmarks.append(int(modules_from(await self.store.slots.modules(character, slot.name))["ChatSystem"].text))
        seen = [await recent_turns(memory)]
        for bookmark in bookmarks:
            recall = await memory.recall_at(bookmark)
            last_lines = await memory.log.as_of(bookmark).latest({Kind.ROUTINE}, LAST_LINES)
            seen.append((bookmark, recall.told(), recall.facts(), recall.export(), last_lines))
        return seen

    async def entries(self, kind):
        logs = [self.memories[player.id].log for player in self.players.values()]
        return sum([len(page) for log in logs async for page in log.pages({kind})])


def _first_line(told):
    """The rest lists the turns that stayed, of which compaction merges some."""
    return told.partition("\n")[0].partition(". ")[0]


@pytest.mark.parametrize("seed", range(2))
async def test_pruning_changes_nothing_that_a_save_or_undo_loads(db_url, tmp_path, calendar, seed):
    dice = random.Random(seed)
    async with AsyncExitStack() as stack:
        whole = RememberingGame(None, tmp_path / "whole")
        pruned = RememberingGame(db_url, tmp_path / "pruned")
        games = whole, pruned
        for game in games:
            await game.start()
            stack.push_async_callback(game.stop)
            for name in NAMES:
                await game.seat(name)

        async def compare():
            assert whole.state() == pruned.state()
            for name in NAMES:
                assert await whole.seen_by(name) == await pruned.seen_by(name)

        for step in range(STEPS):
            name, choice = dice.choice(NAMES), dice.getrandbits(32)
            assert await whole.act(name, choice) == await pruned.act(name, choice), step
            assert whole.state() == pruned.state(), step
            calendar.wait(days=dice.choice((0, 0, 0, 1, 6)), seconds=5)
            if step % 12 == 11:
                await pruned.pruner.prune()
                if dice.random() < 0.5:  # Otherwise play goes on with a tree in RAM that has since been pruned.
                    for game in games:
                        await game.restart()
                await compare()

        calendar.wait(days=100)
        await pruned.pruner.prune()
        for game in games:
            await game.restart()
        for kind in (Kind.ROUTINE, Kind.REWIND, Kind.USER):
            assert await pruned.entries(kind) < await whole.entries(kind)
        for name in NAMES:
            for _ in range(22):
                assert len({_first_line(await game.players[name].undo()) for game in games}) == 1
                assert whole.state() == pruned.state()
            await compare()
            for slot in SLOTS[::-1]:
                assert len({_first_line(await game.players[name].load(slot)) for game in games}) == 1
                await compare()
