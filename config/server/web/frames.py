"""The one kind of WebSocket frame that carries nearly all that clients say (RFC 6455, section 5.2)."""

WHOLE_TEXT = 0x81
MASKED = 0x80
MAX_SHORT = 125
HEADER = 6


def short_text(data: bytes) -> bytes | None:
    """The message, if `data` is exactly one short frame of ASCII text. Anything else is for Autobahn."""
    length = len(data) - HEADER
    if not (0 < length <= MAX_SHORT and data[0] == WHOLE_TEXT and data[1] == MASKED | length):
        return None
    mask = (data[2:HEADER] * length)[:length]
    text = (int.from_bytes(data[HEADER:]) ^ int.from_bytes(mask)).to_bytes(length)
    return text if text.isascii() else None
