"""QR codes for the links that bring people to a table."""

import qrcode
from django.utils.html import format_html
from django.utils.safestring import SafeString


def qr_svg(link: str, *, label: str) -> SafeString:
    """An inline picture that fills its box. Dark on white in every theme, which is what cameras expect."""
    code = qrcode.QRCode()
    code.add_data(link)
    rows = code.get_matrix()
    return format_html(
        '<svg class="qr" viewBox="0 0 {size} {size}" role="img" aria-label="{label}"'
        ' shape-rendering="crispEdges"><rect width="{size}" height="{size}" fill="#fff"/>'
        '<path d="{squares}" fill="#000"/></svg>',
        size=len(rows),
        label=label,
        squares="".join(
            f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
        ),
    )
