"""Labelled lines played in the whole game, from a session's input to its prompt."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory

from labelled_lines import WORLDS, Labelled

from mud.cli.settings import Settings
from mud.cli.startup.wiring import open_game
from mud.engine.core.outcomes import Outcome
from mud.engine.player_settings import PlayerSettings
from mud.narrator.events import Acted, Event
from mud.narrator.narration import Narration
from mud.narrator.narrator import THINKING
from mud.session.auth.identity import Identity
from mud.session.connection import InputPrompt, Line
from mud.session.session import PROMPT, Session


@dataclass
class Played:
    labelled: Labelled
    said: str = ""
    to_outcome: float = 0  # Seconds until the engine's report, or else the first of the answer.
    in_all: float = 0
    was_asked: bool = False
    outcomes: list[Outcome] = field(default_factory=list)

    @property
    def mattered(self) -> bool:
        """Whether the narrator got a roll or a mark out of the engine."""
        return any(event.verb in ("roll", "mark") for outcome in self.outcomes for event in outcome.events)


class Keyboard:
    address = "127.0.0.1"
    is_piped = True

    def __init__(self) -> None:
        self.heard: list[tuple[float, str]] = []
        self.prompts = asyncio.Queue[InputPrompt]()

    def send(self, lines: Sequence[Line], prompt: InputPrompt | None) -> None:
        if text := "\n".join(line.words for line in lines if line.words != str(THINKING)):
            self.heard.append((time.perf_counter(), text))
        if prompt:
            self.prompts.put_nowait(prompt)

    def apply_settings(self, settings: PlayerSettings) -> None:
        """Nothing is wrapped or coloured."""

    def resume_input(self) -> None:
        """One line is typed at a time, so input is never held up."""

    def close(self) -> None:
        self.prompts.put_nowait(PROMPT)


async def played(world: str, lines: Sequence[Labelled], model: str) -> AsyncIterator[Played]:
    """Each line starts from the same save. A request to confirm is declined."""
    with TemporaryDirectory() as data:
        flags = {"world": WORLDS[world], "data": data, "narrator": "local", "local_model": model, "no_throttle": True}
        settings = Settings.model_validate(flags)
        async with open_game(settings, lambda news: print(news, file=sys.stderr)) as wired:
            game, keyboard = wired.game, Keyboard()
            wired.start_models()
            await wired.models_settled()
            assert game.narrator and game.memories.embedder
            await game.memories.embedder.embed(["ready"])
            outcomes: list[Outcome] = []

            def observe(_turn: Narration, event: Event) -> None:
                outcomes.extend(event.outcomes if isinstance(event, Acted) else ())

            async def type_in(line: str) -> InputPrompt:
                session.receive(line)
                return await keyboard.prompts.get()

            game.narrator.observers.append(observe)
            session, character = Session(game, keyboard), await game.store.accounts.reserve("play")
            session.start(Identity(character, "Ada"))
            await keyboard.prompts.get()
            await type_in("/save start")
            for labelled in lines:
                await type_in("/load start")
                game.publish(*labelled.set_scene(game.engine, character))
                await type_in("look")
                keyboard.heard.clear()
                outcomes.clear()
                started = time.perf_counter()
                prompt = await type_in(labelled.line)
                ended, heard = time.perf_counter(), [*keyboard.heard, (time.perf_counter(), prompt.words.strip("> "))]
                said = "\n".join(text for _, text in heard).strip()
                was_asked = "Do you mean" in said
                yield Played(labelled, said, heard[0][0] - started, ended - started, was_asked, list(outcomes))
                if was_asked:
                    await type_in("no")
            await game.close()
