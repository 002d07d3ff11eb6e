"""Django's Spanish says "usted", and the site says "tú"."""

import re

from django import forms
from django.core import validators
from django.utils import translation

from tests.running_site import ROOT

USTED = re.compile(r"(?i)asegúrese|introduzca|ingrese|escoja|seleccione|compruebe|envíe|\bsu\b")
BOUNDS = ["MinValue", "MaxValue", "MinLength", "MaxLength"]


def kinds_of_field_in_use():
    packages = ("accounts", "config", "games", "tournaments")
    sources = (file for package in packages for file in (ROOT / package).rglob("*.py"))
    names = {name for file in sources for name in re.findall(r"\bforms\.(\w+Field)\(", file.read_text())}
    return [getattr(forms, name) for name in names]


def test_no_field_of_any_form_complains_with_usted():
    messages = [getattr(validators, f"{bound}Validator").message for bound in BOUNDS]
    for kind in kinds_of_field_in_use():
        field = kind("") if kind is forms.RegexField else kind()
        messages += [*field.error_messages.values(), *(each.message for each in kind.default_validators)]
    numbers = dict.fromkeys(["limit_value", "show_value", "max", "length", "value"], 2)
    with translation.override("es"):
        spanish = {message % numbers for message in messages}
    assert "Escribe un número entero." in spanish
    assert [message for message in spanish if USTED.search(message)] == []
