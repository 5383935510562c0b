"""/build: runs the builder agent from inside the game."""

import re
from dataclasses import dataclass
from typing import cast

from mud.building.builder.context import load_profile
from mud.building.builder.errors import BuildRefused
from mud.building.builder.proposals import Decision
from mud.engine.engine import GameEngine
from mud.session.admin.builds import BuildReview
from mud.session.auth.authenticator import Authenticator
from mud.session.commands.command import command, require_role
from mud.session.errors import Denied
from mud.session.player import Player
from mud.store import GameStore
from mud.text import _, verbatim

LONGEST_DIFF = 100_000

_ACTION = re.compile(r"(?:--)?(list|show|accept|reject|revert|stop)(?:\s+#?(\d+))?", re.IGNORECASE)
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
        /build accept N, /build reject N, and later /build revert N.
        """
        try:
            if action := _ACTION.fullmatch(argument or "list"):
                await self._act(player, action[1].casefold(), int(action[2]) if action[2] else None)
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

    async def _act(self, player: Player, action: str, number: int | None) -> None:
        if action == "list":
            lines = [verbatim(str(proposal)) for proposal in await self.builds.builder.recent()]
            for each in self.builds.builder.running:
                lines.append(verbatim(f"{each.number}. under way, for {each.name}: {each.request[:200]}"))
            player.tell(*lines or [_("There are no builds yet. /help build says how to ask for one.")])
        elif action == "stop":
            await self._stop(player, number)
        elif number is None:
            raise Denied(_("Say which, as in: /build {action} 1. /build lists them.", action=action))
        elif action == "show":
            await self._show(player, number)
        else:
            await require_role("admin", player, self.auth)
            await self.builds.decide(cast(Decision, action), number, player.name)
            player.tell(verbatim(str(await self.builds.builder.find(number))))

    async def _show(self, player: Player, number: int) -> None:
        proposal = await self.builds.builder.find(number)
        diff = proposal.diff[:LONGEST_DIFF]
        player.tell(
            verbatim(str(proposal)), verbatim(diff), *map(verbatim, filter(None, (proposal.summary, *proposal.caveats)))
        )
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
