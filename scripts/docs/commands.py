"""commands.md: the verbs and slash commands of a standard game."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from mud.cli.settings import Settings
from mud.cli.startup.wiring import open_game
from mud.engine.core.grammar import Verb
from mud.engine.verbs import all_verbs
from mud.engine.verbs.meta.help import slash
from mud.session.commands.command import SlashCommand
from mud.store import Role
from scripts.docs.markdown import codes, table


def page() -> Iterator[str]:
    yield "# Commands"
    yield (
        "A verb acts in the world, and a slash command on the game. In play, `help` and `/help` list them, with "
        "those that the world and its plug-ins add. Capitals stand for your own words, and brackets for what may be "
        "left out."
    )
    yield "## Verbs"
    pages = defaultdict(list)
    for verb in all_verbs():
        if verb is not slash:
            pages[verb.help_page].append(verb)
    for title, verbs in pages.items():
        yield f"### {title}"
        if len({verb.help for verb in verbs}) == 1:
            yield verbs[0].help
            yield table(("type", "other words for the first"), (_verb_row(verb)[:2] for verb in verbs))
        else:
            yield table(("type", "other words for the first", "to"), map(_verb_row, verbs))
    commands = asyncio.run(_slash_commands())
    for rank, role in enumerate(get_args(Role)):
        yield f"## Slash commands for {role}s"
        yield "Each role also has the commands of those before it." if rank == 1 else ""
        yield table(("type", "to"), (_command_row(command) for command in commands if command.role == role))


def _verb_row(verb: Verb) -> tuple[str, str, str]:
    usages = dict.fromkeys(verb.usages)
    first_words = verb.phrasings[0].split()[0].rstrip("?").split("|")
    shown = {usage.split()[0] for usage in usages}
    synonyms = dict.fromkeys(word for word in first_words if word not in shown and word[0] != "{")
    return codes(usages), codes(synonyms), verb.help


def _command_row(command: SlashCommand) -> tuple[str, str]:
    usage = f"/{command.name} {command.usage}".strip()
    return codes([usage, *(f"/{alias}" for alias in command.aliases if alias)]), command.help.replace("<", "&lt;")


async def _slash_commands() -> list[SlashCommand]:
    """Only a running game has the whole table."""
    with TemporaryDirectory() as data:
        settings = Settings.model_validate({"data": Path(data), "narrator": "off", "embedder": "off"})
        async with open_game(settings, announce=lambda _line: None, is_served=False) as app:
            await app.game.close()
            return app.game.commands.commands
