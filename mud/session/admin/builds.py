"""Builds inside a running game: progress messages, and accepting, rejecting or reverting the result."""

from collections.abc import Callable, Mapping

from mud.building.builder.builds import Builder
from mud.building.builder.events import Build, BuildEnded, Event, StepBegan
from mud.building.builder.proposals import CHANGING_FILES, Decision, Proposal
from mud.building.errors import BuildRefused
from mud.building.hot_reload import Reloader
from mud.engine.core.outcomes import Outcome
from mud.session.errors import Denied
from mud.session.player import Player
from mud.store import GameStore
from mud.text import _, verbatim

STEPS = {
    "plan": _("reading the neighbours, and planning"),
    "write": _("writing"),
    "check": _("checking and playtesting"),
    "mend": _("mending"),
}


class BuildReview:
    """Reports a build's progress to its author, and applies an admin's verdict on it."""

    def __init__(self, builder: Builder, reloader: Reloader, store: GameStore, players: Mapping[str, Player]) -> None:
        self.builder = builder
        self._reloader = reloader
        self._audit = store.audit
        self._players = players
        self._lost: dict[str, list[Proposal]] = {}  # By their authors' names, until those have been told.
        builder.observers.append(self._report)

    async def recover(self, announce: Callable[[str], None]) -> None:
        """Find the builds that a crash cut short, and name them on the console."""
        for proposal in await self.builder.recover():
            announce(f"Build {proposal.number}, for {proposal.name}, failed. {proposal.caveats[0]}")
            self._lost.setdefault(proposal.name, []).append(proposal)

    def report_lost(self, outcome: Outcome) -> None:
        """Tell the author of such a build at their first turn, which is their arrival."""
        if self._lost and (author := self._players.get(outcome.actor)):
            for lost in self._lost.pop(author.name, ()):
                news = _("Build {number} failed. {why}", number=lost.number, why=lost.caveats[0])
                author.tell(news.styled("notice"), verbatim(lost.request))

    async def decide(self, decision: Decision, number: int, by: str) -> None:
        """Record a decision on a build, and reload the world if its files changed. Raises `Denied`."""
        try:
            proposal = await self.builder.decide(decision, number, by)
        except BuildRefused as refusal:
            raise Denied(verbatim(str(refusal))) from None
        await self._audit.note(by, decision, f"build {number}", proposal.request)
        if decision in CHANGING_FILES:
            await self._reloader.reload()

    def _report(self, build: Build, event: Event) -> None:
        author = self._players.get(build.character)
        match event:
            case StepBegan(step, percent) if author:
                doing = _("writing, {percent}% done", percent=percent) if percent else STEPS[step]
                author.tell(_("Build {number}: {step}.", number=build.number, step=doing).styled("notice"))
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
