"""Which model to embed, and where its converted copy is kept."""

import hashlib
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import BaseModel, Field

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
# Raise it when the converted folder's layout changes, so that older copies are made again rather than misread.
CONVERSION_VERSION = 1


class LocalSettings(BaseModel):
    local_model: str = Field(
        DEFAULT_MODEL, min_length=1, description="the embedded chat model: a Hugging Face name, or a folder"
    )
    local_cache: Path | None = Field(None, description="where converted models are kept (default: your cache folder)")
    local_threads: int = Field(0, ge=0, le=256, description="threads for the embedded model (0: one a core, up to 8)")


def is_installed() -> bool:
    """Whether the `local` extra is there, without importing it."""
    return all(find_spec(name) for name in ("ctranslate2", "transformers", "torch", "psutil"))


def model_source(settings: LocalSettings) -> str:
    """A folder's full path, or else a name on the hub."""
    folder = Path(settings.local_model).expanduser()
    is_path = settings.local_model.startswith((".", "~")) or folder.is_dir()
    return str(folder.resolve()) if is_path else settings.local_model


def converted_folder(settings: LocalSettings) -> Path:
    """It exists only once a conversion has finished. A source folder whose weights change gets a new one."""
    source = Path(model_source(settings))
    weights = sorted(source.glob("*.safetensors")) if source.is_absolute() else []
    identity = repr((source.as_posix(), [file.stat().st_mtime_ns for file in weights]))
    digest = hashlib.sha256(identity.encode()).hexdigest()[:12]
    cache = settings.local_cache or user_cache_path("hearthwick") / "models"
    return cache.expanduser() / f"{source.name[:80]}-int8-v{CONVERSION_VERSION}-{digest}"
