"""The narrator's entry point: takes the lines that the engine hands off, and handles /retry, /ooc and faults."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from mud.agent.budget import Budgets
from mud.agent.model import Fault, ModelError
from mud.agent.skills import load_skills
from mud.content.world import World
from mud.engine.core.outcomes import Handoff, Outcome
from mud.narrator.background.generated_text import GeneratedText
from mud.narrator.background.npc_reactions import NpcReactions
from mud.narrator.background.read_ahead import ReadAhead
from mud.narrator.command_checks import has_default_rule
from mud.narrator.events import TurnBegan, TurnEnded
from mud.narrator.fault_messages import explain
from mud.narrator.lore.selection import ChosenLore
from mud.narrator.narration import Narration, Observer
from mud.narrator.reminders import ReminderTracker
from mud.narrator.services import Audience, NarratorServices
from mud.narrator.timing import TurnRateLimiter
from mud.narrator.tool_styles.flow import ToolFlow
from mud.text import _

THINKING = _("(The narrator is thinking.)").styled("notice")
NOTHING_COMES_OF_IT = _("Nothing comes of it.")
NOT_ALLOWED = _("The narrator won't take that up. Try something else.")
OUT_OF_CHARACTER = "(Out of character) "

log = logging.getLogger(__name__)


class NarrationFlow(Protocol):
    """How a style conducts a turn: `ToolFlow`, or the `pick` style's flow."""

    async def play(self, turn: Narration) -> None:
        """Choose and run the line's actions, and narrate them. Raises ModelError."""

    async def retell(self, turn: Narration) -> None:
        """Narrate a finished turn again, running no actions."""


@dataclass
class _CharacterState:
    """What the narrator keeps about an online character between turns."""

    tracker: ReminderTracker = field(default_factory=ReminderTracker)
    last: Narration | None = None
    can_start_over: bool = True  # The last turn stopped or failed before anything changed.
    lore_used: Sequence[ChosenLore] = ()  # By the last turn of the story.
    was_filtered: bool = False  # The provider's moderation refused the last turn.


@dataclass
class Narrator:
    """Runs narrated turns for all players. In its methods, `hurry` is set when the player types another line."""

    services: NarratorServices
    flow: NarrationFlow
    tool_flow: ToolFlow  # Whatever the style, it answers /ooc.
    reactions: NpcReactions
    generated_text: GeneratedText
    budgets: Budgets | None
    read_ahead: ReadAhead | None = None

    def __post_init__(self) -> None:
        self.observers: list[Observer] = []
        self._characters: dict[str, _CharacterState] = {}
        self._rate_limiter = TurnRateLimiter()

    @property
    def is_ready(self) -> bool:
        return self.services.model.status().state == "ready"

    def prepare_for(self, world: World) -> Callable[[], None]:
        """Read a world's skills and lore, on any thread. Call the result once the engine has switched to that world."""
        skills = load_skills(world.folder / "skills")
        for problem in skills.problems:
            log.warning("A skill is left out. %s:%d: %s", problem.file, problem.line, problem.message)

        use_lore = self.services.lore.prepare_for(world)

        def apply() -> None:
            use_lore()
            self.tool_flow.set_skills(skills)
            self.generated_text.load_world()

        return apply

    async def answer(
        self, player: Audience, handoff: Handoff, earlier: Sequence[Outcome], hurry: asyncio.Event
    ) -> None:
        """Handle a line that the engine handed off. `earlier` is what the engine had already done with it."""
        state = self._characters.setdefault(player.character, _CharacterState())
        state.last = turn = Narration(self.services, player, handoff, earlier, self.observers)
        turn.reminders = state.tracker.note_line(turn.view, handoff)
        await self._play(state, turn, hurry)

    async def retry(self, player: Audience, hurry: asyncio.Event) -> None:
        """Narrate the last turn again, or start it over if it failed before changing anything."""
        state = self._characters.get(player.character)
        if state is None or (turn := state.last) is None or turn.log.is_rewound:
            player.tell(_("There is nothing to retell. /retry works straight after a line that the narrator took."))
            return
        turn.is_retry = True
        turn.reset_output()
        await turn.log.remove_prose()
        if state.can_start_over:
            await self._play(state, turn, hurry)
        else:
            await self._run(turn, self.flow.retell, hurry)

    async def answer_ooc(self, player: Audience, words: str, hurry: asyncio.Event) -> None:
        """Answer an out-of-character question."""
        turn = Narration(self.services, player, Handoff(words), observers=self.observers)
        turn.in_character = False
        turn.log.line, turn.log.listeners, turn.log.companions = OUT_OF_CHARACTER + words, (), ()
        self.disable_retry(player.character)
        await self._run(turn, self.tool_flow.answer_ooc, hurry)

    def lore_used(self, character: str) -> Sequence[ChosenLore]:
        """The lore in the prompt of the character's latest narrated turn, not counting /ooc."""
        state = self._characters.get(character)
        return state.lore_used if state else ()

    def completed_actions(self, character: str) -> list[str]:
        """The engine's reports of the latest turn's successful actions, for /stop."""
        state = self._characters.get(character)
        return (
            [deed.text for deed in state.last.actions if deed.text and not deed.refused] if state and state.last else []
        )

    def disable_retry(self, character: str) -> None:
        """Forget the last turn, so that /retry no longer applies to it."""
        if state := self._characters.get(character):
            state.last = None

    def witness(self, player: Audience, outcome: Outcome) -> None:
        """Note one of the player's outcomes, for reminders and NPC reactions."""
        if state := self._characters.get(player.character):
            state.tracker.witness(outcome)
        # During a narrated turn, the prose gives the reaction.
        if player.character not in self.services.engine.context.transient.narrating:
            self.reactions.witness(player, outcome)

    def expect_line(self, character: str) -> None:
        """The player has been answered, or has just arrived, and may type free words next."""
        if self.read_ahead and self.is_ready:
            self.read_ahead.start(character)

    def forget(self, character: str) -> None:
        """Drop the state of a character who has left."""
        self._characters.pop(character, None)
        if self.read_ahead:
            self.read_ahead.cancel(character)
        self.reactions.cancel(character)

    async def close(self) -> None:
        if self.read_ahead:
            self.read_ahead.close()
        await self.services.lore.close()
        await self.reactions.close()
        await self.generated_text.close()

    async def _play(self, state: _CharacterState, turn: Narration, hurry: asyncio.Event) -> None:
        engine, fault = turn.engine, None
        self.reactions.cancel(turn.character)
        if self.read_ahead:
            self.read_ahead.cancel(turn.character)
        engine.hold_fight(turn.character, True)
        try:
            fault = await self._run(turn, self._take_turn, hurry)
            if fault and fault is not Fault.FILTERED and not turn.actions and not turn.output.shown:
                turn.fall_back()
        finally:
            engine.hold_fight(turn.character, False)
            is_untold = fault is not None or not turn.output.shown
            state.can_start_over = is_untold and not any(deed.changed for deed in turn.actions)
        if any(withheld.reason == "untrue" for withheld in turn.output.withheld):
            state.tracker.note_invention()
        self.generated_text.queue_unlocked_topics(turn.view)

    async def _take_turn(self, turn: Narration) -> None:
        await self.flow.play(turn)
        if not turn.actions and has_default_rule(turn.handoff):
            turn.fall_back()  # A model's words are no substitute for the roll.

    async def _run(
        self, turn: Narration, work: Callable[[Narration], Awaitable[None]], hurry: asyncio.Event
    ) -> Fault | None:
        is_allowed, fault, reason, is_stopped = False, None, "", False
        turn.observe(TurnBegan())

        async def moderated() -> None:
            nonlocal is_allowed, reason
            if is_allowed := await self.services.moderator.allows(turn.handoff.line):
                await self._rate_limiter.wait()
                await work(turn)
            else:
                reason, turn.timer.has_answered = "Moderation refused the line.", True
                turn.player.tell(NOT_ALLOWED)  # Not `turn.tell`, which would log the line.

        def show_thinking() -> None:
            turn.player.tell(THINKING, is_aside=False)  # It is no part of the history.

        try:
            try:
                await turn.timer.run(moderated(), turn.output, hurry, show_thinking)
            except ModelError as error:
                log.info("A turn of %s's failed: %s", turn.memory.name, error)
                fault, reason = error.fault, error.detail or str(explain(error.fault))
            turn.output.end_round()
        except asyncio.CancelledError:
            is_stopped = True
            raise
        except Exception as error:
            reason = f"The narrator broke ({type(error).__name__}); the log has the cause."
            raise
        finally:
            if is_allowed:
                turn.log.add_prose(turn.output.prose)
            if turn.in_character and (state := self._characters.get(turn.character)):
                state.lore_used = turn.lore_used
            turn.observe(TurnEnded(turn.output.prose, fault, reason, is_stopped))
        await self._recover_from_filter(turn, fault is Fault.FILTERED)
        if fault:
            turn.tell(explain(fault))
        elif not turn.timer.has_answered:
            turn.tell(NOTHING_COMES_OF_IT)
        if is_allowed and not fault:
            turn.memory.end_turn()
        return fault

    async def _recover_from_filter(self, turn: Narration, is_filtered: bool) -> None:
        """Keep what a provider's moderation refused out of later prompts, or it would refuse those too."""
        state = self._characters.get(turn.character) or _CharacterState()
        was_filtered, state.was_filtered = state.was_filtered, is_filtered
        if is_filtered:
            state.last = None
            await turn.log.forget()
            if was_filtered:  # Twice running, so the cause is probably an earlier turn.
                await turn.memory.shrink_window()
