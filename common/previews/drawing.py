"""Writes on the backdrop, which `scripts/icons.py` draws from the deck. No system font or library is used."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from font_source_serif_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont, ImageOps

BACKDROP = Path(__file__).with_name("backdrop.png")
WIDTH, HEIGHT = 1200, 630
#: The baize that the cards leave free.
LEFT, TOP, RIGHT, BOTTOM = 76, 64, 770, 570
#: The cards, whose place a club's logo takes, and the room under them for its name.
CARDS = (796, 128, 1148, 428)
NAME_BOTTOM = 580
BAIZE = "#17563f"
CREAM, MUTED, BRASS, RULE = "#fbf4e4", "#cfe0cf", "#e4bb5f", "#3f7560"
#: As many as the largest table seats.
MAX_ROWS = 6
#: More would fit on no line, and measuring them takes time.
MAX_CHARACTERS = 200
LEADING = 1.18
GAP = 18


class ScoreRow(NamedTuple):
    place: int
    name: str
    figure: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Picture:
    """Its words, from the top down."""

    heading: str = ""
    title: str
    rows: tuple[ScoreRow, ...] = ()
    notes: tuple[str, ...] = ()


class Signature(NamedTuple):
    """Whose site it is."""

    name: str = "Tapete"
    logo: bytes | None = None


class _Line(NamedTuple):
    text: str
    font: ImageFont.FreeTypeFont
    colour: str
    leading: float = LEADING

    @property
    def height(self) -> float:
        return self.font.size * self.leading


@lru_cache(maxsize=64)
def png_of(picture: Picture, signature: Signature = Signature()) -> bytes:  # noqa: B008
    image = signed_backdrop(signature)
    pen, rows = ImageDraw.Draw(image), picture.rows[:MAX_ROWS]
    above, row_height, below = _layout(picture)
    gaps = GAP * (bool(rows) + bool(below))
    y = (TOP + BOTTOM - _height(above + below) - row_height * len(rows) - gaps) / 2
    y = _write(pen, above, y) + GAP * bool(rows)
    for row in rows:
        _write_row(pen, row, y, row_height)
        y += row_height
    _write(pen, below, y + GAP)
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def signed_backdrop(signature: Signature) -> Image.Image:
    image = Image.open(BACKDROP).convert("RGB")
    left, top, right, bottom = CARDS
    middle = (left + right) // 2
    if signature.logo:
        logo = ImageOps.contain(Image.open(BytesIO(signature.logo)).convert("RGB"), (300, bottom - top))
        corners = Image.new("L", logo.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, logo.width - 1, logo.height - 1), 16, fill=255)
        image.paste(BAIZE, CARDS)
        image.paste(logo, (middle - logo.width // 2, bottom - logo.height), corners)
    name, y = _drawable(signature.name), bottom + 22.0
    for size in (56, 44, 36, 30):
        most = int((NAME_BOTTOM - y) / (size * LEADING))
        lines = _lines(name, _font("Bold", size), BRASS, most=most, width=right - left)
        if " ".join(line.text for line in lines) == name:
            break
    for line in lines:
        ImageDraw.Draw(image).text((middle, y + size * 0.9), line.text, BRASS, line.font, anchor="ms")
        y += line.height
    return image


def _layout(picture: Picture) -> tuple[list[_Line], int, list[_Line]]:
    """The lines above the rows, a row's height and the lines below. The title takes the room that is left."""
    rows = len(picture.rows[:MAX_ROWS])
    row_height = 66 if rows <= 3 else 250 // rows
    heading = [
        line._replace(leading=1.5) for line in _lines(picture.heading, _font("Semibold", 32), BRASS, most=1)
    ]
    note_font = _font("", 28 if rows else 38)
    below = [line for note in picture.notes for line in _lines(note, note_font, MUTED, most=3 if rows else 2)]
    del below[3 if rows else 5 :]
    room = BOTTOM - TOP - _height(heading + below) - row_height * rows - 2 * GAP
    for size in (92, 76, 64, 54, 46):
        most = min(4, max(1, int(room / (size * LEADING))))
        title = _lines(picture.title, _font("Bold", size), CREAM, most=most)
        if _height(title) <= room and " ".join(line.text for line in title) == _drawable(picture.title):
            break
    return heading + title, row_height, below


def _height(lines: list[_Line]) -> float:
    return sum(line.height for line in lines)


def _write(pen: ImageDraw.ImageDraw, lines: list[_Line], y: float) -> float:
    for line in lines:
        pen.text((LEFT, y + line.font.size * 0.9), line.text, line.colour, line.font, anchor="ls")
        y += line.height
    return y


def _write_row(pen: ImageDraw.ImageDraw, row: ScoreRow, y: float, height: int) -> None:
    size, colour = int(height * 0.62), BRASS if row.place == 1 else CREAM
    bold, base = _font("Bold", size), y + height * 0.72
    name, start = _drawable(row.name), LEFT + 1.3 * size
    width = RIGHT - start - bold.getlength(f" {row.figure}")
    font = _font("Semibold", size)
    if font.getlength(name) > width:
        font = _font("Semibold", size * 3 // 4)
    pen.line([(LEFT, y), (RIGHT, y)], RULE, 2)
    pen.text((LEFT, base), str(row.place), MUTED, bold, anchor="ls")
    pen.text((start, base), _shortened(name, font, width), colour, font, anchor="ls")
    pen.text((RIGHT, base), row.figure, colour, bold, anchor="rs")


def _lines(
    text: str, font: ImageFont.FreeTypeFont, colour: str, *, most: int, width: int = RIGHT - LEFT
) -> list[_Line]:
    lines = list(_wrapped(_drawable(text), font, width))
    if len(lines) > most:
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    return [_Line(_shortened(line, font, width), font, colour) for line in lines]


def _wrapped(text: str, font: ImageFont.FreeTypeFont, width: int) -> Iterator[str]:
    line = ""
    for word in text.split():
        if line and font.getlength(f"{line} {word}") > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    if line:
        yield line


def _shortened(text: str, font: ImageFont.FreeTypeFont, width: float) -> str:
    if font.getlength(text) <= width:
        return text
    # Three dots, since the font's own ellipsis is wider than it says.
    kept = bisect_right(range(1, len(text)), width, key=lambda length: font.getlength(f"{text[:length]}..."))
    return f"{text[:kept].rstrip(' ·,./')}..."


def _drawable(text: str) -> str:
    """On one line, and without the symbols that the font lacks, such as emoji."""
    plain = " ".join(unicodedata.normalize("NFC", text[:MAX_CHARACTERS]).split())
    return " ".join("".join(each for each in plain if each.isalnum() or has_glyph(each)).split())


@lru_cache(maxsize=1024)
def has_glyph(character: str) -> bool:
    font = _font("Bold", 32)
    return bytes(font.getmask(character)) != bytes(font.getmask("\U0010ffff"))


@lru_cache(maxsize=64)
def _font(weight: str, size: int) -> ImageFont.FreeTypeFont:
    file = font_files_ttf[f"SourceSerifPro{weight}"]
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
