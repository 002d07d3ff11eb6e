import json

import pytest
from babel.messages.pofile import read_po

HEADER = 'msgid ""\nmsgstr "Language: es\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
PLURAL = 'msgid "%(n)s card"\nmsgid_plural "%(n)s cards"\nmsgstr[0] "%(n)s carta"\nmsgstr[1] "%(n)s cartas"\n'


def path(part, domain="django"):
    return f"config/locale/{part}/es/LC_MESSAGES/{domain}.po"


def entries(project, part, domain="django"):
    with (project.root / path(part, domain)).open("rb") as file:
        return {
            (each.context, each.id) if each.context else each.id: each for each in read_po(file) if each.id
        }


def test_python_strings_are_found_in_every_form(project):
    project.write(
        "games/web/lobby/views.py",
        """
_("Plain" " and joined"); gettext_noop("Later"); translation.gettext_lazy("Lazy"); gettext(name)
ngettext_lazy("One", "Many", "n"); pgettext_lazy("suit", "Cups"); npgettext("suit", "Cup", "Cups", n)
f"<b>{gettext('Inside')}</b>"; gettext(labels["key"])
""",
    )
    project.translations("update")
    assert set(entries(project, "lobby")) == {
        *("Plain and joined", "Later", "Lazy", "Inside"),
        *(("One", "Many"), ("suit", "Cups"), ("suit", ("Cup", "Cups"))),
    }


def test_template_strings_are_found_as_django_looks_them_up(project):
    project.write(
        "templates/base.html",
        """{% translate "It's 50%" %} {% translate "Cups" context "suit" %} gettext("Only text")
        {{ name|default:_("Nobody") }} {% include "x.html" with label=_('Label') %} {# {% translate "No" %} #}
    {% blocktranslate trimmed count n=3 %}
      {{ n }} "card"
    {% plural %}{{ n }} cards{% endblocktranslate %}{% blocktranslate %}Two
lines…{% endblocktranslate %}""",
    )
    project.translations("update")
    assert set(entries(project, "config")) == {
        *("It's 50%%", "Nobody", "Label", "Two\nlines…"),
        *(("suit", "Cups"), ('%(n)s "card"', "%(n)s cards")),
    }


def test_javascript_strings_are_found_inside_template_literals(project):
    project.write("games/web/table/__init__.py", "")
    project.write(
        "games/web/table/static/table/hand.js",
        r"""
// gettext("A comment")
const a = `<b title="${gettext("Quoted")}">it's ${ok ? `${pgettext("suit", 'Nested')}` : ""}</b>`;
const b = interpolate(ngettext(
  "One",
  "Many",
  count(gettext("Say \"hi\"" + `\u2026`)),
), [n]);
gettext(labels["key"]); gettext(`${name}`);
""",
    )
    project.translations("update")
    found = entries(project, "table", "djangojs")
    assert set(found) == {"Quoted", ("suit", "Nested"), ("One", "Many"), 'Say "hi"…'}
    assert not (project.root / path("table")).exists()


@pytest.mark.parametrize(
    ("template", "part"),
    [
        ("lobby/a.html", "lobby"),
        ("account/a.txt", "accounts"),
        ("allauth/a/b.html", "accounts"),
        ("admin/a.html", "config"),
    ],
)
def test_a_template_belongs_to_the_part_that_its_folder_names(project, template, part):
    project.write("games/web/lobby/__init__.py", "")
    project.write(f"templates/{template}", '{% translate "Play" %}')
    project.translations("update")
    assert [folder.name for folder in (project.root / "config/locale").iterdir()] == [part]


def test_update_sorts_keeps_translations_and_drops_what_is_unused(project):
    project.write("accounts/views/auth.py", '_("Win"); _("Play")')
    file = project.write(
        path("accounts"), HEADER + 'msgid "Win"\nmsgstr "Gana"\n\nmsgid "Old"\nmsgstr "Viejo"\n'
    )
    unused = project.write(path("config"), HEADER + 'msgid "Play"\nmsgstr "Juega"\n')

    project.translations("update", "accounts")
    header, body = file.read_text().split("\n\n", 1)
    assert body == 'msgid "Play"\nmsgstr "Juega"\n\nmsgid "Win"\nmsgstr "Gana"\n'
    assert "Date" not in header
    assert unused.exists()

    project.translations("update")
    assert not unused.exists()
    assert project.translations("check").returncode == 0


def test_a_changed_plural_must_be_looked_at_again(project):
    project.write("accounts/views/auth.py", 'ngettext("%(n)s card", "%(n)s more cards", n)')
    project.write(path("accounts"), HEADER + PLURAL)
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
        ("", "", "empty catalogue"),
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
    project.write(path("accounts"), HEADER + catalogue)
    result = project.translations("check")
    assert result.returncode == 1
    assert f"{path('accounts')}: {fault}" in result.stderr


def test_check_refuses_two_translations_of_one_string_but_not_other_wrapping(project):
    for part in ("accounts", "config"):
        project.write(f"{part}/views.py", '_("Play now")')
    project.write(path("accounts"), HEADER + 'msgid "Play now"\nmsgstr "Juega ya"')
    project.write(path("config"), HEADER + 'msgid ""\n"Play "\n"now"\nmsgstr "Juega "\n"ya"')
    assert project.translations("check").returncode == 0

    project.write(path("config"), HEADER + 'msgid "Play now"\nmsgstr "Jugar ahora"')
    assert "translated differently in accounts" in project.translations("check").stderr


@pytest.mark.parametrize(
    ("name", "text"), [("accounts/views/auth.py", "def ("), (path("config"), "<<<<<<< HEAD")]
)
def test_a_broken_file_is_named(project, name, text):
    project.write(name, text)
    result = project.translations("check")
    assert result.returncode == 1
    assert name in result.stderr
    assert "Traceback" not in result.stderr


def test_an_unknown_part_is_refused(project):
    assert "No such part: loby" in project.translations("update", "loby").stderr


def test_plurals_survive_the_merge_with_djangos_spanish(project):
    project.write("config/__init__.py", 'def cards(n): ngettext("%(n)s card", "%(n)s cards", n)')
    project.write("config/static/cards.js", 'ngettext("%(n)s card", "%(n)s cards", n)')
    project.write(path("config"), HEADER + PLURAL)
    project.translations("update")
    project.translations("compile")
    result = project.python(
        "-c",
        """
import django, json
from django.conf import settings
from django.utils.translation import activate, ngettext
from django.views.i18n import JSONCatalog
settings.configure(INSTALLED_APPS=["config"], LOCALE_PATHS=["config/locale/config"])
django.setup()
activate("es")
print(json.dumps([ngettext("%(n)s card", "%(n)s cards", n) % {"n": n} for n in (0, 1, 2, 1000000)]))
print(JSONCatalog(packages=["config"]).get(None).text)
""",
    )
    python, javascript = map(json.loads, result.stdout.splitlines())
    assert python == ["0 cartas", "1 carta", "2 cartas", "1000000 cartas"]
    assert javascript["catalog"] == {"%(n)s card": ["%(n)s carta", "%(n)s cartas"]}
    assert javascript["plural"] == "(n != 1)"
