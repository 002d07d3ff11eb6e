from io import BytesIO

import pytest
from PIL import Image, ImageChops

from accounts.site.previews import PICTURES
from common.previews import drawing
from common.previews.drawing import Picture, ScoreRow, has_glyph, png_of
from tests.previews import png_at, tags_of


def test_the_font_has_the_letters_of_spain_and_its_neighbours():
    assert all(map(has_glyph, "áéíóúüñÁÉÍÓÚÜÑ¿¡ªºçÇàèòïŀãõșță·«»…€"))
    assert not has_glyph("🏆")


@pytest.mark.parametrize("typed", ["🏆 Peña 👩‍👩‍👧 Sol ❤️", "Pen\u0303a Sol", "Peña\n\tSol\0"])
def test_emoji_loose_accents_and_line_breaks_leave_no_boxes(typed):
    assert png_of(Picture(title=typed)) == png_of(Picture(title="Peña Sol"))
    assert png_of(Picture(title=typed)) != png_of(Picture(title="Pena Sol"))


@pytest.mark.parametrize("rows", [0, 3, 4, 9])
@pytest.mark.parametrize(
    "text", ["W" * 5000, "Ñandú gigante " * 40, "麻将" * 40], ids=["word", "words", "boxes"]
)
def test_whatever_is_written_stays_on_the_free_baize(text, rows):
    picture = Picture(heading=text, title=text, rows=(ScoreRow(1, text, "1234,5"),) * rows, notes=(text,) * 4)
    png = png_of(picture)
    backdrop = drawing.signed_backdrop(drawing.Signature())
    left, top, right, bottom = ImageChops.difference(Image.open(BytesIO(png)), backdrop).getbbox()
    assert drawing.LEFT - 2 <= left < right <= drawing.RIGHT + 2
    assert drawing.TOP - 8 <= top < bottom <= drawing.BOTTOM + 8
    assert len(png) < 300_000


@pytest.mark.django_db
def test_any_page_has_the_sites_picture_in_its_own_language():
    english, spanish = (tags_of("/", **{"Accept-Language": each})["image"] for each in ("en", "es"))
    assert png_at(english) != png_at(spanish)
    assert png_at("/preview.png?language=xx") == png_at(english)


@pytest.mark.django_db
def test_a_pictures_address_is_the_public_one(settings):
    settings.PUBLIC_URL = "https://club.example"
    assert tags_of("/")["image"] == "https://club.example/preview.png?language=en"


@pytest.mark.django_db
def test_a_network_gets_only_so_many_pictures(client):
    assert {client.get("/preview.png").status_code for _ in range(PICTURES.limit)} == {200}
    refused = client.get("/preview.png")
    assert refused.status_code == 429
    assert "the limit is 60 a minute" in refused.text
