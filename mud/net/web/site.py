"""The context that the web port's handlers share."""

from dataclasses import dataclass
from pathlib import Path

from mud.agent.api.factory import Api
from mud.net.web.run_recorder import RunRecorder
from mud.net.web.settings import WebSettings
from mud.session.game import Game


@dataclass(frozen=True, slots=True)
class WebContext:
    """The running game and the settings that request handlers use."""

    game: Game
    api: Api | None
    recorder: RunRecorder
    media: Path
    settings: WebSettings
    host: str
    port: int
