import re

import pytest
from django.conf import settings

TEXT_ON = {
    **dict.fromkeys(["paper", "surface", "sunken"], ("ink", "muted", "accent", "good", "bad")),
    **dict.fromkeys(["baize", "baize-deep"], ("on-baize", "on-baize-muted", "brass")),
    "walnut": ("on-walnut", "brass"),
    "brass": ("on-brass",),
    "red": ("on-red",),
}


def luminance(colour):
    channels = [byte / 255 for byte in bytes.fromhex(colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_text_and_borders_meet_wcag_aa(theme):
    light, dark = (settings.CONFIG_DIR / "static/css/site.css").read_text().split('[data-theme="dark"]')
    colours = dict(re.findall(r"--([\w-]+): #(\w{6});", light if theme == "light" else light + dark))

    def contrast(*names):
        darker, lighter = sorted(luminance(colours[name]) for name in names)
        return (lighter + 0.05) / (darker + 0.05)

    for ground, texts in TEXT_ON.items():
        for text in texts:
            assert contrast(text, ground) >= 4.5, (text, ground)
    assert contrast("line-strong", "surface") >= 3
