"""A position as one word of a link: JSON, compressed by zlib, in URL-safe base64."""

import base64
import json
import zlib
from typing import Any

from boardkit.engine import PositionError
from boardkit.engine.inputs.files import decode, parse_json
from boardkit.engine.text.texts import say

MAX_PACKED = 4_000
MAX_UNPACKED = 50_000


def pack(position: Any) -> str:
    text = json.dumps(position, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(word: str, lang: str) -> Any:
    too_large = PositionError(say("fault.large", lang))
    damaged = PositionError(say("fault.damaged", lang))
    if len(word) > MAX_PACKED:
        raise too_large
    stream = zlib.decompressobj()
    try:
        packed = base64.b64decode(word + "=" * (-len(word) % 4), "-_", validate=True)
        raw = stream.decompress(packed, MAX_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(raw) > MAX_UNPACKED:
        raise too_large
    if not stream.eof or stream.unused_data:
        raise damaged
    return parse_json(decode(raw, "The position", PositionError), "The position", PositionError)
