"""One character's memory, as the narrator uses it."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import Any
from weakref import ref

from memory import Entry, Kind, Memory, Recall, estimate_tokens, token_budget
from memory.tokens import clip
from mud.agent.model import Message, Model, Payer
from mud.character_memory import prompt_context
from mud.character_memory.messages import NARRATOR, data_of, message_of
from mud.character_memory.prompt_context import MemoryContext, TokenBudgets
from mud.engine.core.clock import moment_at
from mud.engine.core.keys import definition_of
from mud.engine.engine import GameEngine
from mud.engine.rules.character.quests import facts_of
from mud.store.logs import CONTINUES, SPEECH

BUDGET_WITHOUT_A_MODEL = 8000
LONGEST_ANSWER = 10_000
LAST_TURNS_ENTRIES = 4


class CharacterMemory:
    """Logs one character's messages and events, and builds the memory part of their prompts."""

    def __init__(self, memory: Memory, name: str, payer: Payer, engine: GameEngine, model: Model | None) -> None:
        self.memory = memory
        self.log = memory.log
        self.name = name
        self.payer = payer
        self._engine = engine
        self._model = model
        # Weak, so that the memory can unload its index.
        self._recall: ref[Recall] | None = None

    def log_message(self, message: Message, heard_by: Iterable[str] = ()) -> Entry:
        speaker = {"user": self.name, "assistant": NARRATOR}.get(message.role, "")
        return self._add(Kind(message.role), message.content, speaker, heard_by, data_of(message))

    def log_line(self, line: str, heard_by: Iterable[str] = (), *, continues: bool = False) -> Entry:
        """Log a line that the narrator takes. If it `continues` a logged command, History shows only that command."""
        return self._add(Kind.USER, line, self.name, heard_by, {CONTINUES: True} if continues else {})

    def log_command(self, typed: str, answer: str, *, is_speech: bool = False) -> None:
        """Log a command and its answer, joined by a line break, which is cheaper than JSON. Speech is never pruned."""
        self.log.append(Kind.ROUTINE, f"{typed}\n{answer[:LONGEST_ANSWER]}", data={SPEECH: True} if is_speech else None)

    def log_notice(self, words: str) -> None:
        """Log the game's own words in a narrated turn, as an answer to no command. No prompt gets them."""
        self.log_command("", words)

    def log_event(self, text: str, seen_by: Iterable[str] = (), *, embed: bool = True) -> Entry:
        return self._add(Kind.EVENT, text, "", seen_by, {} if embed else {"embed": False})

    def world_facts(self) -> list[str]:
        """The world's presets, as its triggers have changed them for this character."""
        return list(facts_of(self._engine.view(self.log.owner)).values())

    async def context_for(
        self,
        line: str,
        npcs: Sequence[str] = (),
        fixed_tokens: int = 0,
        *,
        tokens: int | None = None,
        window_messages: int | None = None,
        most_memories: int = prompt_context.MEMORIES,
    ) -> MemoryContext:
        """The window, facts and memories for a prompt about `line`. Call it before logging `line`.

        For a model that reads slowly, `tokens` bounds the facts and memories, and `window_messages` the window.
        Up to a third more than `most_memories` are retrieved, by their meaning alone.
        """
        recall = await self.memory.recall()
        self._recall = ref(recall)
        model = self._model
        budget = token_budget(model.context_tokens, model.max_output_tokens) if model else BUDGET_WITHOUT_A_MODEL
        tokens = budget // 3 if tokens is None else tokens
        budgets = TokenBudgets.within(tokens)

        recent = await prompt_context.recent_turns(self.memory)
        facts, claims = await prompt_context.learned_facts(recall, line, budgets)
        facts = prompt_context.world_facts(self.world_facts(), line, budgets.world_facts) + facts
        witnessed = await prompt_context.npc_memories(recall, line, npcs, budgets.npc)
        pinned = prompt_context.pinned_lines(recall, budgets.pinned)
        summary, profile = clip(recall.summary(), budget // 4), recall.profile()

        parts = [summary, profile, line, *recent, *facts, *claims, *pinned, *map(" ".join, witnessed.values())]
        room = budgets.memories if pinned else budgets.memories + budgets.pinned // 4
        window = recall.window(budget, fixed_tokens + room + sum(map(estimate_tokens, parts)))
        if window_messages is not None:
            window = list(dropwhile(lambda each: each.kind is not Kind.USER, window[::-1][:window_messages][::-1]))
        found = await prompt_context.retrieved(recall, line, window, most_memories)
        excerpts = prompt_context.excerpts(recall, found, line, room)
        memories = pinned + prompt_context.in_order(excerpts, room)
        best = [text for _anchor, text in excerpts if estimate_tokens(text) <= room]
        messages = list(map(message_of, window))
        return MemoryContext(summary, messages, recent, facts, claims, profile, memories, witnessed, best)

    async def last_turns(self) -> str:
        """The text of the last two or so turns, typed or narrated, oldest first."""
        latest = await self.log.latest({Kind.USER, Kind.ASSISTANT, Kind.ROUTINE}, LAST_TURNS_ENTRIES)
        return "\n".join(entry.text for entry in latest)

    def note_usage(self, prompt_tokens: int) -> None:
        if prompt_tokens and self._recall and (recall := self._recall()):
            recall.note_usage(prompt_tokens)

    def end_turn(self) -> None:
        """Start summaries and fact extraction.

        Call it only after a narrated turn: other turns must cost no model call.
        """
        self.memory.reflect()

    async def shrink_window(self) -> list[Message]:
        return list(map(message_of, (await self.memory.recall()).halve_window()))

    async def recall(self, query: str) -> list[str]:
        """The messages, events and facts that match a query, as prompt lines."""
        recall = await self.memory.recall()
        found = [*await recall.search.told(query, prompt_context.MEMORIES), *await recall.search.facts(query, 3)]
        return prompt_context.labelled(recall, found, query, 2 * TokenBudgets().memories)

    async def search_history(self, query: str) -> list[str]:
        recall = await self.memory.recall()
        return prompt_context.labelled(
            recall, await recall.search.history(query, 5), query, 2 * TokenBudgets().memories
        )

    def _add(self, kind: Kind, text: str, speaker: str, npcs: Iterable[str], data: dict[str, Any]) -> Entry:
        moment = moment_at(self._engine.clock.now(), self._engine.world.settings)
        data["day"] = f"day {moment.day} of the story, {moment.hour:02}:00"
        # By definition, so that an innkeeper who respawns still knows her guests.
        return self.memory.add(kind, text, speaker=speaker, witnesses=sorted(set(map(definition_of, npcs))), data=data)
