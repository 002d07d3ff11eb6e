from datetime import date, timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone, translation

from common.refusals import Refusal
from games.matches.models import MatchTarget
from tests.tournaments.building import add_entrant
from tournaments.engine.start import start
from tournaments.entry.terms.holidays import read_holidays, write_holidays
from tournaments.models import Tournament

LEAGUE = "/tournaments/new/?mode=league"
AUTUMN = date(2026, 10, 2)
YEAR = timezone.now().year + 1

AS_TYPED = {
    "2026-12-24 2027-01-06": [
        *("24/12 - 6/1", "24/12-06/01", "24-12 - 6-1", "24.12.26 al 6.1.27", "24/12 \N{EN DASH} 6/1/2027"),
        *("Del 24 de diciembre al 6 de enero.", "desde el jueves 24 dic. hasta el 6 ene.", "24dic-6ene"),
        *("Navidad: 24/12 a 6/1", "- Navidades del 24/12 al 6/1", "entre el 24/12 y el 6/1 (Navidad)"),
        *("2026-12-24 - 2027-01-06", "Dec 24th to January 6, 2027", "24 de diciembre de 2026 - 6 ENERO"),
    ],
    "2027-08-01 2027-08-15": ["del 1 al 15 de agosto", "1-15 ago", "1-15/8", "August 1-15", "1º - 15 agosto"],
    "2027-08-01 2027-08-31": ["agosto", "Todo el mes de agosto", "August 2027"],
    "2027-07-01 2027-08-31": ["de julio a agosto"],
    "2026-10-01 2026-10-31": ["octubre"],
    "2026-12-06 2026-12-06, 2026-12-08 2026-12-08": [
        *("6 y 8 de diciembre", "6/12, 8/12", "8/12;6/12", "6/12\r\n\r\n8/12\r\n6-12-2026", "6, 8 Dec,"),
        "2026-12-06, 2026-12-08",
    ],
    "": ["", " \n "],
}


@pytest.mark.parametrize(("typed", "days"), [(each, days) for days in AS_TYPED for each in AS_TYPED[days]])
def test_holidays_as_people_type_them(typed, days):
    assert ", ".join(map(" ".join, read_holidays(typed, since=AUTUMN))) == days


def test_a_holiday_that_is_under_way_at_the_start_is_that_one():
    assert read_holidays("24/12 - 6/1", since=date(2027, 1, 2)) == [["2026-12-24", "2027-01-06"]]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((each, "is not a date") for each in ("Semana Santa", "puente de diciembre", "6", "hasta el 6/1")),
        *((each, "is not a date") for each in ("los lunes de agosto", "24/12 6/1", "6/12 -", "<b>")),
        *((each, "does not exist") for each in ("12/24", "31/4", "0/5", "5/0", "29/2/2027")),
        ("del 28 al 3 de enero", "ends before it begins"),
        ("6/1/2026", "before the first matchday"),
        ("1/11/2026 - 1/12/2028", "more than a year"),
        ("\n".join(f"{day}/1" for day in range(1, 32)), "up to 30"),
    ],
)
def test_a_holiday_that_is_unclear_is_named(typed, cause):
    with translation.override("en"), pytest.raises(Refusal, match=cause):
        read_holidays(typed, since=AUTUMN)


def test_holidays_read_back_as_they_are_written():
    rng = Random(1)
    for _ in range(200):
        first = AUTUMN + timedelta(days=rng.randrange(900))
        holidays = [[first.isoformat(), (first + timedelta(days=rng.choice([0, 1, 40, 365]))).isoformat()]]
        assert read_holidays(write_holidays(holidays), since=AUTUMN) == holidays


@pytest.mark.django_db
class TestTheForm:
    def test_a_name_is_enough_and_leads_to_the_list(self, submit):
        assert not submit(LEAGUE, publish="")
        made = Tournament.objects.get()
        assert (made.over_weeks, made.online, made.format, made.due_at) == (True, False, "round-robin", None)
        assert (made.plan.legs, made.plan.rounds, made.time_zone) == (1, None, "Europe/Madrid")

    @pytest.mark.parametrize(
        ("terms", "legs", "rounds"),
        [({"length": 2, "rounds": 9}, 2, None), ({"length": "set", "rounds": 9}, 1, 9)],
    )
    def test_its_terms_survive_an_edit_from_another_time_zone(self, client, submit, terms, legs, rounds):
        terms |= {
            "starts_at": f"{YEAR}-10-02T20:00",
            "holidays": "24/12 - 6/1",
            "play_off": 4,
            "slow_days": 3,
        }
        assert not submit(LEAGUE, publish="", **terms)
        client.cookies["time_zone"] = "America/Bogota"
        assert not submit(reverse("tournaments:edit", args=[Tournament.objects.get().pk]))
        made = Tournament.objects.get()
        assert [entry.act for entry in made.log.all()] == ["published"]
        assert (made.plan.legs, made.plan.rounds, made.plan.play_off, made.slow_days) == (legs, rounds, 4, 3)
        assert made.holidays == [[f"{YEAR}-12-24", f"{YEAR + 1}-01-06"]]

    @pytest.mark.parametrize(
        "changes",
        [
            {"layout": "3x1"},
            {"holidays": "pronto"},
            {"rounds": "", "length": "set"},
            {"play_off": 3},
            {"capacity": 41},
        ],
    )
    def test_bad_terms_store_nothing(self, submit, changes):
        assert list(submit(LEAGUE, **changes)) == list(changes)[:1]
        assert not Tournament.objects.exists()

    def test_a_rated_one_needs_a_ranked_target(self, submit):
        MatchTarget.objects.update(ranked=False)
        assert submit(LEAGUE, rated=True)

    @pytest.mark.parametrize(("size", "length"), [(5, 2), (6, 1), (4, "set")])
    def test_the_preview_gives_the_dates_that_the_start_draws(self, client, submit, organiser, size, length):
        typed = {"starts_at": f"{YEAR}-10-16T20:00", "holidays": "1-10 nov", "length": length, "rounds": 7}
        typed["rhythm_days"] = 14
        assert not submit(LEAGUE, layout="2x1", **typed)
        made = Tournament.objects.get()
        for number in range(size):
            add_entrant(made, f"Player {number}")
        preview = client.get(reverse("tournaments:dates", args=[made.pk]), typed).context["preview"]
        start(tournament_id=made.pk, by=organiser)
        assert preview["starts"] == [each.starts_at for each in made.rounds.all()]

    def test_the_preview_names_a_bad_holiday(self, client, organiser):
        assert "&lt;pronto" in client.get(reverse("tournaments:dates"), {"holidays": "<pronto"}).text
