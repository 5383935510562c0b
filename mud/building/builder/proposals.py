"""Stores finished builds as proposals in the data folder, and applies accepted ones to the world."""

import fcntl
import logging
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, Literal

from pydantic import TypeAdapter, ValidationError

from mud.building.builder.changes import Change
from mud.building.errors import BuildRefused
from mud.building.world_check import check
from mud.building.world_files import HISTORY, is_linked, read_world, write_atomically, write_files
from mud.content.extensions import STANDARD_FORMAT, WorldFormat

FOLDER = "builds"
LOCK_FILE = "lock"
MOST_PENDING = 20
KEPT_BUILDS = 200
MOST_ERRORS_SHOWN = 10
INTERRUPTED = "It was cut short by a crash, and its work is lost. Ask for it again."

log = logging.getLogger(__name__)

ProposalStatus = Literal["pending", "failed", "accepted", "rejected", "reverted"]
Decision = Literal["accept", "reject", "revert", "reopen"]
CHANGING_FILES: tuple[Decision, ...] = ("accept", "revert")
_TRANSITIONS: dict[Decision, tuple[ProposalStatus, ProposalStatus]] = {
    "accept": ("pending", "accepted"),
    "reject": ("pending", "rejected"),
    "revert": ("accepted", "reverted"),
    "reopen": ("rejected", "pending"),
}


@dataclass(frozen=True, slots=True)
class Proposal:
    """A finished build: its request, its changes, and whether it has been accepted."""

    number: int
    status: ProposalStatus
    world: Path
    name: str
    request: str
    summary: str
    caveats: tuple[str, ...]  # For a failed build, why it failed.
    changes: tuple[Change, ...]
    diff: str
    pictures: tuple[str, ...] = ()  # Paths in the world. The bytes are stored apart, so that listing stays quick.

    def __str__(self) -> str:
        return f"{self.number}. {self.status}, for {self.name}: {' '.join(self.request.split())[:200]}"


_FORMAT = TypeAdapter(Proposal)


class ProposalStore:
    """The files builds/NUMBER.STATUS, which the server and `mud build` share under a file lock.

    A build under way is NUMBER.begun, which holds the proposal to keep if it never ends. Its process locks that file,
    so one that nobody has locked was left by a crash.

    Every method blocks, and raises `BuildRefused` on failure.
    """

    def __init__(self, world: Path, data: Path, world_format: WorldFormat = STANDARD_FORMAT) -> None:
        self._world = world
        self._world_format = world_format
        self._folder = data / FOLDER
        self._begun: dict[int, BinaryIO] = {}

    def begin(self, name: str, request: str) -> Proposal:
        """Number and record a new build, and delete old builds that are not pending."""
        with self.locked():
            self._require_room()
            paths = self._paths()
            for old in paths[:-KEPT_BUILDS]:
                if old.suffix != ".pending":
                    old.unlink()
                    for picture in self._folder.glob(f"pictures/{old.stem}-*"):
                        picture.unlink()
            number = int(paths[-1].stem) + 1 if paths else 1
            proposal = Proposal(number, "failed", self._world.resolve(), name, request, "", (INTERRUPTED,), (), "")
            write_atomically(self._folder, f"{number}.begun", _FORMAT.dump_json(proposal))
            self._begun[number] = (self._folder / f"{number}.begun").open("rb")
            fcntl.flock(self._begun[number], fcntl.LOCK_EX)
            return proposal

    def save(self, proposal: Proposal, pictures: Iterable[bytes] = ()) -> None:
        """End a build that `begin` recorded. `pictures` are the contents of those that it names."""
        with self._begun.pop(proposal.number), self.locked():
            for index, picture in enumerate(pictures):
                write_atomically(self._folder, f"pictures/{proposal.number}-{index}", picture)
            self._write(proposal)

    def recover(self) -> list[Proposal]:
        """Store the builds that a crash cut short as failed, and return them."""
        if not self._paths("begun"):
            return []
        lost = []
        with self.locked():
            for path in self._paths("begun"):
                if len(list(self._folder.glob(f"{path.stem}.*"))) > 1:  # The crash came just after it was saved.
                    path.unlink()
                elif not _is_locked(path) and path.stat().st_size:  # 0.1.0 left them empty, and locked none.
                    lost.append(self._read(path))
                    self._write(lost[-1])
        return lost

    def newest(self, count: int, status: ProposalStatus | None = None) -> list[Proposal]:
        """The last `count` proposals, oldest first."""
        found = []
        for path in [path for path in self._paths(status or "*") if path.suffix != ".begun"][-count:]:
            try:
                found.append(self._read(path))
            except BuildRefused as refusal:
                log.info("%s", refusal)
        return found

    def find(self, number: int) -> Proposal:
        for path in self._paths():
            if int(path.stem) == number and path.suffix != ".begun":
                return self._read(path)
        raise BuildRefused("There is no finished build of that number.")

    def decide(self, decision: Decision, number: int, by: str) -> Proposal:
        """Record a decision. Accepting or reverting also changes the world's files."""
        needed, status = _TRANSITIONS[decision]
        with self.locked():
            proposal = self.find(number)
            if proposal.status != needed:
                done = "reopened" if decision == "reopen" else status
                raise BuildRefused(f"Build {number} is {proposal.status}. Only one that is {needed} can be {done}.")
            proposal = replace(proposal, status=status)
            if decision == "reopen":
                self._require_room()
            elif decision in CHANGING_FILES:
                self._apply(proposal, by)
            self._write(proposal)
        return proposal

    def _require_room(self) -> None:
        if len(self._paths("pending")) >= MOST_PENDING:
            raise BuildRefused(f"{MOST_PENDING} builds wait for an admin already. Accept or reject some first.")

    def _apply(self, proposal: Proposal, by: str) -> None:
        if proposal.world != self._world.resolve():
            raise BuildRefused(f"Build {proposal.number} is of another world, {proposal.world}.")
        files = read_world(self._world)
        contents: dict[str, bytes | None] = {}
        for change in proposal.changes:
            current = files[change.name].decode(errors="surrogateescape") if change.name in files else None
            text = (change if proposal.status == "accepted" else change.inverted()).merged_into(current)
            contents[change.name] = None if text is None else text.encode(errors="surrogateescape")
        _require_valid({**files, **contents}, self._world_format)
        if not is_linked(self._world, HISTORY):
            contents[HISTORY] = files.get(HISTORY, b"# Builds\n") + _history_entry(proposal, by).encode()
        # An area file names its portrait, and a running server may reload between the two.
        write_files(self._world, self._pictures(proposal) | contents)

    def _pictures(self, proposal: Proposal) -> dict[str, bytes | None]:
        """The pictures to write, or on a revert to delete. A different one of the same name is never touched."""
        contents: dict[str, bytes | None] = {}
        for index, name in enumerate(proposal.pictures):
            picture, path = (self._folder / f"pictures/{proposal.number}-{index}").read_bytes(), self._world / name
            if not path.exists() or path.read_bytes() == picture:
                contents[name] = picture if proposal.status == "accepted" else None
            elif proposal.status == "accepted":
                raise BuildRefused(f"There is now another {name}. Nothing was changed.")
        return contents

    def _paths(self, status: str = "*") -> list[Path]:
        paths = (
            path for path in self._folder.glob(f"*.{status}") if path.stem.isdecimal() and path.suffix[1:].isalpha()
        )
        return sorted(paths, key=lambda path: int(path.stem))

    def _read(self, path: Path) -> Proposal:
        try:
            return _FORMAT.validate_json(path.read_bytes())
        except (OSError, ValidationError):
            raise BuildRefused(f"{path} can't be read as a build.") from None

    def _write(self, proposal: Proposal) -> None:
        name = f"{proposal.number}.{proposal.status}"
        write_atomically(self._folder, name, _FORMAT.dump_json(proposal))
        for earlier in self._folder.glob(f"{proposal.number}.*"):
            if earlier.name != name:
                earlier.unlink()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the lock under which builds are recorded and written into the world."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with (self._folder / LOCK_FILE).open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                yield
        except OSError as error:
            raise BuildRefused(f"Can't use {error.filename or self._folder}: {error.strerror}.") from None


def moved(stored: bytes, old_world: Path, new_world: Path) -> bytes:
    """A file of the builds folder, as it must read once its world is in another folder."""
    try:
        proposal = _FORMAT.validate_json(stored)
    except ValidationError:  # A picture.
        return stored
    return _FORMAT.dump_json(replace(proposal, world=new_world.resolve())) if proposal.world == old_world else stored


def _is_locked(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def _require_valid(files: dict[str, bytes | None], world_format: WorldFormat) -> None:
    """Raise `BuildRefused` if these files have errors. The world may have changed since the build was checked."""
    with tempfile.TemporaryDirectory(prefix="hearthwick-") as scratch:
        for name, content in files.items():
            if content is not None:
                write_atomically(Path(scratch), name, content)
        errors = [str(error).replace(f"{scratch}/", "") for error in check(Path(scratch), world_format).errors]
    if errors:
        headline = "That would leave the world with errors, so nothing was changed."
        raise BuildRefused("\n".join([headline, *errors[:MOST_ERRORS_SHOWN]]))


def _history_entry(proposal: Proposal, by: str) -> str:
    day, request = time.strftime("%Y-%m-%d", time.gmtime()), " ".join(proposal.request.split())
    entry = f"\n## {day}: build {proposal.number} {proposal.status} by {by}\n\nAsked: {request}\n"
    if proposal.status == "accepted":
        entry += f"\n{proposal.summary}\n\nFiles: {', '.join(change.name for change in proposal.changes)}\n"
    return entry
