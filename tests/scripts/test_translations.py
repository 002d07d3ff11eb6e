import gettext

import pytest
from babel.messages.pofile import read_po

HEADER = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=(n != 1);\n"

"""
PLURAL = 'msgid "%(n)s card"\nmsgid_plural "%(n)s cards"\nmsgstr[0] "%(n)s carta"\nmsgstr[1] "%(n)s cartas"\n'


PYTHON, JAVASCRIPT = (f"config/locale/es/LC_MESSAGES/{domain}.po" for domain in ("django", "djangojs"))


@pytest.fixture(autouse=True)
def _empty_source(project):
    for folder in ("accounts", "common", "games", "templates", "tournaments"):
        (project.root / folder).mkdir()
    project.write(PYTHON, HEADER)
    project.write(JAVASCRIPT, HEADER)


def entries(project, catalogue):
    with (project.root / catalogue).open("rb") as file:
        return {(each.context, each.id) if each.context else each.id for each in read_po(file) if each.id}


def test_update_finds_the_strings_of_python_templates_and_javascript(project):
    project.write(
        "games/views.py", 'gettext_lazy("Plain" " and joined"); npgettext("suit", "Cup", "Cups", n)'
    )
    project.write("templates/base.html", """{% translate "It's 50%" %} {{ name|default:_("Nobody") }}""")
    project.write("templates/mail.txt", '{% translate "Hello…" %}')
    project.write("games/static/hand.js", 'const a = `<b title="${gettext("Quoted")}">`;')
    project.write("games/static/vendor/library.js", 'gettext("Not ours");')
    project.translations("update")
    assert entries(project, PYTHON) == {
        *("Plain and joined", "It's 50%%", "Nobody", "Hello…"),
        ("suit", ("Cup", "Cups")),
    }
    assert entries(project, JAVASCRIPT) == {"Quoted"}


def test_update_sorts_keeps_translations_and_drops_what_is_unused(project):
    project.write("accounts/views.py", '_("Win"); _("Play")')
    file = project.write(PYTHON, HEADER + 'msgid "Win"\nmsgstr "Gana"\n\nmsgid "Old"\nmsgstr "Viejo"\n')
    assert project.translations("update").stdout == f"{PYTHON}: 1 to translate\n"
    header, body = file.read_text().split("\n\n", 1)
    assert body == 'msgid "Play"\nmsgstr ""\n\nmsgid "Win"\nmsgstr "Gana"\n'
    assert "Date" not in header


def test_check_minds_neither_order_nor_wrapping(project):
    project.write("accounts/views.py", '_("Play now"); _("Win")')
    project.write(
        PYTHON, HEADER + 'msgid "Win"\nmsgstr "Gana"\n\nmsgid "Play "\n"now"\nmsgstr "Juega "\n"ya"'
    )
    assert project.translations("check").returncode == 0


def test_a_call_inside_an_f_string_does_not_pass_untranslated(project):
    """A recent xgettext finds it, and then it is missing."""
    project.write("accounts/views.py", """f"<b>{gettext('Inside')}</b>\"""")
    result = project.translations("check")
    assert result.returncode == 1
    assert "'Inside'" in result.stderr


def test_a_changed_plural_must_be_looked_at_again(project):
    project.write("accounts/views/auth.py", 'ngettext("%(n)s card", "%(n)s more cards", n)')
    project.write(PYTHON, HEADER + PLURAL)
    assert "missing" in project.translations("check").stderr
    project.translations("update")
    assert "fuzzy" in project.translations("check").stderr


@pytest.mark.parametrize(
    ("source", "catalogue", "fault"),
    [
        ('_("Play")', "", "missing"),
        ('_("Play")', 'msgid "Play"\nmsgstr ""', "untranslated"),
        ('_("Play")', '#, fuzzy\nmsgid "Play"\nmsgstr "Juega"', "fuzzy"),
        ("", 'msgid "Play"\nmsgstr "Juega"', "stale"),
        ('ngettext("%(n)s card", "%(n)s cards", n)', PLURAL.replace("%(n)s cartas", ""), "untranslated"),
        ('ngettext("%(n)s card", "%(n)s cards", n)', PLURAL.replace("%(n)s cartas", "cartas"), "mismatched"),
        ('_("Hi %(name)s")', 'msgid "Hi %(name)s"\nmsgstr "Hola, %(nombre)s"', "mismatched"),
        ('_("Hi {name}")', 'msgid "Hi {name}"\nmsgstr "Hola"', "mismatched"),
        ('_("%s of %s")', 'msgid "%s of %s"\nmsgstr "%s"', "mismatched"),
        ('_("%(n)s%%")', 'msgid "%(n)s%%"\nmsgstr "%(n)s %"', "mismatched"),
    ],
)
def test_check_names_the_fault(project, source, catalogue, fault):
    project.write("accounts/views/auth.py", source)
    project.write(PYTHON, HEADER + catalogue)
    result = project.translations("check")
    assert result.returncode == 1
    assert f"{PYTHON}: {fault}" in result.stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [("templates/a.html", "{% blocktranslate %}{% if a %}{% endblocktranslate %}"), (PYTHON, "<<<<<<< HEAD")],
)
def test_a_broken_file_is_named(project, name, text):
    project.write(name, text)
    result = project.translations("check")
    assert result.returncode == 1
    assert name in result.stderr
    assert "Traceback" not in result.stderr


def test_compile_needs_no_gettext_and_removes_what_outlived_its_catalogue(project, monkeypatch):
    project.write(PYTHON, HEADER + 'msgid "Win"\nmsgstr "Gana"\n')
    orphan = project.write("config/locale/lobby/es/LC_MESSAGES/django.mo", "")
    monkeypatch.setenv("PATH", "")
    project.translations("compile")
    assert gettext.translation("django", project.root / "config/locale", ["es"]).gettext("Win") == "Gana"
    assert not orphan.exists()
