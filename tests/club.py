from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from accounts.site import logo
from accounts.site.current import stored_site

RED = (200, 30, 30)


def set_site(**fields):
    """This process has the change at once, and a running site at its next heartbeat."""
    site = stored_site()
    for name, value in fields.items():
        setattr(site, name, value)
    site.save()
    return site


def picture_file(image=None, kind="PNG", **options):
    file = BytesIO()
    (image or Image.new("RGB", (60, 40), RED)).save(file, kind, **options)
    return SimpleUploadedFile("escudo", file.getvalue())


def set_logo(image=None):
    site = stored_site()
    logo.replace(site, logo.images_from(picture_file(image)))
    site.save()
    return site
