"""One narrated turn: its state, and the operations that a style may use in it."""

from __future__ import annotations

import inspect
import json
import logging
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ParamSpec, TypeVar

from mud.agent import events
from mud.agent.loop import Compact, run_agent
from mud.agent.model import Message, Request, ToolCall
from mud.agent.prose import sentences_of
from mud.agent.styles import Style
from mud.agent.tools import Toolbox
from mud.character_memory.prompt_context import MemoryContext
from mud.engine.core.outcomes import Handoff, Outcome
from mud.engine.core.turn import Action
from mud.engine.core.view import View
from mud.engine.rules.companions import companions_of
from mud.languages import catalogue_for
from mud.narrator.command_checks import is_understood, listeners_of
from mud.narrator.events import Acted, Event, LoreUsed, Recalled
from mud.narrator.lore.selection import ChosenLore
from mud.narrator.output_filter import OutputFilter
from mud.narrator.reminders import Reminders
from mud.narrator.services import Audience, NarratorServices
from mud.narrator.timing import TurnTimer
from mud.narrator.truth.check import false_claim
from mud.narrator.turn_log import TurnLog
from mud.text import Text

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

Observer = Callable[["Narration", Event], None]


@dataclass(frozen=True, slots=True)
class ActionResult:
    """What came of one action that the model chose."""

    text: str  # The engine's report.
    refused: bool
    changed: bool  # A roll is a change too.


class Narration:
    """One player's line as the narrator handles it.

    A flow changes the world only through `act` and `run`, and shows a model's text only through `output`.
    """

    def __init__(
        self,
        services: NarratorServices,
        player: Audience,
        handoff: Handoff,
        earlier: Sequence[Outcome] = (),
        observers: Sequence[Observer] = (),
    ) -> None:
        """`earlier` holds the outcomes of the part of the line that the engine ran by itself."""
        self.services = services
        self.engine = services.engine
        self.player = player
        self.character = player.character
        self.handoff = handoff
        self._observers = observers
        self.reminders = Reminders()
        self.outcomes = list(earlier)
        self.actions: list[ActionResult] = []
        self.rolled_for: set[str] = set()
        self.in_character = True  # The truth filter is off for /ooc, which may discuss what could happen.
        self.memory = services.memories[self.character]
        self.log = TurnLog(self.memory, handoff.line, listeners_of(self.view, handoff), continues=bool(earlier))
        self.is_retry = False
        self.is_grounded: Callable[[str], bool] = lambda sentence: True  # A style's own check of the prose.
        self.log.companions = [npc.id for npc in companions_of(self.view)]
        self.reset_output()

    def reset_output(self) -> None:
        """Start with no prose and a fresh deadline, as /retry does."""
        # A cycle would keep the turn, and its player's memory, until a full collection.
        self.output = OutputFilter(
            _weakly(self.is_true), self.services.moderator, _weakly(self._show), _weakly(self.observe)
        )
        self.lore_used: list[ChosenLore] = []
        self.timer = TurnTimer(self.services.turn_seconds)

    @property
    def view(self) -> View:
        return self.engine.view(self.character)

    @property
    def deadline(self) -> float:
        return self.timer.deadline

    @property
    def report(self) -> str:
        """Everything that the engine has told the player in this turn."""
        return self._words_of(self.outcomes)

    def tell(self, *lines: Text) -> None:
        """Send the game's own text to the player, unfiltered, and log it."""
        self.log.add_notice(self._rendered(lines))
        self._show(*lines)

    def act(self, command: str) -> ActionResult:
        """Run an in-world command or an interaction's id as the player."""
        is_shown = is_understood(self.view, command)
        call = ToolCall("mud_action", json.dumps({"command": command}, ensure_ascii=False))
        return self._commit(call, self.engine.act(self.character, command), shows_refusal=is_shown)

    def run(self, action: Action) -> ActionResult:
        """Run a function of `mud.engine.improvisation`. Its refusals are for the model, and are not shown."""
        return self._commit(_call_for(action), self.engine.run(self.character, action), shows_refusal=False)

    def fall_back(self) -> None:
        """Answer the line as the engine would with no narrator."""
        if self.handoff.instead:
            call = ToolCall("mud_action", json.dumps({"command": self.handoff.instead}, ensure_ascii=False))
            self._commit(call, self.engine.fall_back(self.character, self.handoff), shows_refusal=True)
        else:
            self.tell(
                *(line for outcome in self.engine.fall_back(self.character, self.handoff) for line in outcome.report)
            )

    def is_true(self, sentence: str, before: str = "") -> bool:
        """Whether a sentence passes the truth filter. `before` is the prose that precedes it."""
        if not self.is_grounded(sentence):
            return False
        return not self.in_character or not false_claim(
            sentence, self.view, self.outcomes, self.services.names, before, typed=self.handoff.line
        )

    async def may_store(self, text: str) -> bool:
        """Whether a model's text is plain, true and allowed, and so may be stored in the world."""
        sentences = sentences_of(text)
        is_plain = "".join(sentences).split() == text.split()
        return is_plain and all(map(self.is_true, sentences)) and await self.services.moderator.allows(text)

    async def confirm(self, question: Text) -> bool:
        """Ask the player a yes-or-no question. The deadline is paused meanwhile."""
        self.engine.hold_fight(self.character, False)  # Otherwise, not answering would pause a fight for ever.
        with self.timer.paused():
            agreed = await self.player.confirm(question)
        self.engine.hold_fight(self.character, True)
        return agreed

    async def context_for(self, npcs: Sequence[str] = (), fixed_tokens: int = 0, **bounds: Any) -> MemoryContext:
        """Retrieve memories for the line. `bounds` are those of `CharacterMemory.context_for`."""
        line = self.log.line
        found = await self.memory.context_for(line, npcs, fixed_tokens, **bounds)
        found = replace(found, window=self.log.without_this_turn(found.window))
        self.log.add_line()
        self.observe(Recalled(found))
        return found

    async def lore(self, tokens: int, *npcs: str) -> list[ChosenLore]:
        """The lore that bears on this line, most relevant first and within `tokens`. It is recorded as used.

        Name the NPCs who will speak, by id, to have what only they know as well.
        """
        if self.services.lore.is_empty:
            return []
        last_turns = f"{await self.memory.last_turns()}\n{self.report}"
        chosen = await self.services.lore.choose(lambda: self.view, self.handoff.line, last_turns, tokens, npcs)
        if chosen:
            self.lore_used += chosen
            self.observe(LoreUsed(chosen))
        return chosen

    def request(self, messages: Sequence[Message], **fields: Any) -> Request:
        """A request with this turn's payer and deadline."""
        return Request(tuple(messages), payer=self.memory.payer, deadline=self.deadline, **fields)

    async def narrate(
        self, messages: Sequence[Message], max_tokens: int | None = None, temperature: float | None = None
    ) -> str:
        """Stream the model's reply to the player, with no tools, and return the prose that was shown."""
        await self.run_loop(self.request(messages, max_tokens=max_tokens, temperature=temperature), Toolbox())
        return self.output.prose

    async def run_loop(
        self, request: Request, toolbox: Toolbox, style: Style | None = None, compact: Compact | None = None
    ) -> None:
        """Run the agent loop, showing its prose as it comes. Raises ModelError."""
        self.timer.may_still_act = bool(toolbox.specs)
        model = self.services.model
        result = await run_agent(
            model,
            request,
            toolbox,
            emit=self._on_event,
            style=style,
            context=self,
            compact=compact,
            user_names=[self.memory.name],
        )
        if result.error:
            raise result.error

    def observe(self, event: Event) -> None:
        """Send an event to every observer. One that raises is logged and does not affect the turn."""
        for observer in self._observers:
            try:
                observer(self, event)
            except Exception:
                log.exception("An observer of the narrator failed")

    def _show(self, *lines: Text) -> None:
        self.timer.has_answered = True
        self.player.tell(*lines, is_aside=False)

    async def _on_event(self, event: events.Event) -> None:
        self.observe(event)
        match event:
            case events.RoundStarted(request=request):
                self.output.begin_round(request)
            case events.Sentence(text):
                await self.output.feed(text)
            case events.Replied(reply):
                self.log.reasoning = reply.reasoning
                self.memory.note_usage(reply.usage.prompt)
            case events.RoundEnded():
                self.output.end_round()

    def _commit(self, call: ToolCall, outcomes: list[Outcome], shows_refusal: bool) -> ActionResult:
        refused = any(outcome.refused for outcome in outcomes if outcome.actor == self.character)
        done = ActionResult(self._words_of(outcomes), refused, any(outcome.record for outcome in outcomes))
        if shows_refusal or not all(outcome.refused for outcome in outcomes):
            self.log.add_line()
            self.outcomes += outcomes
            self.actions.append(done)
            self.timer.has_answered |= bool(done.text)
            self.player.publish(*outcomes, is_aside=False)
            self.log.listeners = listeners_of(self.view, self.handoff)  # The deed may have addressed someone.
            self.log.add_action(call, done.text)
        self.observe(Acted(call, outcomes))
        return done

    def _words_of(self, outcomes: Sequence[Outcome]) -> str:
        """The outcomes' text, as the player read it."""
        return self._rendered([line for outcome in outcomes for line in outcome.told.get(self.character, ())])

    def _rendered(self, lines: Sequence[Text]) -> str:
        return "\n".join(line.render(catalogue_for(self.player.language)) for line in lines)


def _call_for(action: Action) -> ToolCall:
    """The tool call to record for an action. Each tool has the name and parameters of the engine's function."""
    bound = action if isinstance(action, partial) else partial(action)
    _turn, *arguments = (
        inspect.signature(bound.func).bind_partial(None, *bound.args, **bound.keywords).arguments.items()
    )
    return ToolCall(bound.func.__name__, json.dumps(dict(arguments), ensure_ascii=False))


def _weakly(method: Callable[P, T]) -> Callable[P, T]:
    """A bound method that does not keep its object alive."""
    reference = weakref.WeakMethod(method)

    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        if (bound := reference()) is None:
            raise ReferenceError("The turn has ended.")
        return bound(*args, **kwargs)

    return call
