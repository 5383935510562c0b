"""The parts of a running server that the web port shows."""

from dataclasses import dataclass
from pathlib import Path

from mud.agent.api.factory import Api
from mud.net.web.run_recorder import Recorder
from mud.net.web.settings import WebSettings
from mud.session.game import Game


@dataclass(frozen=True, slots=True)
class Site:
    game: Game
    api: Api | None
    recorder: Recorder
    media: Path
    settings: WebSettings
    host: str
    port: int
