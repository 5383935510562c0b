"""`mud build "REQUEST"`: has a model add to a world, shows the diff, and asks. The server may be running."""

import argparse
import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from mud.agent import events
from mud.agent.api.factory import open_api
from mud.agent.settings import ApiSettings, SettingsError
from mud.building.builder.builds import NEEDS_A_MODEL, Builder
from mud.building.builder.context import PlayerProfile, load_profile
from mud.building.builder.events import Build, Event, StepBegan
from mud.building.builder.proposals import Decision, Proposal
from mud.building.builder.settings import BuilderSettings
from mud.building.builder.subcommands import DECISIONS, parse_subcommand
from mud.building.errors import BuildRefused
from mud.building.scaffold import scaffold_blank
from mud.cli.databases import errors_as_failures, shared_store
from mud.cli.failure import Failure
from mud.cli.plugins import load_format
from mud.cli.settings import DEFAULT_FILE, Settings, add_settings, read_settings
from mud.content.loader import load_world, settings_paths
from mud.content.problems import WorldError
from mud.engine.core.clock import GameClock
from mud.engine.engine import GameEngine
from mud.session.admin.builds import STEPS
from mud.session.terminal.text import plain
from mud.store.audit import CONSOLE
from mud.store.db.database import SQLITE_FILE

MODEL_SETTINGS = [name for name in ApiSettings.model_fields if name.startswith("llm_")]
NARRATOR_ONLY = ("llm_max_output_tokens", "llm_turn_seconds", "llm_concurrency")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It needs a capable model behind an API, with a context of 32,000 tokens or more."
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("request", metavar="REQUEST", nargs="*", default=[], help="what to add or change, in plain words")
    what.add_argument("--list", action="store_true", help="list the builds")
    what.add_argument("--show", metavar="N", type=int, help="print a build's diff")
    for decision in DECISIONS:
        what.add_argument(f"--{decision}", metavar="N", type=int, help=f"{decision} a build")
    parser.add_argument("--for", dest="player", metavar="PLAYER", help="fit it to that player's level and profile")
    parser.add_argument("--yes", action="store_true", help="accept it without asking, unless it has caveats")
    model_settings = (name for name in MODEL_SETTINGS if name not in NARRATOR_ONLY)
    add_settings(parser, "world", "plugins", "data", "db", *model_settings, *BuilderSettings.model_fields)


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings(arguments)
    if not settings_paths(settings.world) and not (arguments.request and _is_unused(settings)):
        raise Failure(f"{settings.world} has no world.yaml. Name a world with --world, or start one with `mud new`.")
    # The shell has taken any quotation marks off, so a whole sentence counts as a request.
    if arguments.request and (meant := parse_subcommand(" ".join(arguments.request))) and not meant.is_sentence:
        flag = " ".join([meant.name if meant.name not in ("", "stop") else "help", *map(str, meant.numbers[:1])])
        raise Failure(
            f"That would ask the model to build it. Did you mean `mud build --{flag}{' N' * meant.is_for_all}`?"
        )
    try:
        with errors_as_failures():
            if arguments.request:
                return _build_and_ask(settings, arguments)
            asyncio.run(_review(settings, arguments))
    except (BuildRefused, SettingsError, WorldError) as error:
        raise Failure(plain(str(error))) from None
    return 0


def _is_unused(settings: Settings) -> bool:
    """Whether the world's folder is new, or has only hidden files, the settings file and the data folder."""
    folder, data = settings.world.resolve(), settings.data.resolve()
    if not folder.is_dir():
        return not folder.exists()
    return all(path.name[0] == "." or path.name == DEFAULT_FILE.name or path == data for path in folder.iterdir())


def _start_world(folder: Path) -> None:
    try:
        scaffold_blank(folder)
    except OSError as error:
        raise Failure(f"Can't start a world in {folder}: {error.strerror}.") from None
    _say(f"Started a world of one room in {folder}, to build on.")


def _build_and_ask(settings: Settings, arguments: argparse.Namespace) -> int:
    with suppress(ValueError):  # Only the main thread can set it.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # It carries on if the terminal goes away.
    proposal = asyncio.run(_build(settings, " ".join(arguments.request), arguments.player))
    _show(proposal)
    if proposal.status == "failed":
        return 1
    decision: Decision | None = "accept" if arguments.yes and not proposal.caveats else _ask()
    if decision:
        asyncio.run(_decide(settings, decision, proposal.number))
        return 0
    _say(f"The world is unchanged. To decide, use mud build --accept {proposal.number} or --reject {proposal.number}.")
    return 1 if arguments.yes else 0


async def _build(settings: Settings, request: str, player: str | None) -> Proposal:
    # Its own count of tokens, since a running server would write over a shared one.
    api = open_api(settings, os.environ, settings.data / "builds", no_throttle=True)
    if api is None:
        raise Failure(NEEDS_A_MODEL)
    builder = Builder(
        settings.world, settings.data, settings, api.model, settings.llm_style, load_format(settings.plugins)
    )
    builder.observers.append(_report)
    try:
        profile = await _profile(settings, player) if player else None
        if not settings_paths(settings.world):
            _start_world(settings.world)
        build = await builder.start(request, CONSOLE, profile=profile)
        building = builder.running[build]
        await _audit(settings, "build", build.number, f"(for {player}) {request}" if player else request)
        return await building
    finally:
        await builder.close()
        await api.model.close()


async def _review(settings: Settings, arguments: argparse.Namespace) -> None:
    builder = Builder(settings.world, settings.data, settings, None, None)
    if arguments.list:
        _say("\n".join(map(str, await builder.recent())) or "There are no builds yet.")
    elif arguments.show is not None:
        _show(await builder.find(arguments.show))
    for decision in DECISIONS:
        if (number := getattr(arguments, decision)) is not None:
            await _decide(settings, decision, number)


async def _decide(settings: Settings, decision: Decision, number: int) -> None:
    builder = Builder(settings.world, settings.data, settings, None, None, load_format(settings.plugins))
    proposal = await builder.decide(decision, number, CONSOLE)
    _say(
        f"Build {number} is {proposal.status}."
        + f" mud build --revert {number} takes it back." * (decision == "accept")
        + f" mud build --reopen {number} takes that back." * (decision == "reject")
    )
    await _audit(settings, decision, number, proposal.request)


async def _profile(settings: Settings, player: str) -> PlayerProfile:
    async with shared_store(settings) as store:
        character = await store.accounts.character_of(player)
        if character is None:
            raise Failure(f"--for: no account is called {player}.")
        stored = await store.load_world()
        world = load_world(settings.world, world_format=load_format(settings.plugins))
        engine = GameEngine(world, stored.values.items(), seed=0, clock=GameClock(stored.clock))
        return await load_profile(character, engine, store)


async def _audit(settings: Settings, action: str, number: int, request: str) -> None:
    """Write to the audit log, if there is one. A world can be built before it has a database."""
    if settings.db or (settings.data / SQLITE_FILE).exists():
        async with shared_store(settings) as store:
            await store.audit.note(CONSOLE, action, f"build {number}", request)


def _report(build: Build, event: Event) -> None:
    match event:
        case StepBegan(step):
            _say(f"Build {build.number}: {STEPS[step]}.")
        case events.ToolRan(call, result):
            _say(f"  {call.name}: {' '.join(result.text.split())[:80]}")


def _show(proposal: Proposal) -> None:
    _say("\n".join(filter(None, (proposal.diff, str(proposal), proposal.summary, *proposal.caveats))))


def _ask() -> Decision | None:
    """Ask whether to accept the build. None means to decide later."""
    with suppress(EOFError, OSError):
        if sys.stdin.isatty():
            answers: dict[str, Decision] = {"y": "accept", "yes": "accept", "n": "reject", "no": "reject"}
            return answers.get(input("Accept it? [yes, no, or Enter for later] ").strip().casefold())
    return None


def _say(text: str) -> None:
    with suppress(OSError):
        print(plain(text), flush=True)
