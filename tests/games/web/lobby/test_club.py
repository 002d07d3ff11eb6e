"""The lobby's people, results, ladders and next tournament."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import presence
from accounts.following import follow
from accounts.models import Block
from common.feeds import FEEDS, Reader
from games.matches.play.leaving import resign
from games.ratings.models import Rating
from games.web.lobby.people import MAX_HERE
from tests.feeds import PageSocket, pushed
from tests.tables import start_match
from tests.tournaments.building import make_tournament


def arrive(*users):
    presence.publish("test", {user.pk: () for user in users})
    presence.listed_here.forget()


def people(html):
    return re.findall(r'id="person-\d+"[^>]*>([^<]+)', html)


def beat(winner, loser, **table):
    resign(match_id=start_match([winner, loser], **table).pk, user_id=loser.pk)


@pytest.mark.django_db
class TestTheClub:
    def test_an_empty_site_has_no_empty_box(self, client):
        page = client.get("/").text
        assert 'class="empty' not in page
        assert re.findall(r'<h2 class="ruled" id="([^"]+)"', page) == ["ranked-play", "people"]
        assert "/play/escoba/?pace=slow" in page

    def test_the_followed_come_first_and_guests_the_hidden_and_the_blocked_never(self, ana, make_user):
        abel, zoe, blocked, blocker = map(make_user, ["abel", "zoe", "blocked", "blocker"])
        hiding = make_user("hiding", hides_presence=True)
        Block.objects.bulk_create([Block(blocker=ana, blocked=blocked), Block(blocker=blocker, blocked=ana)])
        follow(follower=ana, followed=zoe)
        arrive(ana, abel, zoe, blocked, blocker, hiding, make_user(is_guest=True), make_user(is_active=False))
        html = pushed(ana, "club")
        assert people(html) == ["zoe", "abel"]
        assert 'here">2<' in html

    def test_whoever_is_away_or_hides_can_be_challenged_by_turns(self, ana, make_user):
        hiding, lately = make_user("hiding", hides_presence=True), make_user("lately")
        follow(follower=ana, followed=hiding)
        beat(lately, make_user(is_guest=True))
        arrive(hiding)
        html = pushed(ana, "club")
        assert people(html) == ["hiding", "lately"]
        assert "?name=hiding&amp;pace=slow" in html
        assert "Here now" not in html

    def test_a_crowd_shares_a_state_that_is_right_for_each(self, make_user, django_assert_num_queries):
        crowd = [make_user(f"p{number:02}") for number in range(MAX_HERE + 4)]
        arrive(*crowd[:-1])
        follow(follower=crowd[0], followed=crowd[-2])
        feed, readers = FEEDS["club"], [Reader(None), *(Reader(user.pk) for user in crowd)]
        feed.read(readers)
        with django_assert_num_queries(1):
            states = feed.read(readers)
        assert states[readers[-2]] is states[readers[-3]]
        assert [states[each].people.count_here for each in readers] == [11, *[10] * 11, 11]
        for reader, state in states.items():
            assert reader.user_id not in {person.member.user_id for person in state.people.shown}

    def test_results_are_public_ones_with_nobody_who_is_blocked(self, ana, make_user):
        luis, eva, pest = map(make_user, ["luis", "eva", "pest"])
        Block.objects.create(blocker=pest, blocked=ana)
        beat(luis, eva)
        beat(eva, luis, private=True)
        beat(pest, eva)
        told = re.compile(r"<b>(\w+)</b> beats (\w+)")
        assert told.findall(pushed(None, "club")) == [("pest", "eva"), ("luis", "eva")]
        assert told.findall(pushed(ana, "club")) == [("luis", "eva")]
        assert "pest" not in pushed(ana, "club")

    def test_the_podium_has_the_best_established_ratings(self, make_user):
        for name, mu, matches in [("second", 30, 50), ("first", 40, 50), ("new", 50, 1)]:
            facts = {"mu": mu, "matches": matches, "against_people": matches}
            Rating.objects.create(user=make_user(name), ladder="escoba-2", **facts)
        assert re.findall(r'"row-text">(\w+)<', pushed(None, "club")) == ["first", "second"]

    def test_the_next_tournament_is_the_soonest_public_one(self):
        for name, days, more in [
            ("Forgotten", -2, {}),
            ("Secret", 1, {"private": True}),
            ("Draft", 1, {"status": "draft"}),
            ("<Copa>", 2, {}),
            ("Later", 3, {}),
        ]:
            make_tournament(name=name, starts_at=timezone.now() + timedelta(days=days), **more)
        assert re.findall(r'id="event"[^>]*>([^<]+)', pushed(None, "club")) == ["&lt;Copa&gt;"]


def test_an_open_page_shows_its_user_in_anothers_lobby(site, make_user):
    ana, luis = make_user(), make_user()
    follow(follower=ana, followed=luis)
    with PageSocket(site, "waiting", user=luis, at="/history/"), PageSocket(site, "club", user=ana) as lobby:
        assert people(lobby.html_with(f'?name={luis.username}"'))[0] == luis.username
