"""Serialises names, state keys and values for the tables."""

import hashlib
import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from mud.engine.core.keys import Key, Value, frozen


def json_encoder(default: Callable[[Any], object]) -> Callable[[object], str]:
    """A compact `json.dumps`. It writes ASCII alone, so that even a lone surrogate can be stored."""
    # `JSONEncoder.encode` builds this anew at each call, which costs more than encoding a turn does.
    make_encoder = vars(json.encoder)["c_make_encoder"]
    pieces = make_encoder(None, default, json.encoder.encode_basestring_ascii, None, ":", ",", False, False, True)
    return lambda value: "".join(pieces(value, 0))


to_json = json_encoder(default=json.JSONEncoder().default)


def digest_of(name: str) -> bytes:
    return hashlib.blake2b(name.encode(errors="surrogatepass"), digest_size=16).digest()


@lru_cache(maxsize=4096)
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
