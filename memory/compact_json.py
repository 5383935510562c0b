"""A quick JSON encoder for the small values that are stored at every turn."""

import json
from collections.abc import Callable
from typing import Any


def json_encoder(default: Callable[[Any], object]) -> Callable[[object], str]:
    """A compact `json.dumps`. It writes ASCII alone, so that even a lone surrogate can be stored."""
    # `JSONEncoder.encode` builds this anew at each call, which costs more than encoding a small value does.
    make_encoder = vars(json.encoder)["c_make_encoder"]
    pieces = make_encoder(None, default, json.encoder.encode_basestring_ascii, None, ":", ",", False, False, True)
    return lambda value: "".join(pieces(value, 0))


to_json = json_encoder(default=json.JSONEncoder().default)
