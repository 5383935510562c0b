"""The narrator as a session sees it: it takes the lines that the engine hands over, and answers for any fault."""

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
from mud.narrator.backstage import Audience, Backstage
from mud.narrator.calling import CallingFlow
from mud.narrator.commands import has_a_rule
from mud.narrator.events import TurnBegan, TurnEnded
from mud.narrator.faults import explain
from mud.narrator.narration import Narration
from mud.narrator.reactions import Reactions
from mud.narrator.rewording import Rewording
from mud.narrator.steering import Bearings
from mud.narrator.turnstile import Turnstile
from mud.text import _

THINKING = _("(The narrator is thinking.)").styled("notice")
NOTHING_COMES_OF_IT = _("Nothing comes of it.")
NOT_ALLOWED = _("The narrator won't take that up. Try something else.")
OUT_OF_CHARACTER = "(Out of character) "

log = logging.getLogger(__name__)


class Flow(Protocol):
    async def play(self, turn: Narration) -> None: ...

    async def retell(self, turn: Narration) -> None: ...


@dataclass
class _Story:
    """What is kept of a character between turns, while they are in the world."""

    bearings: Bearings = field(default_factory=Bearings)
    last: Narration | None = None
    came_to_nothing: bool = True  # Stopped or failed before anything changed.


@dataclass
class Narrator:
    backstage: Backstage
    flow: Flow
    calling: CallingFlow  # Whatever the style, it answers /ooc.
    reactions: Reactions
    rewording: Rewording
    budgets: Budgets | None

    def __post_init__(self) -> None:
        self.observers = self.backstage.observers
        self._stories: dict[str, _Story] = {}
        self._turnstile = Turnstile()

    def prepare_for(self, world: World) -> Callable[[], None]:
        """Read a world's skills, on any thread. Call the result once the engine has that world."""
        skills = load_skills(world.folder / "skills")
        for problem in skills.problems:
            log.warning("A skill is left out. %s:%d: %s", problem.file, problem.line, problem.message)

        def take_up() -> None:
            self.calling.learn(skills)
            self.rewording.take_up_world()

        return take_up

    async def answer(
        self, player: Audience, handoff: Handoff, earlier: Sequence[Outcome], hurry: asyncio.Event
    ) -> None:
        story = self._stories.setdefault(player.character, _Story())
        story.last = turn = Narration(self.backstage, player, handoff, earlier)
        turn.reminders = story.bearings.note_line(turn.view, handoff)
        await self._play(story, turn, hurry)

    async def retry(self, player: Audience, hurry: asyncio.Event) -> None:
        story = self._stories.get(player.character)
        if story is None or (turn := story.last) is None or turn.chronicle.is_taken_back:
            player.tell(_("There is nothing to retell. /retry works straight after a line that the narrator took."))
            return
        turn.start_telling()
        await turn.chronicle.take_back_prose()
        if story.came_to_nothing:
            await self._play(story, turn, hurry)
        else:
            await self._run(turn, self.flow.retell, hurry)

    async def step_aside(self, player: Audience, words: str, hurry: asyncio.Event) -> None:
        turn = Narration(self.backstage, player, Handoff(words))
        turn.is_in_the_story = False
        turn.chronicle.line, turn.chronicle.heard_by = OUT_OF_CHARACTER + words, ()
        self.move_on(player.character)
        await self._run(turn, self.calling.step_aside, hurry)

    def done_so_far(self, character: str) -> list[str]:
        story = self._stories.get(character)
        return (
            [deed.text for deed in story.last.deeds if deed.text and not deed.refused] if story and story.last else []
        )

    def move_on(self, character: str) -> None:
        """The last turn can no longer be told again."""
        if story := self._stories.get(character):
            story.last = None

    def witness(self, player: Audience, outcome: Outcome) -> None:
        """See an outcome of this player's."""
        if story := self._stories.get(player.character):
            story.bearings.witness(outcome)
        # In a turn of the narrator's, its prose gives the reaction.
        if player.character not in self.backstage.engine.stage.company.narrating:
            self.reactions.witness(player, outcome)

    def forget(self, character: str) -> None:
        self._stories.pop(character, None)
        self.reactions.cancel(character)

    async def close(self) -> None:
        await self.reactions.close()
        await self.rewording.close()

    async def _play(self, story: _Story, turn: Narration, hurry: asyncio.Event) -> None:
        engine, fault = turn.engine, None
        self.reactions.cancel(turn.character)
        engine.hold_fight(turn.character, True)
        try:
            fault = await self._run(turn, self._take_turn, hurry)
            if fault and not turn.deeds and not turn.teller.shown:
                turn.fall_back()
        finally:
            engine.hold_fight(turn.character, False)
            is_untold = fault is not None or not turn.teller.shown
            story.came_to_nothing = is_untold and not any(deed.changed for deed in turn.deeds)
        if any(withheld.reason == "untrue" for withheld in turn.teller.withheld):
            story.bearings.note_invention()
        self.rewording.take_up_secrets(turn.view)

    async def _take_turn(self, turn: Narration) -> None:
        await self.flow.play(turn)
        if not turn.deeds and has_a_rule(turn.view, turn.handoff):
            turn.fall_back()  # A model's words are no substitute for the roll.

    async def _run(
        self, turn: Narration, work: Callable[[Narration], Awaitable[None]], hurry: asyncio.Event
    ) -> Fault | None:
        is_allowed, fault = False, None
        turn.observe(TurnBegan())

        async def moderated() -> None:
            nonlocal is_allowed
            if is_allowed := await self.backstage.moderator.allows(turn.handoff.line):
                await self._turnstile.pass_through()
                await work(turn)
            else:
                turn.tell(NOT_ALLOWED)

        try:
            try:
                await turn.pace.keep(moderated(), turn.teller, hurry, lambda: turn.player.tell(THINKING))
            except ModelError as error:
                log.info("A turn of %s's failed: %s", turn.mind.name, error)
                fault = error.fault
            turn.teller.end_round()
        finally:
            if is_allowed:
                turn.chronicle.note_prose(turn.teller.prose)
            turn.observe(TurnEnded(turn.teller.prose, fault))
        if fault:
            turn.tell(explain(fault))
        elif not turn.pace.has_answered:
            turn.tell(NOTHING_COMES_OF_IT)
        if is_allowed and not fault:
            turn.mind.end_turn()
        return fault
