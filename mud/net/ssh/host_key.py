"""The server's SSH identity: made once and kept, so that clients can recognise it."""

import os
import tempfile
from pathlib import Path

import asyncssh


def load_host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        # Private from the start, and renamed into place whole: half a key would stop every later start.
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    return asyncssh.read_private_key(path)
