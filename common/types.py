"""Names for shapes that every layer passes around. Pure code may import this."""

from typing import Any

Json = dict[str, Any]
