"""The models that a server with given settings would download, and their sizes. Nothing here uses the network."""

import os
import platform
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mud.agent.local.machine import has_nvidia_gpu
from mud.agent.local.settings import converted_folder, model_source
from mud.character_memory.settings import ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER, embedder_for
from mud.cli.settings import Settings
from mud.content.loader import settings_paths
from mud.content.problems import WorldError
from mud.content.yaml_source import read_source
from mud.media.backends.piper import VOICE_NAME

# In bytes: the 8-bit file that a CPU starts from, and the full weights.
CHAT_SIZES = {
    "HuggingFaceTB/SmolLM3-3B": (3_300_000_000, 6_200_000_000),
    "HuggingFaceTB/SmolLM2-360M-Instruct": (390_000_000, 730_000_000),
}
EMBEDDER_SIZES = {ENGLISH_EMBEDDER: 135_000_000, MULTILINGUAL_EMBEDDER: 480_000_000}
VOICE_SIZES = {"x_low": 30_000_000, "low": 65_000_000, "medium": 65_000_000, "high": 120_000_000}


@dataclass(frozen=True, slots=True)
class Download:
    """Something that is not on this machine yet."""

    what: str
    size: int | None  # None if only its publisher knows.


def wants_embedded_narrator(settings: Settings) -> bool:
    return settings.narrator == "local" or (settings.narrator == "auto" and not settings.has_api)


def wants_local_embedder(settings: Settings) -> bool:
    return settings.embedder.lower() != "off" and not settings.embedder_url


def local_model_downloads(settings: Settings) -> Iterator[Download]:
    """What the server fetches once the `local` extra is installed."""
    if wants_embedded_narrator(settings) and not converted_folder(settings).exists():
        name = model_source(settings)
        if not Path(name).is_absolute() and not _is_cached(name, "*.safetensors"):
            yield _chat_download(name, settings)
    if wants_local_embedder(settings):
        name = embedder_for(_language(settings.world)) if settings.embedder.lower() == "auto" else settings.embedder
        repository = name if "/" in name else f"sentence-transformers/{name}"
        cache = os.environ.get("SENTENCE_TRANSFORMERS_HOME")
        if not Path(name).is_dir() and not any(_is_cached(repository, p, cache) for p in ("*.safetensors", "*.bin")):
            yield Download(f"the embedder, {name}", EMBEDDER_SIZES.get(name))


def voice_downloads(settings: Settings) -> Iterator[Download]:
    voice = VOICE_NAME.fullmatch(settings.voice_piper or "")
    if voice and not _is_cached("rhasspy/piper-voices", f"**/{voice[0]}.onnx"):
        yield Download(f"the voice {voice[0]}, when it first speaks", VOICE_SIZES.get(voice["quality"]))


def _chat_download(name: str, settings: Settings) -> Download:
    what = f"the narrator's model, {name}"
    if name not in CHAT_SIZES:
        return Download(what, None)
    small, full = CHAT_SIZES[name]
    if not settings.local_no_gpu and (platform.system() == "Darwin" or has_nvidia_gpu()):
        return Download(f"{what} (half that if the GPU has no room for it)", full)
    return Download(f"{what} (twice that from a mirror without its 8-bit file)", small)


def _language(world: Path) -> str:
    with suppress(WorldError, OSError):  # The server says what is wrong with a world.
        for path in settings_paths(world):
            values, _duplicates = read_source(path).parse()
            if isinstance(values, dict):
                return str(values.get("language") or "en").strip()
    return "en"


def _is_cached(repository: str, pattern: str, cache: str | None = None) -> bool:
    """Looks where Hugging Face's library would, which may not be installed yet."""
    home = os.environ.get("HF_HOME") or Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    folder = Path(cache or os.environ.get("HF_HUB_CACHE") or Path(home, "hub")).expanduser()
    snapshots = folder / f"models--{repository.replace('/', '--')}" / "snapshots"
    return any(path.exists() for path in snapshots.glob(f"*/{pattern}"))
