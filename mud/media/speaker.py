"""Decides what is read aloud: authored text and narration, but not the game's messages or anything a player wrote."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from mud.agent.prose import split_sentences
from mud.character_memory.memories import Memories
from mud.engine.core.outcomes import Outcome
from mud.engine.engine import GameEngine
from mud.engine.player_settings import ON, settings_of
from mud.media.delivery import Delivery, MediaRequest
from mud.media.messages import audio
from mud.narrator.events import Event, TurnBegan, TurnEnded
from mud.narrator.narration import Narration
from mud.narrator.services import Audience
from mud.text import verbatim

LONGEST_SCRIPT = 2000
_STORY_STYLES = ("", "room", "speech")
_AS_WRITTEN = verbatim("").template


@dataclass(slots=True)
class _PendingSpeech:
    """The text collected so far from the answer to one command."""

    passages: list[str] = field(default_factory=list)
    has_prose: bool = False
    outcomes_told: int = 0  # Those that the narrator's turn began with.


class Speaker:
    """Collects the story text in the answer to each command, and requests it as one piece of speech."""

    def __init__(self, delivery: Delivery, language: str | None, engine: GameEngine, memories: Memories) -> None:
        """`language` is the voice's language, or None if it speaks any."""
        self.delivery = delivery
        self._language = language
        self._engine = engine
        self._memories = memories
        self._pending: dict[str, _PendingSpeech] = {}

    def speaks(self, language: str) -> bool:
        return self._language in (None, language.replace("_", "-").partition("-")[0].lower())

    def hear(self, character: str, outcomes: Iterable[Outcome]) -> None:
        """Collect the authored text in these outcomes."""
        if self._is_on(character) and self.speaks(self._engine.world.settings.language):
            self._pending_for(character).passages += authored_text(character, outcomes)

    def watch_narrator(self, turn: Narration, event: Event) -> None:
        """Collect a narrator turn's outcomes and prose, unless the turn was cancelled."""
        character = turn.character
        if isinstance(event, TurnBegan):
            self._pending_for(character).outcomes_told = len(turn.outcomes)
        elif isinstance(event, TurnEnded) and (task := asyncio.current_task()) and task.cancelling():
            self._pending.pop(character, None)  # By /stop or /load.
        elif isinstance(event, TurnEnded):
            pending = self._pending_for(character)
            self.hear(character, turn.outcomes[pending.outcomes_told :])
            if event.prose and self.speaks(turn.player.language):
                pending.passages.append(event.prose)
                pending.has_prose = True

    def end_line(self, player: Audience) -> None:
        """After a command, request speech for the text collected."""
        character = player.character
        pending = self._pending.pop(character, None)
        if not self._is_on(character):
            self.delivery.forget(character)
        elif pending and (script := script_of(pending.passages)):
            payer, owner = self._memories[character].payer, character if pending.has_prose else ""
            self.delivery.request(player, MediaRequest(script, payer, audio, partial(self._is_on, character), owner))

    def forget(self, character: str) -> None:
        self._pending.pop(character, None)
        self.delivery.forget(character)

    def _pending_for(self, character: str) -> _PendingSpeech:
        return self._pending.setdefault(character, _PendingSpeech())

    def _is_on(self, character: str) -> bool:
        return settings_of(self._engine.state, character).voice == ON


def authored_text(character: str, outcomes: Iterable[Outcome]) -> list[str]:
    """The lines sent to a character that are the world author's own text."""
    lines = (line for outcome in outcomes for line in outcome.told.get(character, ()))
    return [str(line) for line in lines if line.template == _AS_WRITTEN and line.style in _STORY_STYLES]


def script_of(passages: Sequence[str]) -> str:
    """The text to speak: a line for each passage, cut at the last whole sentence that fits."""
    lines: list[str] = []
    room_left = LONGEST_SCRIPT
    for passage in passages:
        line = " ".join(passage.split())
        if len(line) > room_left:
            sentences = split_sentences(line[: max(room_left, 0)])
            lines.append("".join(sentences[:-1] or ([] if lines else sentences)).strip())
            break
        lines.append(line)
        room_left -= len(line) + 1
    return "\n".join(line for line in lines if any(map(str.isalnum, line)))[:LONGEST_SCRIPT]
