"""Downloads a model's files from Hugging Face, with progress, and resumes a file that was cut off."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import HfApi, get_hf_file_metadata, get_session, hf_hub_url, try_to_load_from_cache
from huggingface_hub.errors import GatedRepoError, HFValidationError, RepositoryNotFoundError
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from mud.agent.local.child import CannotStartError, first_line

SECONDS_OF_SILENCE = 120


@dataclass(frozen=True, slots=True)
class RemoteFile:
    """A file in a repository on the hub."""

    repository: str
    name: str
    size: int
    etag: str  # For a large file, its SHA-256.

    @property
    def cached(self) -> Path | None:
        """The copy that another program left in the Hugging Face cache."""
        found = try_to_load_from_cache(self.repository, self.name)
        return Path(found) if isinstance(found, str) and Path(found).stat().st_size == self.size else None

    def part_in(self, folder: Path) -> Path:
        """Named by its version, so that two versions are never joined."""
        return folder / f"{self.name}.{hashlib.sha256(self.etag.encode()).hexdigest()[:12]}.part"

    def missing_from(self, folder: Path) -> int:
        """The bytes still to fetch."""
        if self.cached or (folder / self.name).exists():
            return 0
        part = self.part_in(folder)
        return self.size - (part.stat().st_size if part.exists() else 0)


def list_files(repository: str, wanted: Callable[[str], object]) -> list[RemoteFile]:
    """Those at the top of the repository whose names are wanted. Raises CannotStartError."""
    try:
        names = [file.rfilename for file in HfApi().model_info(repository).siblings or ()]
        found = {
            name: get_hf_file_metadata(hf_hub_url(repository, name))
            for name in names
            if Path(name).name == name and wanted(name)
        }
    except Exception as error:
        raise _explained(error) from error
    return [RemoteFile(repository, name, about.size or 0, about.etag or "") for name, about in found.items()]


def download(files: Iterable[RemoteFile], folder: Path, report: Callable[[int], None] = lambda count: None) -> None:
    """Put the files in the folder. `report` is given the size of each piece. Raises CannotStartError."""
    for file in files:
        if (folder / file.name).exists():
            continue
        if cached := file.cached:
            (folder / file.name).unlink(missing_ok=True)
            (folder / file.name).symlink_to(cached)
            continue
        try:
            _fetch(file, file.part_in(folder), report)
        except Exception as error:
            raise _explained(error) from error
        file.part_in(folder).rename(folder / file.name)


def _fetch(file: RemoteFile, part: Path, report: Callable[[int], None]) -> None:
    # The hub's own client starts an interrupted file afresh.
    with part.open("ab") as output:
        if output.tell() < file.size or not file.size:
            headers = build_hf_headers() | ({"Range": f"bytes={output.tell()}-"} if output.tell() else {})
            url = hf_hub_url(file.repository, file.name)
            request = get_session().stream(
                "GET", url, headers=headers, follow_redirects=True, timeout=SECONDS_OF_SILENCE
            )
            with request as response:
                response.raise_for_status()
                if response.status_code != 206:  # The server ignored the range.
                    report(-output.tell())
                    output.truncate(0)
                for piece in response.iter_bytes():
                    output.write(piece)
                    report(len(piece))
    if re.fullmatch("[0-9a-f]{64}", file.etag):
        with part.open("rb") as written:
            is_whole = hashlib.file_digest(written, "sha256").hexdigest() == file.etag
        if not is_whole:
            part.unlink()
            raise OSError(f"{file.name} arrived damaged")


def _explained(error: Exception) -> CannotStartError:
    if isinstance(error, GatedRepoError):
        return CannotStartError("its publisher restricts it. Accept its terms on Hugging Face and set HF_TOKEN")
    if isinstance(error, RepositoryNotFoundError | HFValidationError):
        return CannotStartError("there is no such folder, and no such model on Hugging Face. Check --local-model")
    return CannotStartError(f"the download failed ({first_line(error)})", passing=True)
