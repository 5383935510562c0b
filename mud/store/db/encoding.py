"""Serialises names, state keys and values for the tables."""

import hashlib
import json
from functools import lru_cache

from memory.compact_json import to_json as to_json
from mud.engine.core.keys import Key, Value, frozen


def digest_of(name: str) -> bytes:
    return hashlib.blake2b(name.encode(errors="surrogatepass"), digest_size=16).digest()


@lru_cache(maxsize=1024)
def stored_key(key: Key) -> tuple[bytes, str]:
    """A state key's digest and JSON text."""
    text = to_json(key)
    return digest_of(text), text


def key_from(text: str) -> Key:
    kind, subject, detail = json.loads(text)
    return kind, subject, detail


def stored_value(value: Value | None) -> str | None:
    return None if value is None else to_json(value)


def value_from(text: str | None) -> Value | None:
    return None if text is None else frozen(json.loads(text))
