"""MSSP: the server's details, for the crawlers of MUD lists."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from telnetlib3.mud import mssp_encode

from mud.session.game import Game
from mud.session.terminal.charsets import CHARSETS
from mud.session.terminal.text import plain

_ABILITIES = ("ANSI", "GMCP", "MCCP", "UTF-8", "XTERM 256 COLORS", "XTERM TRUE COLORS")


@dataclass(frozen=True)
class ServerInfo:
    """A game and the ports that it listens on, which encode as MSSP variables."""

    game: Game
    ports: Mapping[str, int]  # PORT, and SSL for telnet over TLS.
    started: float = field(default_factory=time.time)

    def encoded(self) -> bytes:
        world = self.game.engine.world
        variables = {
            "NAME": plain(world.settings.title),
            "PLAYERS": len(self.game.players),
            "UPTIME": int(self.started),  # Despite its name, the time of starting.
            "CODEBASE": "Hearthwick",
            "FAMILY": "Custom",
            "ROOMS": len(world.rooms),
            "MOBILES": len(world.npcs),
            "OBJECTS": len(world.items),
            "REGISTRATION": self.game.auth.admission.registration,
            "GUESTS": int(self.game.auth.admission.allows_guests),
            **{name: port for name, port in self.ports.items() if port},
            **dict.fromkeys(_ABILITIES, 1),
        }
        # Of several values, the last is the default.
        return mssp_encode({**{name: str(value) for name, value in variables.items()}, "CHARSET": [*CHARSETS][::-1]})
