"""Speech: gathers the story in the answer to a line, and has it read aloud as one piece."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from mud.character_memory.memories import Memories
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.engine.player_settings import ON, settings_of
from mud.media.delivery import Delivery, Wish
from mud.media.messages import audio
from mud.media.script import authors_words, script_of
from mud.narrator.events import Event, TurnBegan, TurnEnded
from mud.narrator.narration import Narration
from mud.narrator.services import Audience


@dataclass(slots=True)
class _Answer:
    passages: list[str] = field(default_factory=list)
    has_prose: bool = False
    outcomes_told: int = 0  # Those that the narrator's turn began with.


class Speaker:
    def __init__(self, delivery: Delivery, language: str | None, engine: GameEngine, memories: Memories) -> None:
        """`language` is the voice's only one, if it has only one."""
        self.delivery = delivery
        self._language = language
        self._engine = engine
        self._memories = memories
        self._answers: dict[str, _Answer] = {}

    def speaks(self, language: str) -> bool:
        return self._language in (None, language.replace("_", "-").partition("-")[0].lower())

    def hear(self, character: str, outcomes: Iterable[Outcome]) -> None:
        if self._is_on(character) and self.speaks(self._engine.world.settings.language):
            self._answer(character).passages += authors_words(character, outcomes)

    def watch_narrator(self, turn: Narration, event: Event) -> None:
        character = turn.character
        if isinstance(event, TurnBegan):
            self._answer(character).outcomes_told = len(turn.outcomes)
        elif isinstance(event, TurnEnded) and (task := asyncio.current_task()) and task.cancelling():
            self._answers.pop(character, None)  # By /stop or /load.
        elif isinstance(event, TurnEnded):
            answer = self._answer(character)
            self.hear(character, turn.outcomes[answer.outcomes_told :])
            if event.prose and self.speaks(turn.player.language):
                answer.passages.append(event.prose)
                answer.has_prose = True

    def end_line(self, player: Audience) -> None:
        character = player.character
        answer = self._answers.pop(character, None)
        if not self._is_on(character):
            self.delivery.forget(character)
        elif answer and (script := script_of(answer.passages)):
            payer, owner = self._memories[character].payer, character if answer.has_prose else ""
            self.delivery.wish(player, Wish(script, payer, audio, partial(self._is_on, character), owner))

    def forget(self, character: str) -> None:
        self._answers.pop(character, None)
        self.delivery.forget(character)

    def _answer(self, character: str) -> _Answer:
        return self._answers.setdefault(character, _Answer())

    def _is_on(self, character: str) -> bool:
        return settings_of(self._engine.state, character).voice == ON
