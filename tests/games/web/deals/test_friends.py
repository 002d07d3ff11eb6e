"""A finished match's deal, sent to a friend."""

import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Block, User
from accounts.notifications.wording import worded
from accounts.personal_data import delete_account, export
from games.matches.models import Match
from games.matches.output.audit import problem_with
from games.matches.play.leaving import resign
from games.web.deals import friends
from games.web.deals.models import SentDeal, SentTry
from tests.tables import fresh, play_out, play_turn, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _quick_stand_ins(monkeypatch):
    monkeypatch.setattr(friends, "STAND_IN", "casual")


@pytest.fixture
def people(make_user):
    return [make_user(name) for name in ("Anabel", "Luisito", "Evaristo")]


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def finished(users, game="escoba", **table):
    return play_out(start_match(users, game, options={"target": 1}, **table))


def given_up(users, **table):
    resign(match_id=(match := start_match(users, **table)).pk, user_id=users[0].pk)
    return fresh(match)


@pytest.mark.parametrize("game", ["escoba", "mentiroso"])
def test_a_visitor_gets_the_senders_cards_unrated_against_bots(client, people, game):
    ana, luis, _ = people
    original = start_match([ana, luis], game, bots=["random"])
    dealt = original.state
    for user in (ana, luis):
        resign(match_id=original.pk, user_id=user.pk)
    link = browser_of(luis).post(f"/matches/{original.pk}/send/").url

    table = client.post(f"{link}play/").url
    match = User.objects.get(is_guest=True).seats.get().match
    assert (table, match.state) == (match.get_absolute_url(), dealt)
    assert [seat.bot for seat in match.seated] == ["casual", "random", ""]
    assert (match.ranked, match.private, match.allows_hints) == (False, True, False)
    assert link in client.get(table).text


@pytest.mark.parametrize("private", [False, True])
def test_the_original_is_hidden_until_the_friend_has_played_and_a_private_one_for_good(people, private):
    ana, luis, eva = people
    original = finished([ana, luis], private=private)
    deal, browser = friends.send(original, ana), browser_of(eva)
    link, score = deal.get_absolute_url(), "{}\N{EN DASH}{}".format(*original.result["scores"])

    before = browser.get(link).text
    match = friends.play(deal, eva)
    for page in (before, browser.get(link).text, browser.get(match.get_absolute_url()).text):
        assert not [secret for secret in (original.pk, original.seed, "Luisito", score) if secret in page]

    match = play_out(fresh(match))
    page = browser.get(link).text
    assert score in page
    assert "{}\N{EN DASH}{}".format(*match.result["scores"]) in page
    assert (original.pk in page, match.pk in page, "Luisito" in page) == (not private, True, False)


def test_the_sender_is_told_and_only_they_get_a_friends_replay(people):
    ana, luis, eva = people
    deal = friends.send(finished([ana, luis]), ana)
    match = friends.play(deal, eva)
    assert "Evaristo" not in browser_of(ana).get(deal.get_absolute_url()).text
    resign(match_id=match.pk, user_id=eva.pk)

    [(note, text)] = worded(ana.notifications.filter(kind="deal_played"))
    assert text == "Evaristo has played your deal of Escoba. See who did better."
    senders, rivals = (browser_of(user).get(note.url).text for user in (ana, luis))
    assert (match.pk in senders, match.pk in rivals, "Evaristo" in rivals) == (True, False, True)


def test_there_is_one_link_and_one_try_and_none_for_whoever_saw_the_cards(people):
    ana, luis, eva = people
    original = given_up([ana, luis])
    deal = friends.send(original, ana)
    assert friends.send(original, ana) == deal
    assert [friends.play(deal, user) for user in (ana, luis)] == [original, original]
    match = friends.play(deal, eva)
    assert friends.play(deal, eva) == match
    resign(match_id=match.pk, user_id=eva.pk)
    assert browser_of(eva).post(f"{deal.get_absolute_url()}play/").url == deal.get_absolute_url()
    assert Match.objects.count() == 2


def test_a_match_that_stopped_short_is_played_for_as_many_hands(people):
    ana, luis, eva = people
    original = start_match([ana, luis])
    while original.position.hand_number < 2:
        original = play_turn(original)
    resign(match_id=original.pk, user_id=luis.pk)
    match = play_out(fresh(friends.play(friends.send(fresh(original), ana), eva)))
    assert (match.hand_limit, match.moves.count(), problem_with(match)) == (1, 36, None)


def test_only_a_player_sends_and_only_what_is_finished_and_revealed(people):
    ana, luis, eva = people
    running, over, secret = start_match([ana, luis]), given_up([ana, luis]), given_up([ana], bots=["random"])
    Match.objects.filter(pk=secret.pk).update(secret_until=timezone.now() + timedelta(hours=1))
    for user, match, cause in (
        (eva, over, "Only its players"),
        (ana, running, "of a finished match"),
        (ana, secret, "send it tomorrow"),
    ):
        assert cause in browser_of(user).post(f"/matches/{match.pk}/send/", follow=True).text
    assert not SentDeal.objects.exists()


def test_a_block_and_the_limit_on_tables_hold(people, settings):
    ana, luis, eva = people
    link = friends.send(given_up([ana], bots=["random"]), ana).get_absolute_url()
    Block.objects.create(blocker=ana, blocked=luis)
    assert "kept apart by a block" in browser_of(luis).post(f"{link}play/", follow=True).text
    settings.TABLES_PER_USER = 1
    browser_of(eva).post("/play/escoba/bots/")
    assert "too many tables" in browser_of(eva).post(f"{link}play/", follow=True).text
    assert not SentTry.objects.exists()


def test_deals_and_tries_are_exported_and_deleted_with_their_account(client, people):
    ana, _, eva = people
    deal = friends.send(given_up([ana], bots=["random"]), ana)
    match = friends.play(deal, eva)

    def section(user, name):
        return json.loads(ZipFile(io.BytesIO(export(user))).read(f"{name}.json"))

    assert section(ana, "deals_sent") == [{"key": deal.pk, "match": deal.seat.match_id}]
    assert section(eva, "deals_from_friends") == [{"deal": deal.pk, "match": match.pk}]
    delete_account(eva)
    assert not SentTry.objects.exists()
    delete_account(ana)
    assert client.get(deal.get_absolute_url()).status_code == 404
