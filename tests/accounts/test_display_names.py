# ruff: noqa: RUF001

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection
from django.utils import timezone

from accounts.models import FormerName, User
from accounts.names import without_name
from accounts.personal_data import delete_account
from accounts.renaming.changes import STAFF_CHOICE_STANDS_FOR, choose_display_name, hide, rename, restore
from common.refusals import Refusal, why_refused

pytestmark = pytest.mark.django_db

TWINS_OF_PEPE_RICO = [
    "pepe rico",
    "PÉPE RICÓ",
    "PepeRico",
    "Pepe-Rico.",
    "Pepe\u200b Ri\u202eco",
    "Pepe\u00a0\u00a0Rico",
    "Pepe Rlc0",
    "Pepe Rıcø",
    "Рере Rico",
    "Ｐepe Rico",
    "Pepe Rico\u3164",
]


@pytest.fixture
def ana():
    return User.objects.create_user("ana")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Mª José   Peña ", "Mª José Peña"),
        ("Jose\u0301 Mari\u0301a", "José María"),
        ("Marcel·lí d’Urgell", "Marcel·lí d'Urgell"),
        ("\u200eNguyễn Văn", "Nguyễn Văn"),
        ("Иван Петров", "Иван Петров"),
        ("Ana", "Ana"),
        ("Botín", "Botín"),
        ("Jugador 7", "Jugador 7"),
        ("ana", ""),
    ],
)
def test_a_name_is_stored_as_it_was_meant(ana, typed, stored):
    choose_display_name(ana, typed)
    assert User.objects.get().display_name == stored


@pytest.mark.parametrize("held_as", ["display name", "user name", "older user name", "deleted", "hidden"])
def test_nothing_passes_as_another_players_name(ana, held_as):
    pepe = User.objects.create_user("pepe_rico" if "user name" in held_as else "p7")
    if held_as == "older user name":
        User.objects.update(name_skeleton="")
    if "user name" not in held_as:
        choose_display_name(pepe, "Pepe Rico")
    {"deleted": delete_account, "hidden": hide}.get(held_as, str)(pepe)
    assert [twin for twin in TWINS_OF_PEPE_RICO if not why_refused(choose_display_name, ana, twin)] == []
    choose_display_name(ana, "Pepa Rico")


@pytest.mark.parametrize("name", ["pepe_rico", "Pepe.Ric0", "РереRico"])
def test_no_new_account_passes_as_a_display_name(ana, name):
    choose_display_name(ana, "Pepe Rico")
    with pytest.raises(ValidationError, match="looks too much like"):
        User().check_new_name(name)
    with pytest.raises(IntegrityError):
        User.objects.create_user(name)


def test_another_alphabet_cannot_spell_a_user_name_again(ana):
    User.objects.create_user("Pepe")
    assert "looks too much like" in why_refused(choose_display_name, ana, "Рере")
    with pytest.raises(ValidationError, match="looks too much like"):
        User().check_new_name("Рере")
    User().check_new_name("Pe.pe")


def test_the_sites_own_names_are_kept_in_both_languages(ana):
    names = ["Deleted player", "Jugador eliminado", "Expert bot", "BotExperto", "Bot 2", "Invitado 4810"]
    names += ["Jugador-1234", "Admin", "Moderación", "Ana de Tapete", "A d m 1 n"]
    assert [name for name in names if "staff" not in why_refused(choose_display_name, ana, name)] == []


@pytest.mark.parametrize("name", ["a" * 31, "...", "123", "Ana (bot)", "<b>", "a@b.es", "A / B", "Ana 🃏"])
def test_a_badly_written_name_gets_the_form_back(client, ana, name):
    client.force_login(ana)
    assert client.post("/accounts/name/", {"display_name": name}).context["form"].errors["display_name"]
    assert str(User.objects.get()) == "ana"


def test_saving_twice_is_one_change_and_the_sixth_is_refused(ana):
    for name in ["Ana A", "Ana A", "Ana B", "Ana C", "Ana D", "Ana E"]:
        choose_display_name(ana, name)
    assert "5 times a day" in why_refused(choose_display_name, ana, "Ana F")
    choose_display_name(ana, "")
    assert str(User.objects.get()) == "ana"


@pytest.mark.parametrize("login", ["jose", "Pepe Luis", "Pepe_Luis"])
def test_a_renamed_player_logs_in_by_the_old_name_or_the_new(client, jose, login):
    hide(jose)
    rename(jose, "Pepe Luis")
    client.post("/accounts/login/", {"login": login, "password": "siete de oros"})
    assert client.session["_auth_user_id"] == str(jose.pk)


def test_a_display_name_does_not_capture_anothers_email_at_the_login(client, ana, jose):
    choose_display_name(ana, "Jose Example Org")
    client.post("/accounts/login/", {"login": "jose@example.org", "password": "siete de oros"})
    assert client.session["_auth_user_id"] == str(jose.pk)


def test_undoing_gives_both_names_back_in_order(ana):
    choose_display_name(ana, "Ana Fea")
    first, second = hide(ana), rename(ana, "Anita")
    with pytest.raises(Refusal, match="Undo that first"):
        restore(ana, first)
    restore(ana, second)
    restore(ana, first)
    assert User.objects.values_list("username", "display_name").get() == ("ana", "Ana Fea")
    assert not FormerName.objects.exists()


def test_the_staffs_choice_stands_for_a_time_and_the_old_name_stays_barred(ana):
    choose_display_name(ana, "Ana Fea")
    rename(ana, "ana")
    assert "can't choose another until" in why_refused(choose_display_name, ana, "Ana Fea 2")
    FormerName.objects.update(created_at=timezone.now() - STAFF_CHOICE_STANDS_FOR)
    assert "is taken" in why_refused(choose_display_name, ana, "Ana Fea")
    choose_display_name(ana, "Ana")


def test_deleting_an_account_forgets_every_name_that_it_had(ana, jose):
    choose_display_name(ana, "Ana Fea")
    ana.reports.create(reporter=jose, reason="other", note="Es ANA FEA, o sea, ana.")
    hide(ana)
    delete_account(ana)
    assert ana.reports.get().note == "Es ?, o sea, ?."
    assert not FormerName.objects.exists()


def test_only_whole_words_are_taken_for_a_name():
    assert without_name("Ana Feal, Ana  Féa y Ana", "Ana Fea") == "Ana Feal, ? y Ana"


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
def test_of_those_who_race_for_a_name_one_gets_it(ana, jose):
    together = Barrier(3)

    def race(take):
        together.wait()
        with suppress(Refusal, IntegrityError):
            take()
        connection.close()

    takers = [
        lambda: choose_display_name(ana, "Pepe Rico"),
        lambda: choose_display_name(jose, "pepe-rico"),
        lambda: User.objects.create_user("PepeRico"),
    ]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(race, takers))
    assert User.known_as("PepeRico").count() == 1
