"""Reporting an event's words, and what staff do about them."""

import re
from types import SimpleNamespace

import pytest
from django.urls import reverse

from accounts.models import Report
from accounts.moderation import acts
from accounts.notifications.models import Notification
from accounts.personal_data import delete_account
from common.refusals import Refusal
from tests.tournaments.building import fresh, league, make_tournament, play_round
from tournaments.desk import announcements
from tournaments.desk.undo.undoing import undo
from tournaments.engine import audit, control
from tournaments.entry import lineups, publishing, registration, repeating, roster
from tournaments.models import Season, Tournament
from tournaments.moderation.subjects import (
    AnnouncementSubject,
    ClubName,
    EventSubject,
    PairName,
    PlayerName,
    SeasonSubject,
)
from tournaments.reading.latest import board_of
from tournaments.roster.table import table_of
from tournaments.seasons import acts as seasons
from tournaments.sharing.previews import event_picture

pytestmark = pytest.mark.django_db

RUDE = "Zopencos"
PAGES = ["", "rounds/", "standings/", "standings/print/", "crosstable/", "log/", "screen/", "entrants/"]
PAGES += ["poster/", "calendar.ics", "export/", "export/standings/", "export/results/", "standings.txt"]
PAGES += ["rounds/1.txt", "desk/", "desk/announcements/", "tell-staff/"]


@pytest.fixture
def staff(make_user):
    return make_user("marta", is_staff=True, is_superuser=True)


@pytest.fixture
def act(staff, django_capture_on_commit_callbacks):
    def do(subject, remedy, name=""):
        with django_capture_on_commit_callbacks(execute=True):
            return acts.do(subject, remedy, staff=staff, reason="An insult", name=name)

    return do


@pytest.fixture
def take_back(staff, django_capture_on_commit_callbacks):
    def undo_act(done):
        done.refresh_from_db()
        with django_capture_on_commit_callbacks(execute=True):
            acts.undo(done, staff=staff)

    return undo_act


def where_it_shows(client, event):
    """To its organiser, who sees the most."""
    client.force_login(event.organiser)
    event = fresh(event)
    picture = repr(event_picture(board_of(event, at_once=True)))
    paths = [event.get_absolute_url() + page for page in PAGES] + ["/tournaments/"]
    if event.season:
        paths += [event.season.get_absolute_url() + page for page in ("", "events/", "print/", "export/")]
    pages = {path: client.get(path) for path in paths}
    assert {path for path, page in pages.items() if page.status_code != 200} == set()
    texts = {path: page.content.decode() for path, page in pages.items()} | {"picture": picture}
    return {path for path, text in texts.items() if RUDE.lower() in text.lower()}


def edit(event, **terms):
    publishing.edit(tournament_id=event.pk, by=event.organiser, terms=terms)


def retype(event, entrant, name="", players=None):
    roster.rename(
        tournament_id=event.pk, by=event.organiser, entrant_id=entrant.pk, name=name, players=players or {}
    )


def undo_at_the_desk(event, logged):
    undo(tournament_id=event.pk, by=event.organiser, entry_id=event.log.filter(act=logged).last().pk)


def announce(event, text):
    announcements.post(tournament_id=event.pk, by=event.organiser, text=text)
    return event.announcements.first()


def news_of(user):
    return str(list(Notification.objects.filter(user=user).values_list("facts", flat=True)))


@pytest.mark.parametrize(("remedy", "name"), [("rename", "Copa de otoño"), ("hide", "")])
def test_an_events_name_shows_nowhere_until_that_is_undone(client, make_user, act, take_back, remedy, name):
    ana = make_user("ana")
    event = make_tournament(entrants=[ana, "Luis", "Eva", "Zoe"], name=f"Copa {RUDE}", rounds_played=1)
    before = where_it_shows(client, event)
    assert len(before) > 12
    assert RUDE in news_of(ana)
    done = act(EventSubject(event), remedy, name)
    assert where_it_shows(client, event) == set()
    assert RUDE not in news_of(ana)
    assert audit.problems() == []
    take_back(done)
    assert where_it_shows(client, event) == before
    assert RUDE in news_of(ana)
    assert (fresh(event).private, fresh(event).barred_names) == (False, [])


def test_a_leagues_notifications_get_the_new_name(make_user, act):
    ana = make_user("ana")
    event = league([ana, "Luis", "Eva", "Zoe"], name=RUDE)
    assert RUDE in news_of(ana)
    act(EventSubject(event), "rename", "Liga")
    assert RUDE not in news_of(ana)


def test_a_hidden_event_loses_all_its_words_and_its_organiser_can_bring_none_back(client, make_user, act):
    ana = make_user("ana")
    event = make_tournament(entrants=[ana, "Luis"], prizes=RUDE, fee=RUDE, recurs="weekly", description=RUDE)
    edit(event, description="")
    edit(event, venue=RUDE)
    announce(event, RUDE)
    act(EventSubject(event), "hide")
    assert RUDE not in client.get(event.get_absolute_url()).text + news_of(ana)
    assert event.pk not in client.get("/tournaments/").text
    by = event.organiser
    for attempt in (
        lambda: edit(event, name="Otra"),
        lambda: edit(event, private=False),
        lambda: edit(event, recurs="weekly"),
        lambda: announce(event, "Hola"),
        lambda: control.cancel(tournament_id=event.pk, by=by, reason=RUDE),
        lambda: repeating.repeat(fresh(event), by=by, terms={}, with_entrants=False),
    ):
        with pytest.raises(Refusal, match="staff have hidden"):
            attempt()
    control.cancel(tournament_id=event.pk, by=by)


def test_the_desk_revives_nothing_that_was_taken_off_just_before_staff_came(act):
    event = make_tournament(description=RUDE)
    edit(event, description="")
    act(EventSubject(event), "hide")
    with pytest.raises(Refusal, match="staff have hidden"):
        undo_at_the_desk(event, "edited")


def test_a_new_name_goes_to_the_whole_series_and_the_old_one_is_barred(act, take_back):
    event = make_tournament(name=RUDE)
    make_tournament(name=RUDE, organiser=event.organiser)
    somebody_elses = make_tournament(name=RUDE)
    done = act(EventSubject(event), "rename", " Copa  del barrio ")
    assert list(Tournament.objects.exclude(name="Copa del barrio")) == [somebody_elses]
    terms = repeating.terms_like(event, event.organiser)
    for attempt in (
        lambda: edit(event, name="¡ZO-PÉNCOS!"),
        lambda: publishing.create(by=event.organiser, terms=terms),
    ):
        with pytest.raises(Refusal, match="took the name"):
            attempt()
    edit(event, name="Copa de la peña")
    take_back(done)
    assert sorted(each.name for each in event.organiser.tournaments.all()) == ["Copa de la peña", RUDE]


@pytest.mark.parametrize(("remedy", "name"), [("rename", "Los Ases"), ("hide", "")])
@pytest.mark.parametrize("what", ["pair", "player", "club"])
def test_a_typed_name_shows_nowhere_until_that_is_undone(client, act, take_back, what, remedy, name):
    event = make_tournament(options={"seats": 4, "teams": True}, rounds_played=1)
    entrant = event.entrants.first()
    member = entrant.members.first()
    if what == "club":
        event.entrants.filter(pk=entrant.pk).update(club=RUDE)
        retype(event, entrant, "Los Reyes")
    else:
        retype(event, entrant, *((RUDE,) if what == "pair" else ("", {member.pk: RUDE})))
    before = where_it_shows(client, event)
    assert before
    subject = {"pair": PairName(entrant), "player": PlayerName(member), "club": ClubName(entrant)}[what]
    done = act(subject, remedy, name)
    assert where_it_shows(client, event) == set()
    assert audit.problems() == []
    take_back(done)
    assert where_it_shows(client, event) == before


def test_a_typed_name_comes_back_by_no_door(act):
    event = make_tournament(entrants=[RUDE, "Luis"])
    member, by = event.members.first(), event.organiser
    retype(event, member.entrant, players={member.pk: "Ana"})
    retype(event, member.entrant, players={member.pk: RUDE})
    act(PlayerName(member), "rename", "Ana")
    row = SimpleNamespace(name="zopencos", members=["zopencos"], seed=None, club=None)
    for attempt in (
        lambda: retype(event, member.entrant, players={member.pk: RUDE}),
        lambda: retype(event, member.entrant, RUDE),
        lambda: registration.add_entrants(tournament_id=event.pk, by=by, rows=[row]),
        lambda: lineups.substitute_by_name(tournament_id=event.pk, by=by, member_id=member.pk, name=RUDE),
    ):
        with pytest.raises(Refusal, match="took the name"):
            attempt()
    for entry in event.log.all():
        with pytest.raises(Refusal):
            undo(tournament_id=event.pk, by=by, entry_id=entry.pk)
    assert event.members.first().name == "Ana"


def test_a_repeat_of_the_event_bars_the_same_names(act):
    event = make_tournament(entrants=[RUDE, "Luis"])
    act(PlayerName(event.members.first()), "hide")
    event, by = fresh(event), event.organiser
    again = repeating.repeat(event, by=by, terms=repeating.terms_like(event, by), with_entrants=True)
    member = again.members.first()
    with pytest.raises(Refusal, match="took the name"):
        retype(again, member.entrant, players={member.pk: RUDE})


def test_undoing_a_removal_revives_no_barred_name(act):
    event = make_tournament(entrants=[RUDE, "Luis"], series="one")
    other = make_tournament(entrants=[RUDE, "Luis"], series="one")
    roster.remove(tournament_id=event.pk, by=event.organiser, entrant_id=event.entrants.first().pk)
    act(PlayerName(other.members.first()), "hide")
    with pytest.raises(Refusal, match="took the name"):
        undo_at_the_desk(event, "removed")


@pytest.mark.parametrize(
    ("name", "why"), [("luis", "on the list"), (" ", "new name"), ("x" * 61, "too long")]
)
def test_staff_are_refused_a_bad_name(act, name, why):
    event = make_tournament(entrants=[RUDE, "Luis"])
    with pytest.raises(Refusal, match=why):
        act(PlayerName(event.members.first()), "rename", name)
    assert (event.members.first().name, fresh(event).barred_names) == (RUDE, [])


def test_a_season_still_counts_one_person(client, make_user, act):
    season = Season.objects.create(name="Temporada", organiser=make_user("olga"))
    events = [
        make_tournament("knockout", [name, "Luis"], season=season, rounds_played=1)
        for name in (RUDE, RUDE.upper())
    ]
    member = events[0].members.first()
    act(PlayerName(member), "hide")
    assert [(str(row.person), row.points) for row in table_of(season).rows] == [
        (f"#{member.pk}", 20),
        ("Luis", 16),
    ]
    assert where_it_shows(client, events[1]) == set()


def test_an_announcement_is_taken_down_and_put_back(client, make_user, act, take_back):
    ana = make_user("ana")
    event = make_tournament(entrants=[ana, "Luis"], started=True)
    posted = announce(event, RUDE)
    done = act(AnnouncementSubject(posted), "hide")
    assert where_it_shows(client, event) == set()
    assert RUDE not in news_of(ana)
    with pytest.raises(Refusal, match="took that announcement down"):
        announce(event, RUDE + "!")
    announcements.remove(tournament_id=event.pk, by=event.organiser, announcement_id=posted.pk)
    take_back(done)
    assert event.get_absolute_url() in where_it_shows(client, event)


@pytest.mark.parametrize(("remedy", "name"), [("rename", "Temporada"), ("hide", "")])
def test_a_seasons_name(client, make_user, act, take_back, remedy, name):
    season = Season.objects.create(name=RUDE, organiser=make_user("olga"))
    event = make_tournament("knockout", 2, season=season, rounds_played=1)
    before = where_it_shows(client, event)
    assert event.get_absolute_url() in before
    done = act(SeasonSubject(season), remedy, name)
    assert where_it_shows(client, event) == set()
    assert (season.pk in client.get(reverse("tournaments:seasons")).text) == (remedy == "rename")
    with pytest.raises(Refusal, match="took the name"):
        seasons.edit(season_id=season.pk, by=season.organiser, terms={"name": RUDE})
    take_back(done)
    assert where_it_shows(client, event) == before


def test_each_thing_can_be_reported_and_opens_for_staff(client, make_user, staff):
    event = make_tournament(entrants=[("Ana", "Luis")], options={"seats": 4, "teams": True}, venue="El bar")
    event.entrants.update(name=RUDE, club="Peña")
    announce(event, "Hola")
    page = reverse("tournaments:report_event", args=[event.pk])
    client.force_login(make_user("eva"))
    assert page in client.get(event.get_absolute_url()).text
    offered = re.findall(r'<option value="(\w+:\w+)"', client.get(page).text)
    for about in offered * 2:
        assert client.post(page, {"about": about, "reason": "name"}).url == event.get_absolute_url()
    said = ["Ana", "Copa del bar\nEl bar", "Hola", "Luis", "Peña", RUDE]
    assert sorted(Report.objects.values_list("evidence", flat=True)) == said
    elsewhere = f"entrant_player:{make_tournament().members.first().pk}"
    assert "no longer there" in client.post(page, {"about": elsewhere, "reason": "name"}).text
    client.force_login(staff)
    for report in Report.objects.all():
        assert event.name in client.get(reverse("admin:accounts_report_change", args=[report.pk])).text
    for about in offered:
        assert event.name in client.post(page, {"about": about, "moderate": ""}, follow=True).text


def test_an_organiser_who_was_acted_on_can_still_delete_their_account(make_user, act):
    event = make_tournament("knockout", [RUDE, "Luis"], rounds_played=1, organiser=make_user("olga"))
    act(PlayerName(event.members.first()), "hide")
    act(AnnouncementSubject(announce(event, "Hola")), "hide")
    delete_account(event.organiser)
    assert not event.announcements.exists()
    assert event.members.first().name != RUDE


def test_a_cancellation_is_for_staff_alone_to_undo(act, take_back):
    event = make_tournament(rounds_played=1)
    done = act(EventSubject(event), "cancel")
    assert fresh(event).status == "cancelled"
    with pytest.raises(Refusal, match="staff cancelled"):
        undo_at_the_desk(event, "cancelled")
    take_back(done)
    play_round(event)
    assert fresh(event).status == "finished"
    assert audit.problems() == []
