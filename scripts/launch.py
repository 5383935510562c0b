"""The second half of scripts/run: lists what the settings need downloaded, installs it, and becomes `mud serve`."""

import os
import platform
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from mud.agent.local.machine import has_nvidia_gpu, size_in_words, why_unsupported
from mud.agent.local.settings import is_installed
from mud.cli.downloads import (
    Download,
    local_model_downloads,
    voice_downloads,
    wants_embedded_narrator,
    wants_local_embedder,
)
from mud.cli.failure import Failure
from mud.cli.main import INTERRUPTED, build_parser
from mud.cli.settings import Settings, read_settings

ROOT = Path(__file__).absolute().parents[1]
NO_LOCAL = "--no-local"
CPU_LIBRARIES = 350_000_000
GPU_LIBRARIES = 3_000_000_000


def prepare(words: Sequence[str]) -> list[str]:
    """Install what `mud serve` will need, and return its flags."""
    flags = [word for word in words if word != NO_LOCAL]
    settings = read_settings(build_parser(["serve"]).parse_args(["serve", *flags]))
    downloads = list(voice_downloads(settings))
    wants_local = wants_embedded_narrator(settings) or wants_local_embedder(settings)
    if NO_LOCAL in words:
        flags += _flags_without_local_models(settings)
        wants_local = False
    elif wants_local and not is_installed() and (reason := why_unsupported()):
        _say(f"{reason} The game starts without local models.")
        wants_local = False
    if wants_local:
        downloads = [*_library_downloads(), *local_model_downloads(settings), *downloads]
    _announce(downloads, wants_local)
    if wants_local and subprocess.call([ROOT / "scripts" / "install", "local"]) != 0:
        outcome = "with those that are there" if is_installed() else "without them"
        _say(f"The libraries for local models could not be installed, so the game starts {outcome}.")
    return flags


def _flags_without_local_models(settings: Settings) -> list[str]:
    """An earlier start may have installed the libraries, and the server would then fetch the models."""
    if not is_installed():
        return []
    narrator = ["--narrator=off"] * (settings.narrator == "auto" and wants_embedded_narrator(settings))
    return narrator + ["--embedder=off"] * (settings.embedder.lower() == "auto")


def _library_downloads() -> list[Download]:
    if is_installed():
        return []
    if platform.system() == "Linux" and has_nvidia_gpu():
        return [Download("PyTorch with NVIDIA's libraries, OpenVINO and others, 6 GB once installed", GPU_LIBRARIES)]
    return [Download("PyTorch for the CPU, OpenVINO and other libraries, 1.5 GB once installed", CPU_LIBRARIES)]


def _announce(downloads: Sequence[Download], has_local: bool) -> None:
    if not downloads:
        return
    _say("To download, once:")
    for download in downloads:
        _say(f"{size_in_words(download.size) if download.size else 'size unknown':>12}  {download.what}")
    if has_local:
        _say(f"Models come while you play. Ctrl-C is safe, and 'scripts/run {NO_LOCAL}' does without local models.")


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def main() -> None:
    try:
        flags = prepare(sys.argv[1:])
    except Failure as failure:
        sys.exit(f"mud: {failure}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    mud = str(ROOT / ".venv" / "bin" / "mud")
    os.execv(mud, [mud, "serve", *flags])


if __name__ == "__main__":
    main()
