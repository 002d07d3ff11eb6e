from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import User
from accounts.moderation.blocks import block
from accounts.notifications.kinds import KINDS
from accounts.notifications.models import Notification
from tests.tournaments.building import add_entrant, fresh, league, make_tournament, play_round
from tournaments.desk.undo.undoing import undo
from tournaments.engine import control, rounds, start
from tournaments.entry import publishing, recurrence, repeating
from tournaments.models import Tournament

pytestmark = [pytest.mark.django_db, pytest.mark.services]

MADRID = ZoneInfo("Europe/Madrid")


def url(name, tournament):
    return reverse(f"tournaments:{name}", args=[tournament.pk])


def newest():
    return Tournament.objects.latest("created_at")


def told(user):
    with translation.override("en"):
        rows = Notification.objects.filter(user=user).order_by("pk")
        return [KINDS[each.kind].word(each.facts) for each in rows]


@pytest.fixture
def wait_until(monkeypatch):
    """Sets the clock to a time in Madrid, and publishes whatever is then due. Gives the newest's start."""

    def wait(moment):
        now = datetime.fromisoformat(moment).replace(tzinfo=MADRID).astimezone(UTC)
        monkeypatch.setattr(timezone, "now", lambda: now)
        for tournament in Tournament.objects.all():
            recurrence.publish_next(tournament.pk)
        return f"{newest().starts_at.astimezone(MADRID):%Y-%m-%d %H:%M}"

    return wait


def recurring(first="2037-03-20 20:00", recurs="weekly", **fields):
    starts_at = datetime.fromisoformat(first).replace(tzinfo=MADRID)
    fields = {"time_zone": "Europe/Madrid", "status": "draft", "starts_at": starts_at} | fields
    made = make_tournament(recurs=recurs, **fields)
    publishing.publish(tournament_id=made.pk, by=made.organiser)
    return fresh(made)


def test_every_field_is_either_copied_or_known_to_be_left_behind():
    worked_out = {"starts_at", "format_options", "holidays", "season", "organiser"}
    of_a_series = {"recurs", "recurs_with_entrants", "recurs_from", "series"}
    its_own = {"id", "status", "invitation", "revision", "due_at", "held_at", "created_at", "finished_at"}
    fields = {each.name for each in Tournament._meta.concrete_fields}
    by_staff = {"hidden", "barred_names"}
    assert fields - set(repeating.COPIED) == worked_out | of_a_series | its_own | by_staff | {"cancel_reason"}


def test_a_repeat_has_the_terms_and_none_of_the_history(submit, organiser, make_user):
    terms = {"venue": "El bar", "private": True, "season": organiser.seasons.create(name="2027")}
    earlier = make_tournament(
        "lives", organiser=organiser, format_options={"lives": 1}, rounds_played=9, **terms
    )
    Tournament.objects.update(format_options={"lives": 1, "cut_short": True})
    earlier.co_organisers.add(helper := make_user())
    assert not submit(url("repeat", earlier))
    made = newest()
    assert {name: getattr(made, name) for name in terms} == terms
    assert (made.status, made.plan.lives, made.plan.cut_short) == ("open", 1, False)
    assert made.starts_at.astimezone(MADRID).date() == earlier.starts_at.astimezone(
        MADRID
    ).date() + timedelta(7)
    assert made.invitation != earlier.invitation
    assert made.is_run_by(helper.pk)
    assert not made.entrants.exists()
    assert submit(url("repeat", earlier)), "it was sent twice"
    assert Tournament.objects.count() == 2


def test_only_those_who_could_enter_come_back_and_they_are_told(submit, organiser, make_user):
    ana, blocker, gone = make_user("ana"), make_user(), make_user()
    earlier = make_tournament(entrants=[ana, blocker, gone, "Luis"], organiser=organiser)
    add_entrant(earlier, "Left", status="withdrawn")
    add_entrant(earlier, "Bot 1").members.update(bot="random")
    block(blocker=blocker, blocked=organiser)
    User.objects.filter(pk=gone.pk).update(is_active=False)
    assert not submit(url("repeat", earlier), with_entrants=True)
    made = newest()
    assert [(str(each), each.seed) for each in made.entrants.all()] == [("ana", None), ("Luis", None)]
    assert "You are on the list of “Copa” again" in told(ana)[0]
    undo(tournament_id=made.pk, by=organiser, entry_id=made.log.first().pk)
    assert not made.entrants.exists()
    assert not told(ana)


@pytest.mark.parametrize("changes", [{"layout": "2x2"}, {"capacity": 3}])
def test_entrants_who_do_not_fit_store_nothing(submit, organiser, changes):
    earlier = make_tournament(organiser=organiser)
    assert submit(url("repeat", earlier), with_entrants=True, **changes)
    assert Tournament.objects.count() == 1


def test_a_repeated_league_follows_its_calendar_and_leaves_past_holidays_behind(submit, organiser):
    holidays = [["2020-12-24", "2021-01-06"], ["2090-08-01", "2090-08-31"]]
    earlier = league(4, organiser=organiser, holidays=holidays)
    assert not submit(url("repeat", earlier))
    assert (newest().over_weeks, newest().holidays) == (True, holidays[1:])
    assert newest().starts_at.date() == earlier.rounds.last().ends_at.date()


@pytest.mark.parametrize(
    ("recurs", "starts"),
    [
        ("weekly", ["2037-03-20 20:00", "2037-03-27 20:00", "2037-04-03 20:00"]),
        ("weekly", ["2037-03-22 02:30", "2037-03-29 03:30", "2037-04-05 02:30"]),
        ("fortnightly", ["2037-10-16 20:00", "2037-10-30 20:00", "2037-11-13 20:00"]),
        ("monthly", ["2037-10-02 20:00", "2037-11-06 20:00", "2037-12-04 20:00"]),
        ("monthly", ["2037-03-30 20:00", "2037-04-27 20:00", "2037-05-25 20:00"]),
        ("monthly", ["2037-05-29 20:00", "2037-06-26 20:00", "2037-07-31 20:00"]),
    ],
)
def test_the_next_publishes_itself_once_at_the_same_local_time(wait_until, recurs, starts):
    first = recurring(starts[0], recurs)
    for start_, following in pairwise(starts):
        assert wait_until(start_) == start_
        later = str(datetime.fromisoformat(start_) + timedelta(hours=14))
        assert wait_until(later) == wait_until(later) == following
    assert Tournament.objects.count() == 3
    assert (newest().status, newest().log.get().actor) == ("open", None)
    (news,) = told(first.organiser)
    assert news.startswith("The next “Copa del bar” is published")


def test_it_follows_at_once_when_the_last_is_over_with_its_entrants(wait_until):
    first = recurring(recurs_with_entrants=True)
    wait_until("2037-03-20 21:00")
    start.start(tournament_id=first.pk)
    rounds.draw_next(tournament_id=first.pk)
    while play_round(first):
        pass
    assert wait_until("2037-03-20 22:00") == "2037-03-27 20:00"
    assert newest().entrants.count() == 4
    for day in ("03-28", "04-04"):
        wait_until(f"2037-{day} 12:00")
    assert Tournament.objects.count() == 4, "only two in a row were unplayed"


def test_an_outage_leaves_no_backlog(wait_until):
    recurring(online=True)
    assert wait_until("2037-04-17 19:30") == "2037-04-24 20:00"
    assert Tournament.objects.count() == 2
    assert newest().due_at == newest().starts_at


def test_a_new_start_moves_those_that_follow(wait_until):
    first = recurring()
    wait_until("2037-03-21 12:00")
    terms = {"starts_at": datetime(2037, 3, 28, 18, tzinfo=MADRID)}
    publishing.edit(tournament_id=newest().pk, by=first.organiser, terms=terms)
    assert wait_until("2037-03-29 12:00") == "2037-04-04 18:00"


def test_it_ends_when_nobody_comes(wait_until):
    first = recurring()
    for day in ("03-21", "03-28", "04-04", "04-11"):
        wait_until(f"2037-{day} 12:00")
    assert Tournament.objects.count() == 3
    assert "nobody played in the last 3" in told(first.organiser)[-1]


def test_it_obeys_the_limit_on_publishing(wait_until, monkeypatch):
    first = recurring()
    monkeypatch.setattr(publishing, "MAX_UNFINISHED", 1)
    assert wait_until("2037-03-21 12:00") == "2037-03-20 20:00"
    assert not fresh(first).recurs
    assert "too many unfinished" in told(first.organiser)[0]


@pytest.mark.parametrize(("mishap", "count"), [("skipped", 2), ("staff", 1), ("gone", 1), ("draft", 1)])
def test_what_ends_a_series(wait_until, mishap, count):
    first = recurring()
    if mishap == "draft":
        undo(tournament_id=first.pk, by=first.organiser, entry_id=first.log.get().pk)
    if mishap == "gone":
        User.objects.update(is_active=False)
    else:
        control.cancel(tournament_id=first.pk, by=None if mishap == "staff" else first.organiser)
    wait_until("2037-03-21 12:00")
    assert Tournament.objects.count() == count
    assert not recurrence.due().exists()


def test_an_earlier_page_leads_to_the_latest_and_stops_it(client, wait_until, organiser):
    first = recurring(organiser=organiser)
    wait_until("2037-03-21 12:00")
    client.force_login(organiser)
    assert url("latest", first) in client.get(first.get_absolute_url()).text
    assert client.get(url("latest", first)).url == newest().get_absolute_url()
    assert "recurs" not in client.get(url("edit", first)).context["form"].fields
    assert url("stop_recurring", first) in client.get(url("repeat", first)).text
    client.post(url("stop_recurring", first))
    assert wait_until("2037-03-28 12:00") == "2037-03-27 20:00"


def test_a_private_sequel_is_not_given_away(client, wait_until):
    first = recurring()
    wait_until("2037-03-21 12:00")
    publishing.edit(tournament_id=newest().pk, by=first.organiser, terms={"private": True})
    assert url("latest", first) not in client.get(first.get_absolute_url()).text
    assert client.get(url("latest", first)).status_code == 404
