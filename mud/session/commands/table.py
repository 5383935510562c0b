"""Every slash command. To add some, write a module with a `COMMANDS` tuple and name it in `MODULES`."""

from rapidfuzz import fuzz, process

from mud.session.commands import (
    account,
    basics,
    build,
    history,
    media,
    memory,
    moderation,
    narrator,
    saves,
    settings,
    world,
)
from mud.session.commands.command import Command
from mud.store import Role, has_rank
from mud.text import Text, _

MODULES = (basics, narrator, saves, memory, history, settings, media, account, world, build, moderation)

CLOSE_ENOUGH = 70


class Catalogue:
    def __init__(self) -> None:
        self.commands: list[Command] = [command for module in MODULES for command in module.COMMANDS]
        self._by_name = {name: command for command in self.commands for name in (command.name, *command.aliases)}

    def find(self, name: str) -> Command | None:
        return self._by_name.get(name)

    def offered_to(self, role: Role) -> list[Command]:
        return [command for command in self.commands if has_rank(role, command.role)]

    def explain_unknown(self, name: str) -> Text:
        if closest := process.extractOne(name, list(self._by_name), scorer=fuzz.ratio, score_cutoff=CLOSE_ENOUGH):
            return _("There is no such command. Did you mean /{name}?", name=closest[0])
        return _("There is no such command. /help lists them, and what you do in the world needs no slash.")
