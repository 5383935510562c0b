"""One game's table of slash commands."""

from rapidfuzz import fuzz, process

from mud.content.verb_syntax import BUILT_IN_VERBS
from mud.session.auth.authenticator import Authenticator
from mud.session.commands.command import SlashCommand, require_role, split_slash_command
from mud.session.errors import BadUsage, Denied
from mud.session.player import Player
from mud.store import Role, has_rank
from mud.text import Text, _, listed

AT_SIGNS = ("@", "＠")
CLOSE_ENOUGH = 70  # The similarity, out of 100, at which a mistyped name gets a suggestion.


class CommandTable:
    """Finds and runs slash commands. /help lists them in the order in which they were added."""

    def __init__(self, auth: Authenticator) -> None:
        self.commands: list[SlashCommand] = []
        self._by_name: dict[str, SlashCommand] = {}
        self._auth = auth

    def add(self, *commands: SlashCommand) -> None:
        """Add commands. Raises ValueError if a name or an alias is taken."""
        for command in commands:
            if taken := [name for name in command.names if name in self._by_name]:
                raise ValueError(f"There is already a command called /{taken[0]}.")
            self.commands.append(command)
            self._by_name |= dict.fromkeys(command.names, command)

    def find(self, name: str) -> SlashCommand | None:
        return self._by_name.get(name)

    def offered_to(self, role: Role) -> list[SlashCommand]:
        return [command for command in self.commands if has_rank(role, command.role)]

    def with_slash(self, role: Role, line: str) -> str:
        """Turn `@dig`, as MUSH and Evennia spell it, into `/dig` for staff. Any other line stays as it is."""
        if role == "player" or not line.startswith(AT_SIGNS):
            return line
        typed, argument = split_slash_command(line)
        for name in (typed, f"mud:{typed}"):
            if (command := self.find(name.partition("/")[0])) and command.role != "player":
                return f"/{name} {argument}".rstrip()
        return line

    async def run(self, player: Player, line: str) -> None:
        """Run a line that begins with a slash. A staff command without its required argument shows its usage."""
        name, argument = split_slash_command(line)
        stem, *switches = name.split("/")
        command = self.find(stem)
        if command is None or (switches and command.role == "player"):
            player.tell(self.explain_unknown(name))
            return
        if command.role != "player":
            await self._require_role(command, player, typed=stem)
            if command.usage and not command.usage.startswith("[") and not argument:
                raise _how_to_type(command)
        chosen = {_switch_named(command, typed) for typed in switches}
        try:
            await (command.run(player, argument, chosen) if command.switches else command.run(player, argument))
        except BadUsage:
            raise _how_to_type(command) from None

    async def _require_role(self, command: SlashCommand, player: Player, typed: str) -> None:
        try:
            await require_role(command.role, player, self._auth)
        except Denied as denial:
            if typed not in BUILT_IN_VERBS:
                raise
            # A newcomer who types "/take lamp" must not conclude that only admins pick things up.
            raise Denied(_("{refusal} What you do in the world needs no slash.", refusal=denial.reason)) from None

    def explain_unknown(self, name: str) -> Text:
        stem = name.partition("/")[0] or name
        if closest := process.extractOne(stem, list(self._by_name), scorer=fuzz.ratio, score_cutoff=CLOSE_ENOUGH):
            return _("There is no such command. Did you mean /{name}?", name=closest[0])
        return _("There is no such command. /help lists them, and what you do in the world needs no slash.")


def _switch_named(command: SlashCommand, typed: str) -> str:
    """A switch may be shortened, as on Evennia."""
    for switch in command.switches:
        if typed and switch.startswith(typed):
            return switch
    if not command.switches:
        raise Denied(_("/{name} has no switches.", name=command.name))
    known = listed([f"/{switch}" for switch in command.switches])
    raise Denied(_("/{name} has only these switches: {switches}.", name=command.name, switches=known))


def _how_to_type(command: SlashCommand) -> Denied:
    return Denied(_("Type: /{name} {usage}", name=command.name, usage=command.usage))
