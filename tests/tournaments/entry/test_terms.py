from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from games.matches.models import MatchTarget
from games.rules.catalog import GAMES
from tests.tournaments.building import fresh, make_tournament
from tournaments.engine import log
from tournaments.entry import publishing
from tournaments.entry.layouts import layouts_of
from tournaments.formats.snapshot import Format
from tournaments.models import Season, Tournament

pytestmark = pytest.mark.django_db

ONLINE = "/tournaments/new/"
IN_PERSON = "/tournaments/new/?mode=in-person"


def last_sunday(month):
    end = datetime(timezone.now().year + 1, month, 31, tzinfo=UTC)
    return f"{end - timedelta(days=end.isoweekday() % 7):%Y-%m-%d}"


def test_a_name_is_enough_for_an_online_evening(submit):
    assert not submit(ONLINE, publish="")
    made = Tournament.objects.get()
    assert (made.status, made.online, made.format, made.entrant_size) == ("open", True, "swiss", 1)
    assert made.due_at == made.starts_at > timezone.now()
    assert log.wording(made.log.get())


def test_a_name_is_enough_for_a_festival(submit):
    assert not submit(IN_PERSON, publish="")
    made = Tournament.objects.get()
    assert (made.online, made.format, made.plan.lives, made.entrant_size) == (False, "lives", 3, 2)
    assert made.due_at is None


@pytest.mark.parametrize("game", GAMES)
def test_a_games_largest_table_plays_a_knockout(submit, game):
    layout = max(layouts_of(game))
    assert not submit(ONLINE, game=game, layout=str(layout), format="knockout", going_on=1)
    plan = Tournament.objects.get().plan
    assert (plan.table_size, plan.advancing) == (layout.table_size, 1)


@pytest.mark.parametrize("system", Format)
def test_saving_a_format_unchanged_changes_nothing(submit, system):
    assert not submit(ONLINE, format=system, publish="")
    made = Tournament.objects.get()
    assert not submit(reverse("tournaments:edit", args=[made.pk]))
    assert [entry.act for entry in made.log.all()] == ["published"]


def test_an_option_that_was_not_stored_is_at_its_default_and_can_be_changed(submit):
    assert not submit(ONLINE, publish="")
    made = Tournament.objects.get()
    del made.options["bonuses"]
    made.save()
    edit = reverse("tournaments:edit", args=[made.pk])
    assert not submit(edit)
    assert [entry.act for entry in made.log.all()] == ["published"]
    assert not submit(edit, **{"escoba-bonuses": True})
    assert fresh(made).options["bonuses"] is True


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        *((typed, (3, 1, 0)) for typed in ("3 1 0", "3,1,0", " 3,  1, 0", "3-1-0", "3 / 1 / 0")),
        *((typed, (1, 0.25, 0)) for typed in ("1 0,25 0", "1; 0.25; 0", "1, 0,25, 0", "1,0.25,0")),
        ("", ()),
    ],
)
def test_points_by_place_are_stored_and_survive_an_edit(submit, typed, points):
    assert not submit(ONLINE, layout="3x1", place_points=typed)
    assert not submit(reverse("tournaments:edit", args=[Tournament.objects.get().pk]))
    assert Tournament.objects.get().plan.place_points == points


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "Write numbers") for typed in ("3 1 -1", "1.000 1 0", "nan 1 0", "tres")),
        ("3 0", "each of the 3 places"),
        ("0 1 3", "must go down"),
        ("1001 1 0", "from 0 to 1000"),
    ],
)
def test_bad_points_by_place_are_named(client, submit, typed, cause):
    client.cookies["django_language"] = "en"
    assert cause in submit(ONLINE, layout="3x1", place_points=typed)["place_points"][0]


def test_points_by_place_are_told_to_the_players(client, submit):
    assert not submit(ONLINE, layout="3x1", place_points="3 1.5 0", publish="")
    page = client.get(Tournament.objects.get().get_absolute_url(), headers={"Accept-Language": "es"})
    assert "del primer puesto al último: 3 · 1,5 · 0." in page.text


def test_a_hidden_field_is_ignored(submit):
    assert not submit(ONLINE, format="knockout", rounds="many")
    assert "rounds" not in Tournament.objects.get().format_options


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"layout": "3x1", "format": "lives"}, "format"),
        ({"game": "mentiroso", "layout": "2x2"}, "layout"),
        ({"game": "mus"}, "game"),
        ({"escoba-target": 7}, "escoba-target"),
        ({"capacity": 513}, "capacity"),
        ({"capacity": 4, "fill_to": 8}, "__all__"),
        ({"starts_at": "9999-12-31T23:59"}, "starts_at"),
        ({"starts_at": f"{timezone.now().year - 1}-06-01T20:00"}, "__all__"),
    ],
)
def test_bad_terms_store_nothing(submit, changes, field):
    assert field in submit(ONLINE, **changes)
    assert not Tournament.objects.exists()


def test_a_target_must_be_on_offer_online_only(submit):
    MatchTarget.objects.update(ranked=False)
    assert submit(ONLINE, rated=True)
    assert not submit(IN_PERSON, **{"escoba-target": 7})


def test_the_limit_counts_unfinished_tournaments(submit, organiser, monkeypatch):
    monkeypatch.setattr(publishing, "MAX_UNFINISHED", 1)
    make_tournament(organiser=organiser, status="finished")
    assert not submit(ONLINE)
    assert "1 t" in submit(ONLINE)["__all__"][0]


def test_editing_respects_the_entrants(submit, organiser):
    tournament = make_tournament(entrants=4, organiser=organiser)
    url = reverse("tournaments:edit", args=[tournament.pk])
    assert submit(url, capacity=3)
    assert submit(url, layout="2x2")
    tournament.entrants.filter(seed=4).update(status="waiting")
    assert not submit(url, capacity=4)
    assert not tournament.entrants.filter(status="waiting").exists()


def test_after_the_start_only_words_change(submit, organiser):
    tournament = make_tournament(organiser=organiser, started=True)
    assert not submit(reverse("tournaments:edit", args=[tournament.pk]), format="lives")
    assert (fresh(tournament).name, fresh(tournament).format) == ("Copa", "swiss")


@pytest.mark.parametrize(("month", "utc", "bogota"), [(3, 18, "13:00"), (10, 19, "14:00")])
def test_a_start_just_after_madrids_clock_change(submit, client, month, utc, bogota):
    assert not submit(ONLINE, starts_at=f"{last_sunday(month)}T20:00", publish="")
    assert Tournament.objects.get().starts_at.hour == utc
    assert ", 20:00" in client.get("/tournaments/").text
    client.cookies["time_zone"] = "America/Bogota"
    assert f", {bogota}" in client.get("/tournaments/").text


@pytest.mark.parametrize(("month", "cause"), [(3, "there is no 02:30"), (10, "02:30 comes twice")])
def test_a_time_that_the_clock_change_skips_or_repeats(submit, client, month, cause):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    assert cause in submit(ONLINE, starts_at=f"{last_sunday(month)}T02:30")["starts_at"][0]


def test_the_calendar_file(client):
    words = "Peña; bar, plaza\nEND:VEVENT " + "ñ" * 80
    start = datetime(2027, 3, 28, 18, tzinfo=UTC)
    tournament = make_tournament(name="Copa, 2ª", description=words, starts_at=start, private=True)
    file = client.get(reverse("tournaments:calendar", args=[tournament.pk])).content
    assert b"\r\nDTSTART:20270328T180000Z\r\n" in file
    assert b"\r\nSUMMARY:Copa\\, 2" in file
    assert max(map(len, file.split(b"\r\n"))) <= 75
    assert tournament.invitation.encode() not in file
    (event,) = Calendar.from_ical(file).walk("VEVENT")
    assert event["description"].startswith(words)


def test_a_league_takes_another_order_of_tiebreaks(submit):
    order = ("direct_encounter", "score_difference", "sonneborn_berger")
    assert not submit(IN_PERSON, format="round-robin", tiebreaks=" ".join(order))
    assert Tournament.objects.get().plan.league_tiebreaks == order


def test_editing_a_league_keeps_the_score_difference_first(submit, organiser):
    made = make_tournament("round-robin", organiser=organiser, format_options={"difference_first": True})
    assert not submit(reverse("tournaments:edit", args=[made.pk]), starts_at=f"{last_sunday(10)}T20:00")
    assert fresh(made).format_options["tiebreaks"][0] == "score_difference"


@pytest.mark.parametrize(("mode", "most"), [("online", 5), ("in-person", 5), ("league", 7)])
def test_each_preset_is_short(client, organiser, mode, most):
    rows = client.get(f"{ONLINE}?mode={mode}").context["form"].main_rows()
    assert len([row for row in rows if not row["hidden"]]) == most


def test_an_error_opens_its_fold_alone(client, organiser):
    shown = {field.name: field.value() or "" for field in client.get(ONLINE).context["form"]}
    form = client.post(ONLINE, shown | {"venue": "x" * 121}).context["form"]
    assert [part["fold"] for part in form.folds() if part["has_errors"]] == ["details"]


def test_the_venue_fee_and_prizes_are_text_and_can_change_after_the_start(client, submit, organiser):
    tournament = make_tournament(organiser=organiser, started=True)
    words = {"venue": "Bar <b>Paco</b>, 3", "fee": "5 €", "prizes": "Un jamón\nUn queso"}
    assert not submit(reverse("tournaments:edit", args=[tournament.pk]), **words)
    page = client.get(tournament.get_absolute_url()).text
    assert all(each in page for each in ("Bar &lt;b&gt;Paco", "5 €", "Un jamón<br>Un queso"))
    file = client.get(reverse("tournaments:calendar", args=[tournament.pk])).content
    (event,) = Calendar.from_ical(file).walk("VEVENT")
    assert event["location"] == words["venue"]
    assert "5 €" in event["description"]


def test_only_a_season_that_one_runs_can_be_chosen(client, submit, organiser, make_user):
    own, other = (Season.objects.create(name="2027", organiser=each) for each in (organiser, make_user()))
    assert "season_id" in submit(ONLINE, season_id=other.pk)
    assert client.get(f"{ONLINE}?season={other.pk}").context["form"]["season_id"].value() is None
    assert not submit(f"{ONLINE}?season={own.pk}")
    assert Tournament.objects.get().season == own


def test_a_co_organiser_neither_moves_an_event_to_their_season_nor_drops_its_own(submit, organiser):
    tournament = make_tournament(started=True)
    tournament.co_organisers.add(organiser)
    kept = tournament.organiser.seasons.create(name="Theirs")
    Tournament.objects.update(season=kept)
    own = organiser.seasons.create(name="Mine")
    assert not submit(reverse("tournaments:edit", args=[tournament.pk]), season_id=own.pk)
    assert fresh(tournament).season == kept


@pytest.mark.parametrize("private", [False, True])
def test_a_public_event_names_its_season_only_if_that_is_public(client, organiser, private):
    season = organiser.seasons.create(name="Invierno", private=private)
    page = client.get(make_tournament(season=season).get_absolute_url())
    assert (season.get_absolute_url() in page.text) is not private
