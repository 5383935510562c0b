"""The GameEngine: the one door to the world. It routes; the rules are elsewhere."""

from collections.abc import Iterable, Mapping
from functools import partial

from mud.content.world import World
from mud.engine.actions import TurnRunner
from mud.engine.ambience import Ambience
from mud.engine.commands.interpreter import Interpreter
from mud.engine.commands.model_commands import act_for_npc, act_for_player, is_chat, run_parsed
from mud.engine.commands.suggestions import suggestions
from mud.engine.core.clock import GameClock
from mud.engine.core.context import GameContext
from mud.engine.core.grammar import Grammar
from mud.engine.core.keys import NAME, PLACE, TIMER, WORLD, Key, Value, owner_of
from mud.engine.core.outcomes import Handoff, LineResult, Outcome
from mud.engine.core.state import State
from mud.engine.core.turn import Action, Turn
from mud.engine.core.view import View
from mud.engine.core.world_index import WorldIndex
from mud.engine.lifecycle import login
from mud.engine.lifecycle.hot_reload import ReloadPlan, apply_reload
from mud.engine.lifecycle.repair import repair
from mud.engine.lifecycle.restore import has_way_home, rewrite
from mud.engine.parser.conversation import ParserMemory
from mud.engine.rules.descriptions import room_lines
from mud.engine.rules.engagement import is_fighting
from mud.engine.rules.timers import ring
from mud.engine.verbs import all_verbs
from mud.text import Text, _

MOST_DUE_AT_ONCE = 200  # So that a backlog of timers cannot keep players waiting.


class GameEngine:
    """Each outcome that has a record must be journalled, in the order in which they are returned."""

    def __init__(
        self, world: World, values: Iterable[tuple[Key, Value]] = (), *, seed: int, clock: GameClock, last_turn: int = 0
    ) -> None:
        layout = WorldIndex(world)
        self.clock = clock
        self.state = State(values, layout.homes)
        self.context = GameContext(layout, self.state, clock, seed, Grammar(all_verbs()))
        self._turns = TurnRunner(self.context, last_turn)
        self._ambience = Ambience(self._turns)
        self._parser_memories: dict[str, ParserMemory] = {}

    @property
    def world(self) -> World:
        return self.context.layout.world

    @property
    def last_turn(self) -> int:
        return self._turns.last

    def view(self, character: str) -> View:
        return View(self.context, character)

    def name_of(self, character: str) -> str:
        return self.state.get(NAME, character) or "?"

    def room_name(self, character: str) -> str:
        return self.view(character).here.name

    def is_fighting(self, character: str) -> bool:
        return is_fighting(self.view(character))

    def hold_fight(self, character: str, held: bool) -> None:
        narrating = self.context.transient.narrating
        (narrating.add if held else narrating.discard)(character)

    def enter(self, character: str, name: str) -> list[Outcome]:
        self.state.set_online(character, True)
        self.context.transient.welcome(character, name)
        self._parser_memories[character] = ParserMemory()
        outcomes = self._turns.take(character, partial(login.log_in, name=name), kind="upkeep").outcomes
        self._ambience.wake_near(character)
        return outcomes

    def leave(self, character: str) -> list[Outcome]:
        if character not in self.state.online:
            return []
        outcomes = self._turns.take(character, login.log_out, kind="upkeep").outcomes
        self.state.set_online(character, False)
        self.context.transient.forget(character, self.name_of(character))
        del self._parser_memories[character]
        return outcomes

    def retire(self, character: str) -> list[Outcome]:
        return self.leave(character) + self._turns.take(character, login.retire, kind="upkeep").outcomes

    def look(self, character: str) -> Outcome:
        return Outcome(character, {character: room_lines(self.view(character))})

    def play(self, character: str, line: str, *, has_narrator: bool = False) -> LineResult:
        """Run a typed line. With a narrator, a line that reads as prose comes back whole as a handoff."""
        interpreter = Interpreter(self._turns, character, self._parser_memories[character])
        reply = interpreter.line(line.strip(), has_narrator=has_narrator)
        self._woken(reply.outcomes)
        return reply

    def is_chat(self, character: str, line: str) -> bool:
        """Whether the line is only talk between players. It changes nothing to ask."""
        return is_chat(Interpreter(self._turns, character, self._parser_memories[character]), line.strip())

    def fall_back(self, character: str, handoff: Handoff) -> list[Outcome]:
        """Answer for a narrator that is off or has failed."""
        if handoff.command:
            return self._woken(run_parsed(self._for_model(character), handoff.command, handoff.line))
        if handoff.instead:
            return self.act(character, handoff.instead)
        lines = list(handoff.fallback or [_("That is more than the game can follow without a narrator.")])
        if handoff.reason != "speech":
            lines.append(suggestions(self.view(character), handoff.line))
        return [Outcome(character, {character: lines}, refused=True)]

    def act(self, character: str, command: str) -> list[Outcome]:
        """One in-world command or interaction id, chosen by a model for this character."""
        return self._woken(act_for_player(self._for_model(character), command))

    def _for_model(self, character: str) -> Interpreter:
        memory = ParserMemory(self._parser_memories[character].pronouns)
        return Interpreter(self._turns, character, memory, narrator_first=False)

    def run(self, character: str, action: Action) -> list[Outcome]:
        return self._woken(self._turns.take(character, action).outcomes)

    def run_npc(self, npc: str, command: str, *, cause: str) -> list[Outcome]:
        return self._woken(act_for_npc(self._turns, npc, command, cause))

    def seconds_until_due(self) -> float | None:
        timer, alarm = self.state.next_timer(), self._ambience.next_due()
        dues = [due for due in (timer and timer[0], alarm) if due is not None]
        return max(0, min(dues) - self.clock.now()) if dues else None

    def run_due(self) -> list[Outcome]:
        outcomes: list[Outcome] = []
        for _count in range(MOST_DUE_AT_ONCE):
            now, timer, alarm = self.clock.now(), self.state.next_timer(), self._ambience.next_due()
            if timer and timer[0] <= now:
                outcomes += self._woken(self._ring(timer[1]))
            elif alarm is not None and alarm <= now:
                outcomes += self._woken(self._ambience.ring_next())
            else:
                break
        return outcomes

    def _ring(self, key: Key) -> list[Outcome]:
        _kind, subject, name = key
        _due, setter = self.state.get(TIMER, subject, name) or (0, "")
        take = partial(self._turns.take, owner_of(subject) or WORLD, kind="timer", cause=setter or None)

        def run_out(turn: Turn) -> None:
            turn.write(key, None)
            ring(turn, subject, name)

        outcomes = take(run_out).outcomes
        if outcomes[0].refused:  # It must stop all the same, or it would ring for ever.
            outcomes += take(lambda turn: turn.write(key, None)).outcomes
        return outcomes

    def _woken(self, outcomes: list[Outcome]) -> list[Outcome]:
        for record in (outcome.record for outcome in outcomes if outcome.record):
            for kind, subject, _detail in record.changes:
                if kind == PLACE.name and subject in self.state.online:
                    self._ambience.wake_near(subject)
        return outcomes

    def repair(self) -> tuple[Outcome, list[Text]]:
        notes: list[Text] = []
        reply = self._turns.take(WORLD, lambda turn: notes.extend(repair(turn, self.state.subjects())), kind="world")
        return reply.outcomes[0], notes

    def reload(self, plan: ReloadPlan) -> tuple[Outcome, list[Text]]:
        mended = apply_reload(self._turns, plan)
        self._ambience.start_over()
        return mended

    def rewrite(
        self, character: str | None, values: Mapping[Key, Value | None], *, clock: float | None = None
    ) -> tuple[Outcome, list[Text]]:
        if clock is not None:
            self.clock.set(clock)
        notes: list[Text] = []
        reply = self._turns.take(character or WORLD, lambda turn: notes.extend(rewrite(turn, values)), kind="load")
        if clock is not None:
            self._ambience.start_over()
        if character in self._parser_memories:
            self._parser_memories[character] = ParserMemory()
        return self._woken(reply.outcomes)[0], notes

    def strands(self, character: str, room: str, values: Mapping[Key, Value | None] | None = None) -> bool:
        """Whether, with these values in place, there would be no way from that room to the start."""
        turn = Turn(self.context, character, 0, "load", character)
        with turn.supposing(values or {}):
            return not has_way_home(turn, room)
