"""QR codes for the links that bring people to a table."""

from functools import lru_cache

import qrcode
from django.utils.safestring import SafeString, mark_safe
from qrcode.image.svg import SvgPathFillImage


@lru_cache(maxsize=128)  # one takes longer to draw than the rest of its page
def qr_svg(link: str, *, label: str) -> SafeString:
    """An inline picture that fills its box. Dark on white in every theme, which is what cameras expect."""
    picture = qrcode.make(link, image_factory=SvgPathFillImage)
    attributes = picture.get_image().attrib
    del attributes["width"], attributes["height"]
    attributes |= {"class": "qr", "role": "img", "aria-label": label, "shape-rendering": "crispEdges"}
    return mark_safe(picture.to_string(encoding="unicode"))
