"""The club's name, logo, welcome and contact, from the admin's form to each place that shows them."""

import re
from email import message_from_bytes, policy
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.urls import reverse
from PIL import Image, ImageChops

from accounts.site.current import current_site, look_changed, stored_site
from accounts.site.models import LogoImage, SiteSettings
from common.previews import drawing
from config.server import heartbeat
from config.server.web import static_files
from config.templatetags.assets import club_file
from tests.club import RED, picture_file, set_logo, set_site
from tests.previews import png_at, tags_of
from tests.tournaments.building import make_tournament
from tests.tournaments.seasons.building import make_season

pytestmark = pytest.mark.django_db

NAME = 'Peña "El As", <Soria> & Cía'
IN_HTML = "Peña &quot;El As&quot;, &lt;Soria&gt; &amp; Cía"


@pytest.fixture
def save(client, make_user):
    client.force_login(make_user(is_staff=True, is_superuser=True))
    form = {"name": NAME, "sign_up": "open", "guests": "on", "listing": "anyone"}
    return lambda **fields: client.post(reverse("admin:site_sitesettings_changelist"), form | fields)


def test_asking_for_the_settings_costs_no_query(django_assert_num_queries):
    set_site(name=NAME)
    with django_assert_num_queries(0):
        assert current_site().name == NAME


def test_pages_that_were_drawn_before_take_the_new_name_and_logo(client, save):
    assert "· Tapete</title>" in client.get("/").text
    save(logo=picture_file())
    for page in (client.get("/").text, client.get("/offline/").text, render_to_string("500.html")):
        assert f"· {IN_HTML}</title>" in page
        assert f"<span>{IN_HTML}</span>" in page
        assert f'<img src="/logo/{stored_site().logo_version}/icon-192.png"' in page
        assert "favicon.svg" not in page


def test_the_installed_app_has_the_name_and_icons(client, save):
    before = client.get("/service-worker.js").text
    save(logo=picture_file())
    app = client.get("/manifest.webmanifest").json()
    assert app["name"] == NAME
    for icon in app["icons"]:
        image = Image.open(BytesIO(client.get(icon["src"]).content)).convert("RGB")
        assert ("{}x{}".format(*image.size), image.getpixel((90, 90))) == (icon["sizes"], RED)
    cache = re.compile('"cache": "[^"]+"')
    assert cache.search(client.get("/service-worker.js").text)[0] != cache.search(before)[0]


def test_a_web_process_follows_a_change_that_another_made(monkeypatch):
    monkeypatch.setattr(look_changed, "receivers", [])
    monkeypatch.setattr(heartbeat, "close_old_connections", lambda: None)  # the test's is in a transaction
    files = static_files.load()
    earlier = set_logo().icon_url.encode()
    assert earlier in files

    SiteSettings.objects.update(name="Otro", logo_version="")
    assert current_site().name == "Tapete"
    heartbeat._beat("web", first=True)
    assert b'"name": "Otro"' in files[club_file("manifest").encode()].plain.body
    assert earlier not in files


def test_papers_are_headed_by_the_club(client, make_user):
    client.force_login(organiser := make_user())
    tournament, season = make_tournament(organiser=organiser), make_season(organiser=organiser)
    papers = [f"{tournament.get_absolute_url()}poster/", f"{season.get_absolute_url()}print/"]
    assert not any("letterhead" in client.get(paper).text for paper in papers)
    set_site(name=NAME)
    heading = f'<p class="letterhead"><img src="{set_logo().logo_url}" alt="">{IN_HTML}</p>'
    assert all(heading in client.get(paper).text for paper in papers)


def test_the_logo_stays_until_it_is_replaced_or_removed(client, save):
    save(logo=picture_file())
    first = current_site().logo_url
    save(name="Otro")
    assert "not a PNG" in save(logo=SimpleUploadedFile("a.png", b"text")).text
    assert (current_site().name, client.get(first).status_code) == ("Otro", 200)

    save(logo=picture_file(), **{"logo-clear": "on"})
    assert client.get(first).url == current_site().logo_url != first
    save(**{"logo-clear": "on"})
    assert client.get(first).url.startswith("/static/")
    assert not LogoImage.objects.exists()


def test_pasted_text_is_tidied_and_a_line_break_counts_once(save):
    save(name=" Pen\u0303a\r\n\u202eSol ", welcome="a\r\n" * 250)
    assert (stored_site().name, stored_site().welcome) == ("Peña Sol", "a\n" * 249 + "a")
    assert "required" in save(name="\u200b").context["errors"].as_text()


def test_every_footer_has_the_contact(client):
    client.get("/accounts/login/")
    set_site(contact="<Ana> ana@club.example")
    assert '&lt;Ana&gt; <a href="mailto:ana@club.example">' in client.get("/accounts/login/").text


@pytest.mark.parametrize("more", ["", " Y más." * 30])
def test_the_welcome_is_text_with_its_links(client, more):
    client.get("/")
    set_site(welcome=f"<b>Hola</b>\nhttps://club.example{more}")
    page = client.get("/").text
    assert '&lt;b&gt;Hola&lt;/b&gt;<br><a href="https://club.example"' in page
    assert ("Read more" in page) == bool(more)


@pytest.mark.parametrize(
    ("given", "shown"),
    [("Tapete <a@club.example>", NAME), ("a@club.example", NAME), ("Ana <a@club.example>", "Ana")],
)
def test_mail_is_the_clubs(client, make_user, mailoutbox, settings, given, shown):
    settings.DEFAULT_FROM_EMAIL = given
    set_site(name=NAME, contact="600 123 456")
    make_user(email="luis@example.org", email_confirmed=True)
    client.post(reverse("account_reset_password"), {"email": "luis@example.org"})
    mail = message_from_bytes(mailoutbox[0].message().as_bytes(), policy=policy.default)
    [sender] = mail["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (shown, "a@club.example")
    assert mail["Subject"].strip() == f"[{NAME}] Reset your password"
    assert mail.get_content().endswith(f"-- \n{NAME}\n600 123 456")
    assert "Tapete" not in mail.get_content()


def test_a_links_picture_changes_with_the_name_and_the_logo_and_so_does_its_address():
    seen = []
    for change in (stored_site, lambda: set_site(name=NAME), set_logo):
        change()
        seen.append((address := tags_of("/")["image"], png_at(address)))
    assert [len(set(each)) for each in zip(*seen, strict=True)] == [3, 3]
    assert tags_of("/")["site_name"] == NAME


@pytest.mark.parametrize("name", ["W" * 40, "Ñandú " * 6, "🏆"])
def test_any_name_fits_under_the_cards(name):
    bare = Image.open(drawing.BACKDROP).convert("RGB")
    signed = drawing.signed_backdrop(drawing.Signature(name))
    left, _, right, top = drawing.CARDS
    signed.paste(drawing.BAIZE, (left - 2, top, right + 2, drawing.NAME_BOTTOM))
    assert ImageChops.difference(signed, bare).getbbox() is None
