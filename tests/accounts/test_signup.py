import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User

pytestmark = pytest.mark.django_db


def register(client, headers=None, **changes):
    form = {"username": "Begoña", "password1": "sota de copas", "password2": "sota de copas", **changes}
    return client.post("/accounts/signup/", form, headers=headers)


@pytest.mark.parametrize("email", ["", "bego@example.org"])
def test_registering_logs_in_at_once(client, mailoutbox, email):
    assert register(client, email=email, next="/history/").url == "/history/"
    assert (get_user(client).username, get_user(client).unconfirmed_email) == ("Begoña", email)
    assert len(mailoutbox) == bool(email)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"username": "JOSE"}, "Ese nombre ya está en uso"),
        ({"username": "admin"}, "confundirse con la administración"),
        ({"username": "Moderador_2"}, "confundirse con la administración"),
        ({"username": "ana.soporte"}, "confundirse con la administración"),
        ({"username": "Adm1n"}, "confundirse con la administración"),
        ({"username": "dos palabras"}, "sin espacios"),
        ({"username": "a@example.org"}, "sin espacios"),
        ({"username": "x" * 31}, "hasta 30 letras"),
        ({"email": "x" * 250 + "@example.org"}, "254 caracteres como máximo"),
        ({"email": "nada"}, "Escribe una dirección"),
        ({"password2": "otra cosa"}, "no coinciden"),
        ({"password1": "k3J9x", "password2": "k3J9x"}, "demasiado corta"),
        ({"password1": "password", "password2": "password"}, "demasiado común"),
    ],
)
def test_a_refusal_names_its_cause_in_spanish(client, jose, changes, cause):
    assert cause in register(client, headers={"accept-language": "es"}, **changes).text
    assert not User.named(changes.get("username", "Begoña")).exclude(pk=jose.pk).exists()


def test_a_name_may_hold_a_staff_word_inside_another(client):
    register(client, username="badminton")
    assert get_user(client).username == "badminton"


@pytest.mark.slow
def test_200_people_behind_one_address_can_register_and_log_in():
    for number in range(200):
        assert register(Client(), username=f"socio{number}").status_code == 302
        login = {"login": f"socio{number}", "password": "sota de copas"}
        assert Client().post("/accounts/login/", login).status_code == 302
