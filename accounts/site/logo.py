"""The club's logo. An upload is decoded and drawn afresh, so nothing of the file but its pixels is kept."""

import secrets
import struct
from functools import lru_cache
from io import BytesIO

from django.core.exceptions import ValidationError
from django.core.files import File
from django.utils.translation import gettext as _
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from accounts.site.models import LogoImage, SiteSettings

MAX_BYTES = 1024 * 1024
MAX_MEGAPIXELS = 16
#: Of the stored logo's longer side.
SIDE = 512
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
#: Each one's side, and how much of it the logo takes. A phone may crop a maskable icon to a circle.
ICONS = {"icon-192": (192, 1.0), "icon-512": (512, 1.0), "icon-maskable": (512, 0.66)}
NAMES = ("logo", *ICONS)
WHITE, BAIZE = (255, 255, 255), (23, 86, 63)

#: PNGs by name.
Images = dict[str, bytes]


def images_from(upload: File[bytes]) -> Images:
    """The logo in its own shape and the app's square icons, or a ValidationError that says what is wrong."""
    logo, ground = _on_a_ground(_decode(upload))
    icons = {name: _icon(logo, ground, *size) for name, size in ICONS.items()}
    return {name: _png(image) for name, image in {"logo": logo, **icons}.items()}


def replace(site: SiteSettings, images: Images) -> None:
    """With none, it is removed. Save `site` in the same transaction."""
    rows = [LogoImage(name=name, png=png) for name, png in images.items()]
    LogoImage.objects.exclude(name__in=images).delete()
    LogoImage.objects.bulk_create(rows, update_conflicts=True, unique_fields=["name"], update_fields=["png"])
    site.logo_version = secrets.token_hex(6) if images else ""


@lru_cache(maxsize=1)
def stored(version: str) -> Images:
    return {image.name: bytes(image.png) for image in LogoImage.objects.all()} if version else {}


def too_large() -> str:
    return _("That file is too large: the limit is 1 MB.")


def _decode(upload: File[bytes]) -> Image.Image:
    if upload.size > MAX_BYTES:
        raise ValidationError(too_large())
    content = upload.read()
    too_many_pixels = ValidationError(
        _("That picture is too large: the limit is %(limit)s megapixels.") % {"limit": MAX_MEGAPIXELS}
    )
    try:
        image: Image.Image = Image.open(BytesIO(content), formats=FORMATS)
        if image.width * image.height > MAX_MEGAPIXELS * 10**6:
            raise too_many_pixels
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":  # converting would clip it to white
            image = image.point(lambda grey: grey / 257)
        return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except UnidentifiedImageError:
        raise ValidationError(_why_unknown(content)) from None
    except (OSError, SyntaxError, ValueError, TypeError, struct.error):  # the last two from broken EXIF
        raise ValidationError(_("That picture is damaged or incomplete. Save it again.")) from None


def _why_unknown(content: bytes) -> str:
    marks = {b"<svg": "SVG", b"ftyphei": "HEIC", b"ftypavif": "AVIF", b"%PDF": "PDF"}
    if kind := next((kind for mark, kind in marks.items() if mark in content[:2048]), None):
        return _("%(kind)s files can't be used. Save it as PNG or JPEG, or take a screenshot of it.") % {
            "kind": kind
        }
    return _("That file is not a PNG, JPEG, WebP or GIF picture.")


def _on_a_ground(image: Image.Image) -> tuple[Image.Image, tuple[int, ...]]:
    """Made opaque, since it must show on the dark header and on white paper, with the colour around it."""
    if not (box := image.getchannel("A").getbbox()):
        raise ValidationError(_("That picture is wholly transparent."))
    is_cut_out = image.getchannel("A").getextrema() != (255, 255)
    image = _fitted(image.crop(box), SIDE * 7 // 8 if is_cut_out else SIDE)
    if not is_cut_out:
        return image.convert("RGB"), _edge_colour(image)
    lightness = ImageStat.Stat(image.convert("L"), mask=image.getchannel("A")).mean[0]
    ground, margin = BAIZE if lightness > 200 else WHITE, SIDE // 16
    logo = Image.new("RGB", (image.width + 2 * margin, image.height + 2 * margin), ground)
    logo.paste(image, (margin, margin), mask=image)
    return logo, ground


def _edge_colour(image: Image.Image) -> tuple[int, ...]:
    edge = Image.new("L", image.size, 255)
    edge.paste(0, (1, 1, image.width - 1, image.height - 1))
    return tuple(ImageStat.Stat(image, mask=edge).median[:3])


def _icon(logo: Image.Image, ground: tuple[int, ...], side: int, share: float) -> Image.Image:
    icon, fitted = Image.new("RGB", (side, side), ground), _fitted(logo, round(side * share))
    icon.paste(fitted, ((side - fitted.width) // 2, (side - fitted.height) // 2))
    return icon


def _fitted(image: Image.Image, side: int) -> Image.Image:
    width, height = (max(1, round(length * side / max(image.size))) for length in image.size)
    return image.resize((width, height), Image.Resampling.LANCZOS)


def _png(image: Image.Image) -> bytes:
    """With a palette, which makes a photograph a third of the size."""
    file, pixels = BytesIO(), image.quantize(256)
    pixels.info.clear()
    pixels.save(file, "PNG")
    return file.getvalue()
