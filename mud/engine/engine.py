"""The `GameEngine`: the interface through which the rest of the server reads and changes the world."""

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
from mud.engine.core.keys import (
    ENDED,
    GAME_MASTER,
    NAME,
    PLACE,
    SETTING,
    TIMER,
    WORLD,
    Key,
    Value,
    is_plugin_name,
    owner_of,
)
from mud.engine.core.outcomes import Handoff, LineResult, Outcome
from mud.engine.core.registry import Registry
from mud.engine.core.state import State
from mud.engine.core.turn import Action, Turn
from mud.engine.core.view import View
from mud.engine.core.world_index import WorldIndex
from mud.engine.lifecycle import absence, login
from mud.engine.lifecycle.hot_reload import ReloadPlan, apply_reload
from mud.engine.lifecycle.repair import repair
from mud.engine.lifecycle.restart import restart
from mud.engine.lifecycle.restore import has_way_home, rewrite
from mud.engine.parser.conversation import ParserMemory
from mud.engine.rules.descriptions import room_lines
from mud.engine.rules.endings import ended_line
from mud.engine.rules.engagement import is_fighting
from mud.engine.rules.timers import run_timer, start_repeating_timers
from mud.engine.verbs import grammar_of
from mud.text import Text, _

MOST_DUE_AT_ONCE = 200  # So that a backlog of timers cannot keep players waiting.


class GameEngine:
    """One game's world, with the plug-ins that it was loaded with. It routes calls to the parser and the rules.

    The caller must journal each outcome that has a record, in the order in which they are returned.
    """

    def __init__(
        self, world: World, values: Iterable[tuple[Key, Value]] = (), *, seed: int, clock: GameClock, last_turn: int = 0
    ) -> None:
        layout = WorldIndex(world)
        self.clock = clock
        self.state = State(values, layout.homes)
        self.plugins = Registry(world.format)
        self.context = GameContext(layout, self.state, clock, seed, self._grammar_for(world), self.plugins)
        self._turns = TurnRunner(self.context, last_turn)
        self._ambience = Ambience(self._turns)
        self._parser_memories: dict[str, ParserMemory] = {}

    @property
    def world(self) -> World:
        return self.context.layout.world

    @property
    def last_turn(self) -> int:
        return self._turns.last

    def _grammar_for(self, world: World) -> Grammar:
        """The verbs of this game while it has this world. It is asked again at each reload."""
        return grammar_of(world, self.plugins)

    def view(self, character: str) -> View:
        """The world as this character has it now, for reading."""
        return View(self.context, character)

    def name_of(self, character: str) -> str:
        return self.state.get(NAME, character) or "?"

    def language_of(self, character: str) -> str:
        return self.state.get(SETTING, character, "language") or self.context.layout.world.settings.language

    def room_name(self, character: str) -> str:
        view = self.view(character)
        return view.filled(view.here.name)

    def is_fighting(self, character: str) -> bool:
        return is_fighting(self.view(character))

    def hold_fight(self, character: str, held: bool) -> None:
        """Pause or resume the character's fight, while the narrator works on their line."""
        narrating = self.context.transient.narrating
        (narrating.add if held else narrating.discard)(character)

    def enter(self, character: str, name: str) -> list[Outcome]:
        """Bring a character online, and create them if they are new."""
        self.state.set_online(character, True)
        self.context.transient.welcome(character, name)
        self._parser_memories[character] = ParserMemory()
        outcomes = self._turns.take(character, partial(login.log_in, name=name), kind="upkeep").outcomes
        if self.plugins.timers:
            outcomes += self._turns.take(WORLD, start_repeating_timers, kind="world").outcomes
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

    def lose_link(self, character: str) -> None:
        """Note that an online character's connection has dropped, so that their timers treat them as away."""
        self.context.transient.link_dead.add(character)

    def regain_link(self, character: str) -> list[Outcome]:
        self.context.transient.link_dead.discard(character)
        return self._turns.take(character, absence.catch_up, kind="upkeep").outcomes

    def retire(self, character: str) -> list[Outcome]:
        """Delete a character and all that is private to them."""
        return self.leave(character) + self._turns.take(character, login.retire, kind="upkeep").outcomes

    def restart(self, character: str) -> list[Outcome]:
        """Begin a character's story again."""
        self._parser_memories[character] = ParserMemory()
        outcomes = self.run(character, restart)
        self.state.release_timers(character)
        self._ambience.wake_near(character)
        return outcomes

    def look(self, character: str) -> Outcome:
        return Outcome(character, {character: room_lines(self.view(character))})

    def play(self, character: str, line: str, *, has_narrator: bool = False) -> LineResult:
        """Run a typed line. With a narrator, a line that reads as prose comes back whole as a handoff."""
        interpreter = Interpreter(self._turns, character, self._parser_memories[character])
        reply = interpreter.line(line.strip(), has_narrator=has_narrator)
        if reply.handoff and self.state.get(ENDED, character) is not None:
            reply.handoff = None
            reply.outcomes.append(Outcome(character, {character: [ended_line(self.view(character))]}, refused=True))
        self._wake_after(reply.outcomes)
        return reply

    def is_chat(self, character: str, line: str) -> bool:
        """Whether the line is only talk between players. It changes nothing to ask."""
        return is_chat(Interpreter(self._turns, character, self._parser_memories[character]), line.strip())

    def fall_back(self, character: str, handoff: Handoff) -> list[Outcome]:
        """Answer for a narrator that is off or has failed."""
        if handoff.command:
            return self._wake_after(run_parsed(self._for_model(character), handoff.command, handoff.line))
        if handoff.instead:
            return self.act(character, handoff.instead)
        lines = list(handoff.fallback or [_("That is more than the game can follow without a narrator.")])
        if handoff.reason != "speech":
            lines.append(suggestions(self.view(character), handoff.line))
        return [Outcome(character, {character: lines}, refused=True)]

    def act(self, character: str, command: str) -> list[Outcome]:
        """One in-world command or interaction id, chosen by a model for this character."""
        return self._wake_after(act_for_player(self._for_model(character), command))

    def _for_model(self, character: str) -> Interpreter:
        memory = ParserMemory(self._parser_memories[character].pronouns)
        return Interpreter(self._turns, character, memory, narrator_first=False)

    def run(self, character: str, action: Action) -> list[Outcome]:
        """Run a function as a turn of this character's."""
        return self._wake_after(self._turns.take(character, action).outcomes)

    def intervene(self, subject: str, action: Action) -> list[Outcome]:
        """Run a game master's change to a character or the world.

        It is nobody's to undo, and a load keeps the earlier turns that it built on, as it would for another player.
        """
        return self._wake_after(self._turns.take(subject, action, kind="upkeep", cause=GAME_MASTER).outcomes)

    def run_npc(self, npc: str, command: str, *, cause: str) -> list[Outcome]:
        """One command that a model chose for an NPC, in answer to the character `cause`."""
        return self._wake_after(act_for_npc(self._turns, npc, command, cause))

    def seconds_until_due(self) -> float | None:
        """How long until `run_due` has work; None if nothing is scheduled."""
        timer, alarm = self.state.next_timer(), self._ambience.next_due()
        due = timer[0] if timer and (alarm is None or timer[0] < alarm) else alarm
        return None if due is None else max(0, due - self.clock.now())

    def run_due(self) -> list[Outcome]:
        """Run the timers and ambient events that are due."""
        outcomes: list[Outcome] = []
        for _count in range(MOST_DUE_AT_ONCE):
            now, timer, alarm = self.clock.now(), self.state.next_timer(), self._ambience.next_due()
            if timer and timer[0] <= now:
                outcomes += self._wake_after(self._run_timer(timer[1]))
            elif alarm is not None and alarm <= now:
                outcomes += self._wake_after(self._ambience.ring_next())
            else:
                break
        return outcomes

    def _run_timer(self, key: Key) -> list[Outcome]:
        _kind, subject, name = key
        kind = name.partition(":")[0]
        if is_plugin_name(kind) and kind not in self.plugins.timers:
            self.state.hold_timer(key)  # Its plug-in is switched off, and it waits for that to come back.
            return []
        _due, setter = self.state.get(TIMER, subject, name) or (0, "")
        take = partial(self._turns.take, owner_of(subject) or WORLD, kind="timer", cause=setter or None)

        def stop(turn: Turn) -> None:
            turn.write(key, None)
            if subject == WORLD:
                start_repeating_timers(turn)

        def run_out(turn: Turn) -> None:
            stop(turn)
            run_timer(turn, subject, name)

        def run_or_wait(turn: Turn) -> None:
            if not absence.is_unattended(turn, subject, kind):
                run_out(turn)
            elif not absence.ring_unattended(turn, run_out):
                self.state.hold_timer(key)

        outcomes = take(run_or_wait).outcomes
        if outcomes[0].refused:  # It must stop all the same, or it would ring for ever.
            outcomes += take(stop).outcomes
        return outcomes

    def _wake_after(self, outcomes: list[Outcome]) -> list[Outcome]:
        """Wake the surroundings of each character who moved, and pass the outcomes on."""
        for outcome in outcomes:
            for kind, subject, _detail in outcome.record.changes if outcome.record else ():
                if kind == PLACE.name and subject in self.state.online:
                    self._ambience.wake_near(subject)
        return outcomes

    def repair(self) -> tuple[Outcome, list[Text]]:
        """Mend state that names what the world's files no longer have. Gives the turn, and notes on what it mended."""
        notes: list[Text] = []
        reply = self._turns.take(WORLD, lambda turn: notes.extend(repair(turn, self.state.subjects())), kind="world")
        return reply.outcomes[0], notes

    def reload(self, plan: ReloadPlan) -> tuple[Outcome, list[Text]]:
        """Replace the world's definitions while the game runs."""
        mended = apply_reload(self._turns, plan)
        self.context.grammar = self._grammar_for(self.world)
        self._ambience.start_over()
        return mended

    def rewrite(
        self, character: str | None, values: Mapping[Key, Value | None], *, clock: float | None = None
    ) -> tuple[Outcome, list[Text]]:
        """Write the values of a load or an undo as one turn, and set the clock if one is given."""
        if clock is not None:
            self.clock.set(clock)
        notes: list[Text] = []

        def restore(turn: Turn) -> None:
            notes.extend(rewrite(turn, values))
            start_repeating_timers(turn)  # The save may be older than a plug-in.

        reply = self._turns.take(character or WORLD, restore, kind="load")
        if clock is not None:
            self._ambience.start_over()
        if character in self._parser_memories:
            self.state.release_timers(character)  # They wait while a story is at its end.
            self._parser_memories[character] = ParserMemory()
        return self._wake_after(reply.outcomes)[0], notes

    def strands(self, character: str, room: str, values: Mapping[Key, Value | None] | None = None) -> bool:
        """Whether, with these values in place, there would be no way from that room to the start."""
        turn = Turn(self.context, character, 0, "load", character)
        with turn.supposing(values or {}):
            return not has_way_home(turn, room)
