"""Which model to embed, and where its prepared copy is kept."""

import hashlib
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import BaseModel, Field

from mud.agent.local.machine import total_memory

AUTO = "auto"
# The best first, each with the bytes of memory that a machine needs for it.
MODELS_BY_MEMORY = {
    "HuggingFaceTB/SmolLM3-3B": 5_500_000_000,
    "HuggingFaceTB/SmolLM2-360M-Instruct": 0,
}
DEFAULT_MODEL = next(iter(MODELS_BY_MEMORY))
# Raise it when the prepared folder's layout changes, so that older copies are made again rather than misread.
CONVERSION_VERSION = 2


class LocalSettings(BaseModel):
    """The embedded model's settings."""

    local_model: str = Field(
        AUTO,
        min_length=1,
        description="the embedded chat model: a Hugging Face name, a folder, or auto to suit this machine's memory",
    )
    local_cache: Path | None = Field(None, description="where converted models are kept (default: your cache folder)")
    local_threads: int = Field(0, ge=0, le=256, description="threads for the embedded model (0: one a core, up to 8)")
    local_no_gpu: bool = Field(False, description="keep the embedded model off the GPU")


def is_installed() -> bool:
    """Whether the `local` extra is there, without importing it."""
    return all(find_spec(name) for name in ("openvino", "gguf", "transformers", "torch", "psutil"))


def model_source(settings: LocalSettings) -> str:
    """A folder's full path, or else a name on the hub."""
    if settings.local_model == AUTO:
        return model_for(total_memory())
    folder = Path(settings.local_model).expanduser()
    is_path = settings.local_model.startswith((".", "~")) or folder.is_dir()
    return str(folder.resolve()) if is_path else settings.local_model


def model_for(memory: int) -> str:
    return next(name for name, needed in MODELS_BY_MEMORY.items() if memory >= needed)


def converted_folder(settings: LocalSettings) -> Path:
    """It exists only once a conversion has finished. A source folder whose weights change gets a new one."""
    source = Path(model_source(settings))
    weights = sorted(source.glob("*.safetensors")) if source.is_absolute() else []
    identity = repr((source.as_posix(), [file.stat().st_mtime_ns for file in weights], settings.local_no_gpu))
    digest = hashlib.sha256(identity.encode()).hexdigest()[:12]
    cache = settings.local_cache or user_cache_path("hearthwick") / "models"
    return cache.expanduser() / f"{source.name[:80]}-v{CONVERSION_VERSION}-{digest}"
