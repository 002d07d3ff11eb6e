"""What a personal link reaches, how it is sent and revoked, and claiming its place."""

import html
import re
from urllib.parse import unquote

import pytest
from django.urls import reverse

from accounts.models import Block
from accounts.personal_data import delete_account
from config.server.monitoring.logs import scrub
from tests.feeds import pushed
from tests.tournaments.building import league, make_tournament
from tests.tournaments.leagues.sides import Side, first_table, link_of, words
from tournaments.desk.undo.undoing import undo
from tournaments.engine import log
from tournaments.entry import lineups
from tournaments.leagues import links
from tournaments.models import Journal, PersonalLink, ResultReport, Table

pytestmark = pytest.mark.django_db

PAIRS = {"seats": 4, "teams": True}


def test_a_link_reaches_only_its_own_matches():
    made, other = league(), league()
    side = Side(first_table(made), 0)
    of_others = Table.objects.filter(round__tournament=made).exclude(places__entrant=side.entrant)[0]
    for table in (of_others, first_table(other)):
        for below in ("", "result/", "time/"):
            sent = side.client.post(f"{side.home}{table.pk}/{below}", {"verdict": "first", "act": "object"})
            assert sent.url == side.client.get(f"{side.home}{table.pk}/{below}").url == side.home
        for named in (made, other):
            assert pushed(None, "fixture", named.pk, side.link.key, table.pk) is None
    assert pushed(None, "own-fixtures", other.pk, side.link.key) is None
    assert pushed(None, "own-fixtures", made.pk, "own") is None
    assert not ResultReport.objects.exists()
    assert side.client.get(reverse("tournaments:own_fixtures", args=[made.pk])).url.startswith("/accounts/")


def test_a_key_is_kept_from_other_sites_caches_searches_and_logs(make_user):
    side = Side(first_table(league()), 0)
    page = side.client.get(side.match)
    assert page["Referrer-Policy"] == "same-origin"
    assert page["X-Robots-Tag"] == "noindex"
    assert "no-store" in page["Cache-Control"]
    assert side.link.key not in scrub(f"GET {side.match} 200")
    side.client.force_login(make_user())
    side.sends("result/", verdict="first")
    side.client.post(side.home + "claim/", {"member": side.entrant.members.get().pk})
    assert side.entrant.tournament.log.first().act == "claimed"
    assert side.link.key not in str(list(Journal.objects.values()))


def test_the_desk_makes_sends_and_revokes_links(client):
    made = league(["Ana & Co", "B", "C"], started=False)
    desk = reverse("tournaments:desk_links", args=[made.pk])
    client.force_login(made.organiser)
    assert "Make 3 links" in client.get(desk).text
    client.post(desk)
    before = list(PersonalLink.objects.order_by("entrant").values_list("key", flat=True))
    page = client.post(desk, follow=True).text
    first, *_ = kept = PersonalLink.objects.order_by("entrant")
    assert [each.key for each in kept] == before
    message = unquote(html.unescape(re.search(r'https://wa.me/\?text=([^"&]+)"', page)[1]))
    assert message.startswith("Ana & Co: ")
    assert message.endswith(first.get_absolute_url())
    assert pushed(None, "own-fixtures", made.pk, first.key)

    client.post(desk, {"revoke": first.pk})
    client.post(desk, {"entrant": first.entrant_id})
    client.post(desk, {"revoke": first.pk})  # from a stale page, which spares the link that took its place
    assert PersonalLink.objects.count() == 3
    gone = client.get(first.get_absolute_url())
    assert gone.status_code == 404
    assert "no longer works" in gone.text
    assert made.name not in gone.text
    assert pushed(None, "own-fixtures", made.pk, first.key) is None


def test_only_a_published_league_has_links_and_only_its_own_desk_revokes_them(client):
    draft, evening, theirs = league(started=False, status="draft"), make_tournament(), league()
    link = link_of(theirs.entrants.first())
    client.force_login(evening.organiser)
    assert client.post(reverse("tournaments:desk_links", args=[evening.pk])).status_code == 404
    client.force_login(draft.organiser)
    desk = reverse("tournaments:desk_links", args=[draft.pk])
    assert "Publish the league" in client.post(desk, follow=True).text
    client.post(desk, {"revoke": link.pk})
    assert list(PersonalLink.objects.all()) == [link]


def test_a_player_who_is_substituted_is_left_with_no_link():
    made = league()
    leaving, staying = map(link_of, made.entrants.all()[:2])
    member = leaving.entrant.members.get()
    lineups.substitute_by_name(tournament_id=made.pk, by=made.organiser, member_id=member.pk, name="Sole")
    assert list(PersonalLink.objects.all()) == [staying]


class TestClaiming:
    @pytest.fixture
    def pair(self):
        return league([("Ana", "Luis"), ("Eva", "Teo"), ("Los Tigres",)], options=PAIRS).entrants.first()

    def claim(self, client, user, entrant, member_id):
        client.force_login(user)
        address = link_of(entrant).get_absolute_url() + "claim/"
        return words(client.post(address, {"member": member_id}, follow=True))

    def test_each_player_claims_their_own_place_once(self, client, make_user, pair):
        ana, luis = pair.members.all()
        first, second = make_user("lucho"), make_user("anita")
        assert "now belongs to your account" in self.claim(client, first, pair, luis.pk)
        self.claim(client, first, pair, ana.pk)
        assert str(pair) == "Ana / lucho"
        for not_free in (luis.pk, 0, pair.tournament.members.last().pk):
            assert "Another account has claimed" in self.claim(client, second, pair, not_free)
        self.claim(client, second, pair, ana.pk)
        assert str(pair) == "anita / lucho"
        assert [each.claimed_name for each in pair.members.all()] == ["Ana", "Luis"]

    def test_a_pair_that_was_listed_by_its_name_keeps_it(self, client, make_user, pair):
        tigers = pair.tournament.entrants.last()
        self.claim(client, make_user("one"), tigers, 0)
        self.claim(client, make_user("two"), tigers, tigers.members.first().pk)
        tigers.refresh_from_db()
        assert (str(tigers), list(map(str, tigers.members.all()))) == ("Los Tigres", ["two", "one"])

    def test_who_may_not(self, client, make_user, pair):
        ana, luis = pair.members.all()
        other = pair.tournament.entrants.all()[1]
        self.claim(client, taken := make_user(), pair, ana.pk)
        assert "another place" in self.claim(client, taken, other, other.members.first().pk)
        assert "Register" in self.claim(client, make_user(is_guest=True), pair, luis.pk)
        Block.objects.create(blocker=taken, blocked=(pest := make_user()))
        assert "A block keeps" in self.claim(client, pest, pair, luis.pk)
        assert pair.tournament.members.exclude(user=None).count() == 1

    def test_an_undo_frees_the_place_and_brings_back_no_link(self, client, make_user, pair):
        made = pair.tournament
        self.claim(client, make_user("anita"), pair, pair.members.first().pk)
        entry = made.log.first()
        assert log.wording(entry) == "Ana now plays with the account anita."
        links.revoke(tournament_id=made.pk, by=made.organiser, link_id=link_of(pair).pk)
        undo(tournament_id=made.pk, by=made.organiser, entry_id=entry.pk)
        assert str(pair) == "Ana / Luis"
        assert not PersonalLink.objects.exists()

    def test_deleting_the_account_takes_both_names_out_of_the_log(self, client, make_user, pair):
        self.claim(client, user := make_user("anita"), pair, pair.members.first().pk)
        delete_account(user)
        assert log.wording(pair.tournament.log.get(act="claimed")) == "— now plays with the account —."
