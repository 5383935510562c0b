"""/build: runs the builder agent from inside the game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from mud.building.builder.context import load_profile
from mud.building.builder.proposals import MOST_PENDING, Decision
from mud.building.builder.subcommands import Subcommand, parse_subcommand
from mud.building.errors import BuildRefused
from mud.engine.engine import GameEngine
from mud.session.admin.builds import BuildReview
from mud.session.auth.authenticator import Authenticator
from mud.session.commands.command import command, require_role
from mud.session.connection import DIFF
from mud.session.errors import Denied
from mud.session.player import Player
from mud.store import GameStore
from mud.text import _, verbatim

LONGEST_DIFF = 100_000
USAGE = (
    _("  /build REQUEST  has a model add to the world; --for NAME fits it to a player"),
    _("  /build  lists the builds"),
    _("  /build show N  shows one's diff"),
    _("  /build stop  ends yours"),
    _("  /build accept N, /build reject N  decide, for an admin; give several numbers, or all"),
    _("  /build revert N, /build reopen N  take back an acceptance, or a rejection"),
)

_FOR = re.compile(r"(?:^|\s)--for(?:[=\s]+(\S+)|$)", re.IGNORECASE)


@dataclass(frozen=True)
class BuildCommands:
    """/build and its subcommands."""

    engine: GameEngine
    store: GameStore
    auth: Authenticator
    builds: BuildReview

    @command("build", "[REQUEST]", role="builder")
    async def build(self, player: Player, argument: str) -> None:
        """Have a model add to the world, for an admin to accept.

        For example: /build add a haunted mill east of the quay, with a quest. Add --for NAME to fit it to a player. It
        carries on if you leave, and needs a capable model.

        /build alone lists the builds. /build show N has one's diff, and /build stop ends yours. An admin can
        /build accept N or /build reject N, and take those back with /build revert N and /build reopen N.
        """
        try:
            if subcommand := parse_subcommand(_FOR.sub("", argument, count=1)):
                await self._act(player, subcommand)
            else:
                await self._start(player, argument)
        except BuildRefused as refusal:
            raise Denied(verbatim(str(refusal))) from None

    async def _start(self, player: Player, argument: str) -> None:
        profile = None
        if target := _FOR.search(argument):
            account = await self.auth.find(target[1] or "")
            if account is None:
                raise Denied(_("--for needs the name of an account."))
            profile = await load_profile(account.character, self.engine, self.store)
        request = _FOR.sub("", argument, count=1).strip().strip('"“”')
        room = self.engine.view(player.character).room
        begun = await self.builds.builder.start(request, player.name, player.character, room=room, profile=profile)
        player.tell(_("Build {number} has begun. It carries on if you leave.", number=begun.number))
        await self.store.audit.note(
            player.name, "build", f"build {begun.number}", f"(for {profile.name}) {request}" if profile else request
        )

    async def _act(self, player: Player, subcommand: Subcommand) -> None:
        action, numbers = subcommand.name, subcommand.numbers
        if not action:
            player.tell(_("No build was started. If that was a request, put it in quotation marks."), *USAGE)
        elif action == "help":
            player.tell(*USAGE)
        elif action == "list":
            lines = [verbatim(str(proposal)) for proposal in await self.builds.builder.recent()]
            for each in self.builds.builder.running:
                lines.append(verbatim(f"{each.number}. under way, for {each.name}: {each.request[:200]}"))
            player.tell(*lines or [_("There are no builds yet. /help build says how to ask for one.")])
        elif action == "stop":
            running = [each.number for each in self.builds.builder.running if subcommand.is_for_all]
            if not (numbers or running):
                await self._stop(player, None)
            for number in numbers or running:
                await self._stop(player, number)
        elif action == "show" and len(numbers) == 1:
            await self._show(player, numbers[0])
        elif action in ("accept", "reject") and subcommand.is_for_all:
            pending = [each.number for each in await self.builds.builder.pending()]
            await self._decide(player, cast(Decision, action), pending)
        elif action != "show" and 0 < len(numbers) <= MOST_PENDING:
            await self._decide(player, cast(Decision, action), numbers)
        else:
            raise Denied(_("Say which, as in: /build {action} 1. /build lists them.", action=action))

    async def _decide(self, player: Player, decision: Decision, numbers: Sequence[int]) -> None:
        """Decide on each build in turn. One that is refused does not hold up the rest."""
        await require_role("admin", player, self.auth)
        if not numbers:
            player.tell(_("No build is waiting for an admin."))
        for number in numbers:
            try:
                await self.builds.decide(decision, number, player.name)
            except Denied as denial:
                player.tell(_("Build {number} is left as it was. {why}", number=number, why=denial.reason))
            else:
                player.tell(verbatim(str(await self.builds.builder.find(number))))

    async def _show(self, player: Player, number: int) -> None:
        proposal = await self.builds.builder.find(number)
        diff = proposal.diff[:LONGEST_DIFF]
        notes = map(verbatim, filter(None, (proposal.summary, *proposal.caveats)))
        player.tell(verbatim(str(proposal)), *[verbatim(diff).styled(DIFF)] * bool(diff), *notes)
        if diff != proposal.diff:
            player.tell(_("The diff goes on. Read the whole with `mud build --show {number}`.", number=number))

    async def _stop(self, player: Player, number: int | None) -> None:
        builder = self.builds.builder
        for each in list(builder.running):
            is_own = each.character == player.character
            if each.number == number or (number is None and is_own):
                if not is_own:
                    await require_role("admin", player, self.auth)
                await builder.stop(each)
                await self.store.audit.note(player.name, "stop", f"build {each.number}")
                player.tell(_("Build {number} is stopped.", number=each.number))
                return
        raise Denied(_("No such build is under way."))
