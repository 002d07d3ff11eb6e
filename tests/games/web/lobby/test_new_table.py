import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client

from accounts.models import Block
from accounts.personal_data import delete_account, export
from games.matches.models import ClockPreset, MatchTarget, NoClock, SlowClock
from games.matches.setup.seating import open_table
from games.rules.catalog import GAMES
from games.web.lobby.models import LastChoices

pytestmark = pytest.mark.django_db


def as_shown(client, path):
    return {field.name: field.value() for field in client.get(path).context["form"]}


def submit(client, path, **changes):
    return client.post(path, as_shown(client, path) | changes)


@pytest.mark.parametrize("ranked", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_the_untouched_form_opens_a_table_with_the_defaults(client, ana, game, ranked):
    response = submit(client, f"/play/{game}/ranked/" if ranked else f"/play/{game}/")
    match = ana.seats.get().match
    assert response.url == match.get_absolute_url()
    assert (match.options, match.ranked, match.private) == (GAMES[game].options(None), ranked, False)
    assert (match.turn_seconds, match.reserve_seconds) == (30, 60)


def test_every_choice_reaches_the_table(client, ana):
    options = {"seats": 4, "pack": 48, "jokers": True, "target": 3}
    clock = ClockPreset.objects.create(turn_seconds=7, reserve_seconds=8)
    submit(client, "/play/mentiroso/", **options, clock=clock.pk, bots=2, level="random", private=True)
    match = ana.seats.get().match
    assert (match.options, match.turn_seconds, match.reserve_seconds, match.private) == (options, 7, 8, True)
    assert [seat.bot for seat in match.seated] == ["", "random", "random"]


def test_a_ranked_table_is_for_two_people_whatever_is_sent(client, ana):
    assert set(as_shown(client, "/play/escoba/ranked/")) == {
        "pace",
        "days",
        "clock",
        "scoring",
        "bonuses",
        "target",
        "private",
    }
    submit(client, "/play/escoba/ranked/", seats=4, teams=True, bots=1, level="random")
    match = ana.seats.get().match
    assert (match.options["seats"], len(match.seated)) == (2, 1)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"teams": True}, "needs 4 seats"),
        ({"bots": 2}, "more bots than free seats"),
        ({"target": 12}, "not on offer any more"),
        ({"clock": "soon"}, "not on offer any more"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_choices(client, ana, changes, cause):
    page = submit(client, "/play/escoba/", scoring="sevens", **changes)
    assert cause in page.text
    assert [radio.data["value"] for radio in page.context["form"]["scoring"] if radio.data["selected"]] == [
        "sevens"
    ]
    assert not ana.seats.exists()


def test_the_form_follows_the_targets_that_staff_set(client, ana):
    MatchTarget.objects.create(game="escoba", value=31, is_default=True)
    MatchTarget.objects.filter(game="escoba", value__in=[11, 15]).update(enabled=False)
    casual = client.get("/play/escoba/").context["form"]["target"]
    assert ([radio.choice_label for radio in casual], casual.value()) == (["One hand", "21", "31"], "31")
    assert as_shown(client, "/play/escoba/ranked/")["target"] == "21"

    MatchTarget.objects.update(ranked=False, ranked_slow=False)
    assert "not on offer" in submit(client, "/play/escoba/ranked/").text
    assert not ana.seats.exists()


def test_a_ranked_table_needs_an_account(client):
    assert client.get("/play/escoba/ranked/").url == "/accounts/login/?next=/play/escoba/ranked/"
    client.post("/play/escoba/bots/")
    assert client.post("/play/escoba/ranked/").url == "/accounts/signup/?next=/play/escoba/ranked/"


def test_it_needs_a_real_game(client):
    assert client.get("/play/mus/").status_code == 404


@pytest.mark.parametrize(
    ("path", "clock", "target"),
    [("escoba/ranked/?pace=slow", SlowClock(3), 1), ("escoba/?pace=none", NoClock(), 21)],
)
def test_an_address_can_choose_the_pace(client, ana, path, clock, target):
    submit(client, f"/play/{path}")
    match = ana.seats.get().match
    assert (match.clock, match.options["target"]) == (clock, target)


def test_playing_by_turns_first_offers_the_tables_where_one_could_sit(client, ana, make_user):
    def opened(host=None, game="escoba", **terms):
        return open_table(host=host or make_user(), game=game, **{"clock": SlowClock(3)} | terms)

    def offered(path):
        return re.findall(r'id="go-([^"]+)"', client.get(path).text)

    blocked = opened()
    opened(ana), opened(game="mentiroso"), opened(private=True), opened(clock=None)
    ranked, casual, later, _one_too_many = opened(ranked=True), opened(), opened(), opened()
    Block.objects.create(blocker=ana, blocked=blocked.host)

    assert offered("/play/escoba/?pace=slow") == [casual.pk, later.pk]
    assert offered("/play/escoba/ranked/?pace=slow") == [ranked.pk]
    assert offered("/play/escoba/") == []


def test_a_visitor_can_sit_at_the_table_that_is_offered(make_user):
    match = open_table(host=make_user(), game="escoba", clock=SlowClock(3))
    browser = Client(enforce_csrf_checks=True)
    page = browser.get("/play/escoba/?pace=slow").text
    [(action, token)] = re.findall(r'action="([^"]+/join/)">\s*<input [^>]*value="(\w+)"', page)
    browser.post(action, {"csrfmiddlewaretoken": token})
    assert match.seats.count() == 2


def test_the_form_starts_on_the_last_choices_for_that_kind_of_table(client, ana, make_user):
    usual = {
        path: as_shown(client, f"/play/{path}") for path in ("mentiroso/", "mentiroso/ranked/", "escoba/")
    }
    choices = {
        "seats": "4",
        "jokers": "True",
        "pace": "none",
        "bots": "3",
        "level": "strong",
        "private": "True",
    }
    submit(client, "/play/mentiroso/", **choices)
    submit(client, "/play/mentiroso/", seats=2)  # refused, for its three bots
    (elsewhere := Client()).force_login(ana)
    assert as_shown(elsewhere, "/play/mentiroso/") == usual["mentiroso/"] | choices
    assert as_shown(client, "/play/mentiroso/?pace=slow")["bots"] == "0"
    for path in ("mentiroso/ranked/", "escoba/"):
        assert as_shown(client, f"/play/{path}") == usual[path]
    client.force_login(make_user())
    assert as_shown(client, "/play/mentiroso/") == usual["mentiroso/"]


def test_a_remembered_choice_that_is_no_longer_on_offer_gives_way_to_the_default(client, ana):
    submit(client, "/play/escoba/", target=11, pace="none", scoring="sevens")
    MatchTarget.objects.filter(value=11).update(enabled=False)
    ClockPreset.objects.filter(pace="none").update(enabled=False)
    shown = as_shown(client, "/play/escoba/")
    assert (shown["target"], shown["pace"], shown["scoring"]) == ("21", "live", "sevens")


def test_the_choices_are_exported_and_deleted_with_the_account(client, ana):
    submit(client, "/play/escoba/", scoring="sevens")
    assert b'"scoring": "sevens"' in ZipFile(BytesIO(export(ana))).read("table_choices.json")
    delete_account(ana)
    assert not LastChoices.objects.exists()
