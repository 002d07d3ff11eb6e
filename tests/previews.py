"""Reads a link as a chat does."""

import re
from html import unescape
from io import BytesIO

from django.test import Client
from PIL import Image


def tags_of(path, client=None, **headers):
    page = (client or Client()).get(path, headers=headers, follow=True)
    assert page.status_code == 200
    found = re.findall(r'<meta property="og:([^"]+)" content="([^"]*)">', page.text)
    return {name: unescape(value) for name, value in found}


def png_at(address):
    answer = Client().get(address.removeprefix("http://testserver"))
    assert (answer.status_code, answer["Content-Type"]) == (200, "image/png")
    image = Image.open(BytesIO(answer.content))
    assert (image.format, image.size) == ("PNG", (1200, 630))
    assert len(answer.content) < 300_000
    return answer.content


def telling_nothing(path):
    """All the tags of a private page."""
    return {
        "type": "website",
        "site_name": "Tapete",
        "title": "Tapete",
        "url": f"http://testserver{path}",
        "image": "http://testserver/preview.png?language=en",
        "image:width": "1200",
        "image:height": "630",
    }
