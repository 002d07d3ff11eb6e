from random import Random

from PIL import Image
from playwright.sync_api import expect

from accounts.site.logo import MAX_BYTES
from tests.club import picture_file


def test_a_phones_photograph_is_shrunk_and_another_large_file_is_stopped(visit, make_user):
    page = visit(user=make_user(is_staff=True, is_superuser=True))
    page.goto("/admin/site/sitesettings/")
    chooser = page.locator("[name=logo]")

    def choose(content):
        chooser.set_input_files({"name": "foto.png", "mimeType": "image/png", "buffer": content})

    choose(bytes(MAX_BYTES + 1))
    expect(chooser).to_have_js_property("validationMessage", "That file is too large: the limit is 1 MB.")

    choose(picture_file(Image.frombytes("RGB", (800, 600), Random(1).randbytes(800 * 600 * 3))).read())
    expect(page.get_by_role("img", name="The new logo")).to_be_visible()
    expect(chooser).to_have_js_property("validationMessage", "")
    assert chooser.evaluate("chooser => chooser.files[0].size") < MAX_BYTES
