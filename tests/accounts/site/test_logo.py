from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image
from PIL.PngImagePlugin import PngInfo

from accounts.site import logo
from tests.club import RED, picture_file

BLUE = (20, 40, 160)


def drawn(upload, name="logo"):
    return Image.open(BytesIO(logo.images_from(upload)[name])).convert("RGB")


def near(colour):
    return pytest.approx(colour, abs=12)


def flag():
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", (80, 40), RED)
    image.paste(BLUE, (40, 0, 80, 40))
    return image


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("PNG", "RGB"),
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("WEBP", "RGB"),
        ("GIF", "P"),
    ],
)
def test_each_kind_of_file_gives_the_same_logo(kind, mode):
    image = drawn(picture_file(flag().convert(mode, palette=Image.Palette.ADAPTIVE), kind))
    assert image.size == (512, 256)
    assert (image.getpixel((100, 128)), image.getpixel((400, 128))) == (near(RED), near(BLUE))


def test_a_scan_in_sixteen_bits_keeps_its_grey():
    assert drawn(picture_file(Image.new("I;16", (8, 8), 100 * 257))).getpixel((9, 9)) == near((100,) * 3)


def test_a_photograph_is_turned_as_the_camera_was_held():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    image = drawn(picture_file(flag(), "JPEG", exif=exif))
    assert (image.size, image.getpixel((128, 100))) == ((256, 512), near(RED))


def test_nothing_but_the_pixels_is_kept():
    notes, exif = PngInfo(), Image.Exif()
    notes.add_text("Comment", "secret")
    exif[ExifTags.Base.Artist] = "secret"
    content = picture_file(flag(), pnginfo=notes, exif=exif, icc_profile=b"secret").read() + b"<script>"
    assert logo.images_from(SimpleUploadedFile("a.png", content)) == logo.images_from(picture_file(flag()))


@pytest.mark.parametrize(("ink", "ground"), [((0, 0, 0), logo.WHITE), ((255, 255, 255), logo.BAIZE)])
def test_a_cut_out_is_trimmed_and_put_on_a_ground_that_shows_it(ink, ground):
    image = Image.new("RGBA", (400, 100))
    image.paste((*ink, 255), (10, 10, 50, 50))
    icon = drawn(picture_file(image), "icon-192")
    assert (icon.getpixel((2, 2)), icon.getpixel((20, 20))) == (near(ground), near(ink))


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (30, 900)])
def test_icons_are_square_whatever_the_logos_shape(size):
    images = logo.images_from(picture_file(Image.new("RGB", size, RED)))
    for name, (side, _) in logo.ICONS.items():
        assert Image.open(BytesIO(images[name])).size == (side, side)


def with_broken_exif():
    """Its artist's name is under the tag of a number."""
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Ana"})
    return picture_file(kind="JPEG", exif=exif.tobytes().replace(b"\x01\x3b", b"\x01\x28")).read()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b'<?xml version="1.0"?><svg onload="alert(1)"/>', "SVG files can't"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC files can't"),
        (with_broken_exif, "damaged or incomplete"),
        (lambda: b"%PDF-1.7", "PDF files can't"),
        (lambda: picture_file(kind="TIFF").read(), "not a PNG, JPEG"),
        (lambda: picture_file(Image.radial_gradient("L")).read()[:900], "damaged or incomplete"),
        (lambda: picture_file(Image.radial_gradient("L"), "JPEG").read()[:900], "damaged or incomplete"),
        (lambda: picture_file(Image.new("RGBA", (9, 9))).read(), "wholly transparent"),
        (lambda: picture_file(Image.new("1", (4001, 4000))).read(), "16 megapixels"),
        (lambda: b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2", "16 megapixels"),
        (lambda: picture_file().read().ljust(logo.MAX_BYTES + 1), "the limit is 1 MB"),
    ],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(ValidationError) as refusal:
        logo.images_from(SimpleUploadedFile("escudo.png", content()))
    assert cause in refusal.value.message
