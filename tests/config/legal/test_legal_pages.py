import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from config.legal.default_texts import default_text
from config.legal.markup import Block, blocks_of
from config.legal.models import MAX_TEXT, LegalText
from tests.club import set_site

EDIT = "/admin/legal/legaltext/"
PAGES = ["/legal/privacy/", "/legal/terms/"]

pytestmark = pytest.mark.django_db


@pytest.fixture
def host(client, make_user):
    user = make_user(is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="change_legaltext"))
    client.force_login(user)
    return client


def read(client, path, language):
    return client.get(path, headers={"Accept-Language": language}).text


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/tournaments/", "/offline/", "/nowhere/"])
def test_the_footer_links_to_both(client, path):
    footer = client.get(path).text.partition('<footer class="site-footer">')[2]
    assert all(f'href="{page}"' in footer for page in PAGES)


def test_signing_up_links_to_both(client):
    page = client.get("/accounts/signup/").text.partition("</main>")[0]
    assert all(f'href="{each}"' in page for each in PAGES)


@pytest.mark.parametrize("path", PAGES)
def test_a_default_text_says_what_it_is_and_who_is_responsible(client, path):
    assert "not legal advice" in read(client, path, "en-GB")
    assert "has not filled this in" in read(client, path, "en")
    assert "no es asesoramiento jurídico" in read(client, path, "es-MX")
    set_site(responsible="Peña <b>El As</b>", contact="hola@example.org")
    page = read(client, path, "es")
    assert "Peña &lt;b&gt;El As&lt;/b&gt;" in page
    assert 'href="mailto:hola@example.org"' in page


def test_the_host_edits_one_language_and_goes_back(host):
    assert "# Juego limpio" in read(host, EDIT + "terms/es/", "en")
    host.post(EDIT + "terms/es/", {"text": "# Normas\r\nSe saluda al llegar."})
    assert "<h2>Normas</h2>" in read(host, "/legal/terms/", "es")
    assert "Juego limpio" not in read(host, "/legal/terms/", "es")
    assert "has written its own" in read(host, "/legal/terms/", "en")
    assert "Normas" not in read(host, "/legal/privacy/", "es")

    for _ in range(2):
        assert host.post(EDIT + "terms/es/", {"reset": "yes"}).status_code == 302
    assert "Juego limpio" in read(host, "/legal/terms/", "es")
    assert LogEntry.objects.count() == 2
    assert host.get("/admin/").status_code == 200


def test_the_default_text_sent_back_unchanged_goes_on_following_upgrades(host):
    host.post(EDIT + "privacy/es/", {"text": default_text("privacy", "es").replace("\n", "\r\n")})
    assert not LegalText.objects.exists()


def test_an_edited_text_keeps_the_sites_lists_and_is_only_text(host):
    text = '<script>alert(1)</script> {{ request }} {% debug %} %(x)s\n# <i>\n- javascript:x" <u>\n{data}'
    host.post(EDIT + "privacy/en/", {"text": text})
    page = read(host, "/legal/privacy/", "en")
    assert "&lt;script&gt;alert(1)&lt;/script&gt; {{ request }} {% debug %} %(x)s" in page
    assert "<h2>&lt;i&gt;</h2>" in page
    assert "<li>javascript:x&quot; &lt;u&gt;</li>" in page
    assert "Matches and ratings" in page
    assert "csrftoken" not in page


@pytest.mark.parametrize(("text", "cause"), [(" ", "required"), ("x" * (MAX_TEXT + 1), "at most")], ids=len)
def test_a_bad_text_is_refused_and_stays_in_the_form(host, text, cause):
    page = host.post(EDIT + "terms/en/", {"text": text}).text
    assert cause in page
    assert text in page
    assert not LegalText.objects.exists()


@pytest.mark.parametrize("path", ["terms/fr/", "cookies/es/"])
def test_there_is_no_other_page_or_language(host, path):
    assert host.post(EDIT + path, {"text": "x"}).status_code == 404


def test_marks_are_read_as_people_type_them():
    text = "## Uno\nuna\r\n  dos \n\n\n#1 en ventas\n* a\n• b\n {Cookies} \nver {data}"
    assert blocks_of(text) == [
        Block("heading", ["Uno"]),
        Block("paragraph", ["una", "dos"]),
        Block("paragraph", ["#1 en ventas"]),
        Block("list", ["a", "b"]),
        Block("cookies", [""]),
        Block("paragraph", ["ver {data}"]),
    ]
