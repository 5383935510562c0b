"""Tells whoever asked for a build how it is going, and the admins when there is something to decide."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mud.building.builder.events import Build, BuildEnded, Event, StepBegan
from mud.text import _, verbatim

if TYPE_CHECKING:
    from mud.session.game import Game

STEPS = {
    "plan": _("reading the neighbours, and planning"),
    "write": _("writing"),
    "check": _("checking and playtesting"),
    "mend": _("mending"),
}


class BuildNews:
    def __init__(self, game: Game) -> None:
        self._players = game.players

    def tell(self, build: Build, event: Event) -> None:
        author = self._players.get(build.character)
        match event:
            case StepBegan(step) if author:
                author.tell(_("Build {number}: {step}.", number=build.number, step=STEPS[step]).styled("notice"))
            case BuildEnded(_summary, fault) if fault and author:
                author.tell(_("Build {number} failed. {why}", number=build.number, why=fault).styled("notice"))
            case BuildEnded(summary, ""):
                news = _(
                    "Build {number}, for {name}, waits for an admin. /build show {number} has its diff.",
                    number=build.number,
                    name=build.name,
                )
                for player in self._players.values():
                    if player.is_admin or player is author:
                        player.tell(*[verbatim(summary)] * bool(summary), news.styled("notice"))
