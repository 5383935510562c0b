"""A child process that downloads a model and converts it to int8: `prepare SOURCE FOLDER`.

All work happens beside FOLDER, which appears by one rename at the end, so an interruption leaves nothing half-made.
"""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from huggingface_hub import snapshot_download
from huggingface_hub.errors import GatedRepoError, HFValidationError, RepositoryNotFoundError

from mud.agent.local.child import CannotStartError, Parent, first_line
from mud.agent.local.resources import check_disk, check_memory, size_in_words

# No pickles and no code: nothing that is downloaded can run.
WANTED = ["*.json", "*.safetensors", "*.jinja", "merges.txt", "tokenizer.model"]
UNWANTED = ["*/*", "consolidated*"]
SOURCE_BYTES_PER_WEIGHT = 2


def prepare(source: str, folder: Path, parent: Parent) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Two servers of one user share the cache: the second waits, then finds the work done.
    with FileLock(f"{folder}.lock"):
        if folder.exists():
            return
        workshop = Path(f"{folder}.partial")
        workshop.mkdir(exist_ok=True)
        original = _find_original(source) or _download(source, workshop / "download", parent)
        converted_size = _size_of(original, "*.safetensors") // SOURCE_BYTES_PER_WEIGHT
        check_disk(workshop, converted_size)
        check_memory(converted_size)
        parent.send(progress="converting", announce="converting it for this machine, once; this takes a minute or so")
        from mud.agent.local.conversion import convert  # Importing torch is slow, so not before it is needed.

        convert(original, workshop / "converted")
        (workshop / "converted").rename(folder)
        shutil.rmtree(workshop)


def _find_original(source: str) -> Path | None:
    """The folder that the admin named, or a copy that is already in the Hugging Face cache."""
    if Path(source).is_absolute():
        if not _holds_model(Path(source)):
            raise CannotStartError(f"{source} is not a folder with config.json, a tokenizer and .safetensors weights")
        return Path(source)
    with suppress(OSError, HFValidationError):
        cached = snapshot_download(source, allow_patterns=WANTED, ignore_patterns=UNWANTED, local_files_only=True)
        return Path(cached) if _holds_model(Path(cached)) else None
    return None


def _holds_model(folder: Path) -> bool:
    return all(any(folder.glob(name)) for name in ("config.json", "tokenizer_config.json", "*.safetensors"))


def _download(name: str, cache: Path, parent: Parent) -> Path:
    # The hub's client starts an interrupted file afresh and leaves the old part behind.
    for part in cache.rglob("*.incomplete"):
        part.unlink()
    try:
        files = snapshot_download(name, cache_dir=cache, allow_patterns=WANTED, ignore_patterns=UNWANTED, dry_run=True)
    except Exception as error:
        raise _why_not_downloaded(error) from error
    if not any(file.filename.endswith(".safetensors") for file in files):
        raise CannotStartError("it has no .safetensors weights")
    total = sum(file.file_size or 0 for file in files)
    converted_size = total // SOURCE_BYTES_PER_WEIGHT
    check_disk(cache.parent, total - _size_of(cache, "**/blobs/*") + converted_size)
    check_memory(converted_size)
    size = size_in_words(total)
    parent.send(announce=f"downloading {size}, once ({size_in_words(converted_size)} is kept). You can play meanwhile")
    with ThreadPoolExecutor(1) as pool:
        download = pool.submit(
            lambda: snapshot_download(name, cache_dir=cache, allow_patterns=WANTED, ignore_patterns=UNWANTED)
        )
        tenths = 0
        while wait([download], timeout=0.5).not_done:
            percent = min(100, 100 * _size_of(cache, "**/blobs/*") // max(total, 1))
            progress = f"downloading, {percent}% of {size}"
            parent.send(progress=progress, announce=progress if percent // 10 > tenths else "")
            tenths = max(tenths, percent // 10)
    if failure := download.exception():
        raise _why_not_downloaded(failure) from failure
    return Path(download.result())


def _why_not_downloaded(error: BaseException) -> CannotStartError:
    cause = error.__cause__ or error
    if isinstance(cause, GatedRepoError):
        return CannotStartError("its publisher restricts it. Accept its terms on Hugging Face and set HF_TOKEN")
    if isinstance(cause, RepositoryNotFoundError) or isinstance(error, HFValidationError):
        return CannotStartError("there is no such folder, and no such model on Hugging Face. Check --local-model")
    return CannotStartError(f"the download failed ({first_line(cause)})", passing=True)


def _size_of(folder: Path, pattern: str) -> int:
    size = 0
    for file in folder.glob(pattern):
        with suppress(FileNotFoundError):  # A finished download is renamed.
            size += file.stat().st_size
    return size


def main() -> None:
    parent = Parent()
    parent.listen(lambda message: None)
    try:
        prepare(sys.argv[1], Path(sys.argv[2]), parent)
    except CannotStartError as error:
        parent.fail(error)
    except Exception as error:
        parent.fail(CannotStartError(f"it could not be converted ({first_line(error)})"))


if __name__ == "__main__":
    main()
