"""Data for the browser: compressed, and in letters that cannot end the element they are in."""

import base64
import zlib
from typing import Any

import msgspec

_LEVEL = 5
"""Nearly twice as quick on ballots as zlib's usual 6, for a tenth more bytes."""


def pack(content: Any) -> str:
    """Deflated JSON in Base64. Arrays become lists, and NaN becomes null."""
    text = msgspec.json.encode(content, enc_hook=lambda array: array.tolist())
    return base64.b64encode(zlib.compress(text, _LEVEL)).decode("ascii")
