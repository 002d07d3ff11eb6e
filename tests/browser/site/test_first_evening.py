"""A host with a phone takes a site from an empty data folder to its first backup, with no other command."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.conftest import PASSWORD

CLUB = "Peña La Sota"


@pytest.fixture
def site(own_site):
    return own_site


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def follow(page, name):
    page.get_by_role("link", name=name).first.tap()


def sign_up(page, name):
    page.get_by_label("Player name").fill(name)
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill(PASSWORD)
    press(page, "Create my account")
    page.wait_for_url(re.compile(r"(club|:\d+)/$"))
    return page


def set_up(host):
    check_page(host)
    sign_up(host, "Rosa")
    logo = BytesIO()
    Image.new("RGB", (300, 300), "purple").save(logo, "PNG")
    host.get_by_label("Name of the site").fill(CLUB)
    host.set_input_files("[name=logo]", {"name": "a.png", "mimeType": "image/png", "buffer": logo.getvalue()})
    press(host, "Save and go on")
    host.get_by_label("Only with an invitation link").check()
    check_page(host)
    press(host, "Save and go on")
    host.get_by_label("Who is responsible").fill("Rosa Marín")
    host.get_by_label("Contact").fill("rosa@example.org")
    press(host, "Save and finish")
    expect(host.locator("#condition")).to_contain_text("free of")
    check_page(host)


def test_from_an_empty_folder_to_a_downloaded_backup(site, visit):
    link = re.search(r"http\S+/first-run/\S+", site.log)[0]
    set_up(host := visit(link))

    stranger = visit(link)
    expect(stranger.get_by_role("heading", level=1)).to_have_text("This site already has an admin")
    expect(stranger.locator(".site-brand")).to_have_text(CLUB)
    logo = stranger.request.get(stranger.locator(".site-brand img").get_attribute("src")).body()
    assert Image.open(BytesIO(logo)).convert("RGB").getpixel((96, 96)) == (128, 0, 128)
    follow(stranger, "Privacy")
    expect(stranger.locator("main")).to_contain_text("Rosa Marín")
    stranger.goto("/accounts/signup/")
    expect(stranger.get_by_label("Player name")).to_have_count(0)

    follow(host, "Invite your first members")
    host.get_by_label("How many people").fill("2")
    press(host, "Make the link")
    invitation = host.get_by_label("Link", exact=True).input_value()
    stranger.goto(invitation)
    rude, luis = sign_up(stranger, "Tontolaba"), sign_up(visit(invitation), "Luis")

    luis.goto("/@Tontolaba/")
    luis.get_by_role("link", name="Report", exact=True).tap()
    luis.get_by_label("Insults or harassment").check()
    press(luis, "Send the report")
    expect(luis.locator(".notice")).to_contain_text("Thank you")
    follow(host, CLUB)
    follow(host, "Reports to review 1")
    follow(host, "Tontolaba")
    host.get_by_label("Hide the name").check()
    host.locator("[name=reason]").fill("It is an insult.")
    press(host, "Do it and tell them")
    expect(host.locator(".messagelist")).to_be_visible()
    rude.goto("/notifications/")
    expect(rude.locator("main")).to_contain_text("It is an insult.")
    assert luis.request.get("/@Tontolaba/").status == 404

    follow(host, CLUB)
    expect(host.get_by_role("link", name="Reports to review 0")).to_be_visible()
    follow(host, "See the backups")
    press(host, "Back up now")
    host.get_by_label("Your password").fill(PASSWORD, timeout=90_000)
    with host.expect_download() as download:
        press(host, "Download")
    with ZipFile(download.value.path()) as backup:
        assert backup.testzip() is None
        assert "secret-key" in backup.namelist()
    follow(host, CLUB)
    expect(host.locator(".finding.good", has_text="Last good backup")).to_be_visible()
