"""Reads a tournament's pages and sheets as a visitor would."""

import csv
import re
from html import unescape
from io import StringIO

from django.urls import reverse


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def html_of(client, name, tournament, *more, **headers):
    return client.get(reverse(f"tournaments:{name}", args=[tournament.pk, *more]), headers=headers).text


def shown(client, name, tournament, *more):
    return words(html_of(client, name, tournament, *more))


def rows_in(html):
    """The cells of every row of every table, headings included."""
    rows = re.findall(r"<tr.*?</tr>", html, re.S)
    return [[words(cell) for cell in re.findall(r"<t[hd]\b.*?</t[hd]>", row, re.S)] for row in rows]


def sheet(client, name, tournament, language="en"):
    text = html_of(client, f"export_{name}", tournament, accept_language=language).removeprefix("\ufeff")
    return list(csv.DictReader(StringIO(text), delimiter=";" if language == "es" else ","))
