"""Password hashing, length rules and fingerprints."""

import asyncio
import os
import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from mud.text import Text, _

SHORTEST_PASSWORD = 6
LONGEST_PASSWORD = 200

_LOGIN = re.compile(r"\s*/?(?:connect|create|login)\s+(\S+)\s+(\S.*)", re.IGNORECASE)


class Passwords:
    """Hashes and verifies with Argon2id, in its own threads, so that many logins don't delay other work."""

    def __init__(self) -> None:
        # One of OWASP's settings. At this size the allocator gives the memory back to the system after each hash.
        self._hasher = PasswordHasher(time_cost=1, memory_cost=46 * 1024, parallelism=1)
        self._threads = ThreadPoolExecutor(min(4, max(1, (os.cpu_count() or 1) - 1)), "argon2")

    async def hash(self, password: str) -> str:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._hasher.hash, _normalize(password))

    async def match(self, stored: str, password: str) -> bool:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._verify, stored, password)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _verify(self, stored: str, password: str) -> bool:
        # Caught on the thread: through a future, the error would form a cycle with every frame of the login.
        try:
            return self._hasher.verify(stored, _normalize(password))
        except VerificationError:
            return False


def password_error(password: str) -> Text | None:
    """Why this can't be a password, or None if it can."""
    if SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        return None
    return _("A password is {shortest} to {longest} characters.", shortest=SHORTEST_PASSWORD, longest=LONGEST_PASSWORD)


def fingerprint(password: str) -> int:
    """A cheap hash for recognising a password that is typed again. It is keyed per process, and never stored."""
    return hash(password.strip() if password.isascii() else _normalize(password))


def login_words(line: str) -> tuple[str, str] | None:
    """The name and password, if the line looks like a login."""
    match = _LOGIN.match(line)
    return (match[1], match[2].rstrip()) if match else None


def _normalize(password: str) -> str:
    # Keyboards differ in how they send an accent, and a password has to work from all of them.
    return unicodedata.normalize("NFKC", password.strip())
