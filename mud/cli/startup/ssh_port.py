"""Starts the SSH server and checks its host key, importing asyncssh only when it must."""

import hashlib
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from mud.cli.failure import Failure
from mud.session.game import Game

if TYPE_CHECKING:
    from asyncssh import SSHKey

HOST_KEY_FILE = "ssh_host_ed25519_key"
VERIFIED_DIGEST_KEY = "ssh_host_key_digest"


async def check_host_key(game: Game, data: Path) -> None:
    """Fail at start if the host key is unusable. It is parsed only if it changed since it last worked."""
    path = data / HOST_KEY_FILE
    with suppress(OSError):
        if not path.exists() or _digest(path) == await game.store.values.get(VERIFIED_DIGEST_KEY):
            return
    _load(game, path)


@asynccontextmanager
async def serve_ssh(game: Game, data: Path, sockets: Sequence[socket.socket]) -> AsyncIterator[None]:
    from mud.net.ssh.server import listen_for_ssh

    host_key = _load(game, data / HOST_KEY_FILE)
    with ExitStack() as acceptors:
        for bound in sockets:
            acceptors.callback((await listen_for_ssh(game, bound, host_key)).close)
        yield


def read_host_key(path: Path) -> "SSHKey":
    """Read the host key, or generate one. Raises `Failure` if it is unusable."""
    from mud.net.ssh.server import load_host_key

    try:
        return load_host_key(path)
    except (OSError, ValueError) as error:
        raise Failure(f"Can't use the SSH host key {path}: {error}. Restore it, or delete it for a new one.") from None


def _load(game: Game, path: Path) -> "SSHKey":
    host_key = read_host_key(path)
    game.store.values.set(VERIFIED_DIGEST_KEY, _digest(path))
    return host_key


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
