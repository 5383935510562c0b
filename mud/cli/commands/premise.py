"""The work of `mud new --premise`: opens the narrator's model, runs the generator, and shows its progress."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from random import Random

from mud.agent.model import ModelError, Request
from mud.building.errors import BuildRefused
from mud.building.generator.generate import (
    GenerationError,
    Progress,
    clean_premise,
    stock_notice,
    winnable_world,
    write_manuscript,
)
from mud.building.generator.manuscript import Manuscript
from mud.building.generator.outline import Outline, lay_out
from mud.building.generator.writers import JsonWriter, LineWriter
from mud.building.scaffold import ScaffoldError, require_unused, require_valid_title, write_schemas
from mud.building.world_files import write_files
from mud.cli.commands.check import print_safely
from mud.cli.failure import Failure
from mud.cli.settings import Settings
from mud.cli.startup.models import HOW_TO_INSTALL, HOW_TO_NAME_AN_API, ChatModels, choose_models


def generate_world(settings: Settings, folder: Path, premise: str, title: str | None, seed: int | None) -> None:
    """Write a world into a new or empty folder. Nothing is written until the whole of it has passed its playtest."""
    require_unused(folder)
    _require_writable(folder)
    if title is not None:
        require_valid_title(title := title.encode(errors="replace").decode())
    try:
        premise = clean_premise(premise)
        # No game is running, so there is no daily budget, and no data folder to count tokens in.
        with tempfile.TemporaryDirectory(prefix="hearthwick-") as data:
            models = choose_models(settings.model_copy(update={"data": Path(data), "no_throttle": True}), _say)
            outline = lay_out(Random(seed), is_bold=models.api is not None)
            text = asyncio.run(_write(models, outline, premise))
        files = winnable_world(outline, text, premise, title)
        require_unused(folder)
        write_files(folder, {name: content.encode() for name, content in files.items()})
    except (GenerationError, BuildRefused) as reason:
        raise Failure(str(reason)) from None
    except ModelError as error:
        raise Failure(f"The model failed ({error}). Nothing was written; `mud doctor` tests the model.") from None
    write_schemas(folder)
    _say(f"It has {len(outline.exits)} rooms and {len(outline.puzzles)} puzzles, and passes its check and playtest.")
    if notice := stock_notice(text):
        _say(notice)


def _require_writable(folder: Path) -> None:
    """Find out now, and not after minutes of writing."""
    existing = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise ScaffoldError(f"Can't write in {existing}.")


async def _write(models: ChatModels, outline: Outline, premise: str) -> Manuscript:
    if models.model is None:
        raise Failure(f"--premise needs a narrator's model: {HOW_TO_INSTALL}, or {HOW_TO_NAME_AN_API}.")
    try:
        if models.local:
            _say("The embedded model writes a world in a few minutes. Ctrl-C stops it, and leaves nothing behind.")
            models.local.start()
            await models.local.settled()
        writer = (LineWriter if models.local else JsonWriter)(models.model, premise, Request(()))
        return await write_manuscript(outline, writer, _show)
    finally:
        await models.model.close()


def _show(progress: Progress) -> None:
    """Only the title and the places are shown, so that whoever asked can still enjoy the puzzles."""
    is_shown = progress.part.key == "title" or progress.section == "the map"
    news = f": {progress.text}" * is_shown + " (stock text)" * progress.is_stock
    _say(f"[{progress.done}/{progress.total}] {progress.section}{news}")


def _say(text: str) -> None:
    print_safely(text)
    sys.stdout.flush()
