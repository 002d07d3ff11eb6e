"""The private "paid" tick, and the sum of the fees."""

import re

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from tests.tournaments.building import add_entrant, make_tournament
from tests.tournaments.desk.pages import at, logged_in
from tournaments.desk.payments import due_from_each, set_paid
from tournaments.desk.undo.undoing import undo
from tournaments.entry import roster

pytestmark = pytest.mark.django_db


def plain(text):
    return " ".join(strip_tags(str(text)).split())


@pytest.mark.parametrize(
    ("fee", "from_a_pair"),
    [
        ("5", "5"),
        ("5€", "5 €"),
        ("2,5 Euros", "2,50 Euros"),
        ("2'50 €", "2,50 €"),
        ("€7.50", "€7,50"),
        ("$1.500", "$1500"),
        ("10 € por pareja", "10 €"),
        ("10 € la pareja (con la cena)", "10 €"),
        ("10 € (incluye la cena)", "10 €"),
        ("5 € por persona", "10 €"),
        ("5 € (por persona)", "10 €"),
        ("5€/jugador", "10 €"),
        ("5 euros cada uno", "10 euros"),
        ("£4 each", "£8"),
        ("5 € por jornada", None),
        ("5 € (por jornada)", None),
        ("5 € al mes", None),
        ("5 € mensuales", None),
        ("5 € por persona y jornada", None),
        ("5 € socios, 8 € el resto", None),
        ("2 botellas de vino", None),
        ("2 botellas por pareja", None),
        ("Gratis", None),
        ("", None),
    ],
)
def test_a_fee_is_an_amount_only_where_that_is_beyond_doubt(fee, from_a_pair):
    with translation.override("es"):
        amount = due_from_each(fee, players=2)
        assert (amount and plain(amount).replace("1 500", "1500")) == from_a_pair


def test_ticks_add_up_and_a_second_tap_changes_nothing():
    tournament = make_tournament(entrants=3, fee="2.50 € per player", options={"seats": 4, "teams": True})
    add_entrant(tournament, ("Eva", "Paz"), status="waiting")
    client, (first, second, *_) = logged_in(tournament.organiser), tournament.entrants.all()

    def tick(entrant, **data):
        return plain(client.post(at(tournament, "desk_paid", entrant.pk), data, follow=True).text)

    tick(first, paid="")
    for _ in range(2):
        assert "Have paid2 \N{MULTIPLICATION SIGN} 5 € = 10 € Yet to pay1 (5 €)" in tick(second, paid="")
    assert "= 5 € Yet to pay2 (10 €)" in tick(first)
    stranger = make_tournament().entrants.first()
    assert "not on the list any more" in tick(stranger, paid="")
    stranger.refresh_from_db()
    assert not stranger.paid


def test_a_tick_changes_nothing_that_the_public_reads(client):
    tournament = make_tournament(started=True, fee="5 €")
    pages = ["", "entrants/", "log/", "screen/", "standings/", "export/", "export/standings/"]

    def read():
        answers = [client.get(tournament.get_absolute_url() + page) for page in pages]
        assert {each.status_code for each in answers} == {200}
        return [re.sub(r'(token|now|value)="[^"]*"', "", each.text) for each in answers]

    before = read()
    set_paid(
        tournament_id=tournament.pk,
        by=tournament.organiser,
        entrant_id=tournament.entrants.first().pk,
        paid=True,
    )
    assert read() == before


def test_someone_removed_by_mistake_comes_back_with_their_tick():
    tournament = make_tournament()
    acting, entrant_id = (
        {"tournament_id": tournament.pk, "by": tournament.organiser},
        tournament.entrants.first().pk,
    )
    set_paid(**acting, entrant_id=entrant_id, paid=True)
    roster.remove(**acting, entrant_id=entrant_id)
    undo(**acting, entry_id=tournament.log.first().pk)
    assert tournament.entrants.get(paid=True).pk == entrant_id


def test_adding_someone_who_has_paid_since_is_not_undone():
    tournament = make_tournament()
    client = logged_in(tournament.organiser)
    client.post(at(tournament, "entrants"), {"player_1": "Remedios"})
    client.post(at(tournament, "desk_paid", tournament.entrants.last().pk), {"paid": ""})
    refused = client.post(at(tournament, "desk_undo", tournament.log.first().pk), follow=True)
    assert "Remedios has paid since" in refused.text
    assert tournament.entrants.count() == 5
